import { join } from "pathe";
import { nodeDisk } from "../host/node-disk";
import { realShellChecker } from "../host/real-shells";
import { findShellCheck } from "../host/shellcheck";
import { collectGarbage, withRoomForEdits } from "../host/v8-flags";
import type { ServerHost } from "./host";

export const nodeHost: ServerHost = {
  disk: nodeDisk,
  pitfallsPage: join(__dirname, "../docs/pitfalls.md"),
  nextTurn: setImmediate,
  collectGarbage,
  whileTyping: withRoomForEdits,
  // The log is written out first.
  exit: () => void setTimeout(() => process.exit(1), 100),
  programs: {
    shellChecker: (untrusted) => realShellChecker({ untrusted }),
    shellCheck: (untrusted) => findShellCheck({ untrusted }),
  },
};
