import { join } from "pathe";
import { nodeDisk, stampOf } from "../host/node-disk";
import { realShellChecker } from "../host/real-shells";
import { findShellCheck } from "../host/shellcheck";
import type { ServerHost } from "./host";

export const nodeHost: ServerHost = {
  disk: nodeDisk,
  stampOf,
  pitfallsPage: join(__dirname, "../docs/pitfalls.md"),
  nextTurn: setImmediate,
  // The log is written out first.
  exit: () => void setTimeout(() => process.exit(1), 100),
  programs: {
    shellChecker: (untrusted) => realShellChecker({ untrusted }),
    shellCheck: (untrusted) => findShellCheck({ untrusted }),
  },
};
