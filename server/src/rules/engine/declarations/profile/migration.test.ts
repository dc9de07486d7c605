import fc from "fast-check";
import { expect, test } from "vitest";
import { literalsIn } from "../../../../syntax/strings/literals";
import { readSource } from "../../../../syntax/source-reader";
import { MAIN } from "../../../../testing/bots";
import { checkFix, checkRefusal, offerOf } from "../../../../testing/check";
import { agent, testCodes, tool } from "../../../../testing/engine-cases";

const PARAGRAPHS = "prompt p:\n  First.\n\n  Second.\n\n";
const ESCAPED = tool(String.raw`command: "printf \"a\n\""`);
const RAW = tool('command: `printf \\"a\\n\\"`');

testCodes({
  C144: [
    tool(String.raw`command: "grep «\d» a\d"`) + PARAGRAPHS,
    "prompt p:\n  First.\n\n\n  «Second» line.\n",
    "prompt p:\n\n  Only one.\n\n\n",
    `## strict-escape: on\n${ESCAPED}`,
    { "main.bot": 'dsl: 2\nimport "lib/a.bot"\n', "lib/a.bot": "prompt p:\n  a\n\n  «b»\n" },
  ],
});

test("a file whose prompts have no paragraphs moves safely", () => {
  checkFix("C144", `## About.\n\n## Prints.\n${ESCAPED}`, `## About.\n\ndsl: 2\n\n## Prints.\n${RAW}`);
  checkFix("C144", tool('command: "echo `a` \\$B"'), `dsl: 2\n\n${tool('command: "echo `a` \\\\$B"')}`);
});

test("paragraph breaks are left to the author's choice", () => {
  checkRefusal("C144", PARAGRAPHS, "paragraph-breaks");
  checkFix("C144", PARAGRAPHS, "dsl: 2\n\nprompt p:\n  First.\n  Second.\n\n", /every value/);
  checkFix("C144", PARAGRAPHS + ESCAPED, `dsl: 2\n\n${PARAGRAPHS}${RAW}`, /paragraphs/);
  checkFix("C144", PARAGRAPHS, `dsl: 1\n\n${PARAGRAPHS}`, /Stay/);
});

test("the directive goes, and the strings that it decoded stay", () => {
  checkFix(
    "C144",
    `## strict-escape: on\n\n${PARAGRAPHS}${ESCAPED}`,
    `\ndsl: 2\n\n${PARAGRAPHS}${ESCAPED}`,
    /paragraphs/,
  );
});

test("refuses what it cannot prove", () => {
  checkRefusal("C144", ESCAPED + agent("memory:", "  project_root: true").replace(" a:", " b:"), "retired-property");
  checkRefusal("C144", `${ESCAPED}what\n`, "syntax-error");
  checkRefusal("C144", tool(String.raw`description: "a\b"`, "params:", String.raw`  "a\n": 1`), "not-proven");
});

test("every string and prompt keeps its value", () => {
  const text = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
  const strings = text("a", "`", "\\\\", '\\"', "\\n", "\\$", "\\\n", "#", " ", "😀");
  const prompts = text("  a\n", "\n", "   \n", "    # b\n");
  const valuesOf = (source: string) =>
    readSource(MAIN, source)
      .declarations.flatMap(literalsIn)
      .map(({ value }) => value.text);
  fc.assert(
    fc.property(strings, prompts, fc.constantFrom("\n", "\r\n"), (string, prompt, ending) => {
      const before = `prompt p:\n  x\n${prompt}\nagent a:\n  description: "\\d${string}"\n`.replaceAll("\n", ending);
      const { fixes, snapshot } = offerOf("C144", { "main.bot": before });
      const after = snapshot.fork(fixes.find(({ fix }) => /every value/.test(fix.title))!.edits).text(MAIN) as string;
      expect(after).toMatch(/^dsl: 2/);
      expect(valuesOf(after)).toEqual(valuesOf(before));
    }),
    { seed: 144, numRuns: 60 },
  );
});

test("the move is refused where it would hide a quote that keeps its backslash", () => {
  checkRefusal("C144", 'tool t:\n  command: "ls \\"$HOME\\""\n', "kept-escape");
});
