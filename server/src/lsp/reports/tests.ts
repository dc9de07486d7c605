import { basename } from "pathe";
import { runTestFile } from "../../bot-tests/run-file";
import { InputError } from "../../text/input-error";
import { answering } from "../combined-requests";
import { pathOfUri } from "../documents/uris";
import type { Feature } from "../feature";
import { TEST_REQUEST } from "../protocol/tests";
import { fieldOf } from "../settings";
import { placeOf } from "./reports";

export const botTests: Feature = (session) => {
  session.connection.onRequest(TEST_REQUEST, (params: unknown) =>
    answering(() => {
      const [uri, text, names] = ["uri", "text", "names"].map((name) => fieldOf(params, name));
      if (typeof uri !== "string") throw new InputError("A run of tests takes { uri }.");
      const [view, path] = [session.freshView(), pathOfUri(uri)];
      return runTestFile(view.snapshot, {
        path,
        text: typeof text === "string" ? text : undefined,
        shownAs: basename(path),
        isWanted: (name) => !Array.isArray(names) || names.includes(name),
        place: (at) => placeOf(view, at),
      });
    }),
  );
  return {};
};
