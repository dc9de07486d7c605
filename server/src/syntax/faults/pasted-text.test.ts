import { expect, test } from "vitest";
import { readValuesFile } from "../../dry-run/values/values-file";
import { FOLDER, snapshotOf, unitOf } from "../../testing/bots";
import { MappedText } from "../../text/mapped-text";

/** Each has a section and a line in it. */
const SAVED: [string, (section: string, line: string) => string][] = [
  ["code fence", (section, line) => `\`\`\`yaml\n${section}:\n  ${line}\n\`\`\`\n`],
  ["merge conflict", (section, line) => `<<<<<<< HEAD\n${section}:\n  ${line}\n=======\n>>>>>>> other\n`],
  ["no-break space", (section, line) => `${section}:\n\u00a0\u00a0${line}\n`],
  ["curly quote", (section, line) => `“${section}”:\n  ${line}\n`],
];

test.each(SAVED)("the message names a %s, in a config and in values", (cause, saved) => {
  const config = snapshotOf({ "botwright.yaml": saved("rules", "facade: off") });
  expect(config.diagnostics(`${FOLDER}/botwright.yaml`)).toMatchObject([{ message: expect.stringContaining(cause) }]);
  expect(() => readValuesFile(MappedText.detached(saved("env", "A: b")), unitOf(""))).toThrow(cause);
});
