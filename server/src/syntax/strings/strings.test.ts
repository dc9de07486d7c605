import fc from "fast-check";
import { expect, test } from "vitest";
import { MappedText } from "../../text/mapped-text";
import { sourceOf } from "../../text/site";
import type { StringForm, StringLiteral } from "../ast";
import { readSource } from "../source-reader";
import { decodeString } from "./decoder";
import { encodeFor, literalFor } from "./encoder";

/** The first string of a bot. */
function literalIn(text: string) {
  const file = readSource("/main.bot", text);
  const [first] = file.declarations;
  const literal = first?.kind === "prompt" ? first.text : first && "properties" in first && first.properties[0]?.value;
  return { file, literal: literal as StringLiteral };
}

const valueOf = (text: string) => literalIn(text).literal.value.text;

test.each([
  ["    a\n      b\n  output: s", "a\n  b\n"],
  ["    a\n\n\n  output: s", "a\n\n\n"],
  ["\n    a\n      \n    b\n", "a\n\nb\n"],
  ["    a", "a"],
  ["    \ta\n    # b\n  # c\n", "\ta\n# b\n"],
  ["", ""],
  ["  output: s\n", "output: s\n"],
  ["abc\n  d\n", "abc\n  d\n"],
])("the block %j is %j", (lines, value) => {
  for (const ending of ["\n", "\r\n"])
    expect(valueOf(`tool t:\n  command: |\n${lines}`.replaceAll("\n", ending))).toBe(value);
});

test("the profile decides on escapes and on a prompt's blank lines", () => {
  const heads = ["", "## strict-escape: on\n", "dsl: 2\n"];
  expect(heads.map((head) => valueOf(`${head}tool t:\n  command: "\\"\\t\\\\n"`))).toEqual([
    '\\"\\t\\\\n',
    '"\t\\n',
    '"\t\\n',
  ]);
  expect(heads.map((head) => valueOf(`${head}prompt p:\n\n  a \n   \n  b\n\n`))).toEqual(["a \nb", "a \nb", "a \n\nb"]);
});

test("a prompt file loses its BOM and its CRs", () => {
  const { origin } = MappedText.detached("\ufeffa\r\n\\n");
  expect(decodeString("file", origin, { version: 2, escapes: true }).value.text).toBe("a\n\\n");
});

test.each([
  ["quoted", 'a"b'],
  ["quoted", "a\\"],
  ["raw", "a`b"],
  ["block", "no line end"],
  ["block", " a\n"],
  ["block", "a\n  \nb\n"],
  ["prompt", "a\n"],
  ["prompt", "a\n "],
] as const)("a %s string without escapes cannot hold %j", (form, text) => {
  expect(literalFor(text, { form, escapes: false, indentation: "    " })).toBeUndefined();
});

const values = fc.string({ unit: fc.constantFrom(...'aab \n\n\t\r\0"`\\#|né😀'), maxLength: 8 });
const places = fc.record({
  form: fc.constantFrom<StringForm>("quoted", "raw", "block", "prompt"),
  escapes: fc.boolean(),
  ending: fc.constantFrom("\n", "\r\n"),
});
type Place = typeof places extends fc.Arbitrary<infer Drawn> ? Drawn : never;

function botWith(text: string, { form, escapes, ending }: Place): string {
  const source = literalFor(text, {
    form,
    escapes,
    indentation: "    ",
    dropsBlankLines: form === "prompt" && !escapes,
  });
  fc.pre(source !== undefined);
  const head = `${escapes ? "dsl: 2\n" : ""}${form === "prompt" ? "prompt p:\n    " : "tool t:\n  command: "}`;
  return `${head}${source}\nvars:\n`.replaceAll("\n", ending);
}

test("a written literal reads back, and each character maps to what gave it", () => {
  const property = fc.property(values, places, (text, place) => {
    const { file, literal } = literalIn(botWith(text, place));
    expect([file.faults, literal.value.text]).toEqual([[], text]);
    text.split("").forEach((character, start) => {
      const site = literal.value.site({ start, end: start + 1 });
      expect([character, character === "\n" && "\r\n", encodeFor(literal, character)]).toContain(sourceOf(site));
      expect(literal.value.offsetAt(site.start)).toBe(start);
    });
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
});

test("an encoded text, put into a literal, decodes to itself", () => {
  const property = fc.property(values, places, (text, place) => {
    const whole = place.form === "block" ? "<>\n" : "<>";
    const bot = botWith(whole, place);
    const source = encodeFor(literalIn(bot).literal, text);
    fc.pre(source !== undefined);
    expect(valueOf(bot.replace("<>", `<${source.replaceAll("\n", place.ending)}>`))).toBe(
      whole.replace("<", `<${text}`),
    );
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
