import { basename } from "pathe";
import { withTestOfPath } from "../../bot-tests/generate";
import { TestRunner } from "../../bot-tests/runner";
import { runTestFile } from "../../bot-tests/run-file";
import { InputError } from "../../text/input-error";
import { answering } from "../combined-requests";
import { pathOfUri } from "../documents/uris";
import type { Feature } from "../feature";
import { ADD_TEST_REQUEST, TEST_REQUEST } from "../protocol/tests";
import { fieldOf } from "../settings";
import { placeOf, unitAt } from "./reports";

export const botTests: Feature = (session) => {
  session.connection.onRequest(TEST_REQUEST, (params: unknown) =>
    answering(() => {
      const [uri, savedPaths, names] = ["uri", "savedPaths", "names"].map((name) => fieldOf(params, name));
      if (typeof uri !== "string") throw new InputError("A run of tests takes { uri }.");
      const [view, path] = [session.freshView(), pathOfUri(uri)];
      return runTestFile(view.snapshot, {
        path,
        savedPaths: savedPaths === true,
        shownAs: basename(path),
        isWanted: (name) => !Array.isArray(names) || names.includes(name),
        place: (at) => placeOf(view, at),
      });
    }),
  );
  session.connection.onRequest(ADD_TEST_REQUEST, (params: unknown) =>
    answering(() => {
      const [uri, savedPath, text] = ["uri", "savedPath", "text"].map((name) => fieldOf(params, name));
      if (typeof uri !== "string" || typeof savedPath !== "string" || typeof text !== "string")
        throw new InputError("Adding a test takes { uri, savedPath, text }.");
      const view = session.freshView();
      return withTestOfPath(new TestRunner(view.snapshot, unitAt(view, pathOfUri(uri))), savedPath, text);
    }),
  );
  return {};
};
