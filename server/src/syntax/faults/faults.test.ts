import { describe, expect, test } from "vitest";
import { applyEdits } from "../../text/edits";
import { MAX_BRACKETS, MAX_FAULTS, MAX_FILE_BYTES, MAX_LEVELS, MAX_LINE_LENGTH, MAX_LINES } from "../limits";
import { textAt } from "../properties";
import { readSource } from "../source-reader";

const read = (text: string) => readSource("/main.bot", text);
const tool = (lines: string) => `tool t:\n  ${lines}\n`;
const flow = (lines: string) => `workflow w:\n  ${lines}\n`;
const vars = (lines: string) => `vars:\n  ${lines}\n`;

/** The text has one fault, on the range between ⟦ and ⟧. Its first fix, if `fixed` is given, writes that and mends it. */
function check(marked: string, code: string, message: RegExp, fixed?: string): void {
  const unmarked = marked.replace(/[⟦⟧]/g, "");
  for (const ending of ["\r\n", "\n"]) {
    const file = read(unmarked.replaceAll("\n", ending));
    const found = file.faults.map((fault) => {
      const { start, end } = file.locate(fault.at);
      const text = `${file.text.slice(0, start)}⟦${file.text.slice(start, end)}⟧${file.text.slice(end)}`;
      return { code: fault.code, message: fault.message, text: text.replaceAll("\r\n", "\n") };
    });
    expect(found).toEqual([{ code, message: expect.stringMatching(message), text: marked }]);
  }
  if (fixed === undefined) return;
  const file = read(unmarked);
  const [fix] = file.faults[0]!.remedies ?? [];
  const edits = fix?.kind === "fix" ? fix.edits.map(({ at, text }) => ({ ...file.locate(at), text })) : [];
  const result = applyEdits(unmarked, edits);
  expect(result).toContain(fixed);
  expect(read(result).faults).toEqual([]);
}

type Case = [marked: string, code: string, message: RegExp, fixed?: string];

const CASES: Record<string, Case[]> = {
  "the top level": [
    ["⟦pipeline⟧ x\nmore words\n  and more\n", "E001", /Expected a declaration/],
    ["⟦agnet⟧ a:\n  model: m\n", "E001", /Did you mean `agent`/, "agent a:"],
    ["⟦tool⟧\n", "E002", /a name after `tool`/],
    ["tool ⟦t⟧\n  output: s\n", "E002", /`:` after `tool t`/, "tool t:"],
    ["tool my⟦-⟧tool:\n  output: s\n", "E001", /only letters/],
    ["tool ⟦a.b⟧:\n  output: s\n", "E002", /not a plain name/],
    [`tool ⟦${"é".repeat(1025)}⟧:\n  output: s\n`, "E057", /1024/],
    ["use g ⟦h⟧\n", "E002", /`as`/],
    ["group g(a ⟦b⟧):\n", "E002", /`,` or `\)`/],
    ["⟦//⟧ note\n", "E001", /starts with `#`/, "# note"],
    ["dsl: ⟦0⟧\n", "E040", /not `0`/, "dsl: 2"],
    ["vars:\n\n⟦dsl: 2⟧\n", "E041", /above every/, "dsl: 2\nvars:"],
    ["dsl: 2\n⟦dsl: 2⟧\n", "E041", /one `dsl:`/],
    ["⟦## strict-escape: on⟧\ndsl: 2\n", "E042", /directive/, "dsl: 2"],
    ['dsl: 2\nvars:\n\n⟦import "lib/a.bot"⟧', "E044", /before/, 'dsl: 2\nimport "lib/a.bot"\nvars:'],
    ["import ⟦lib/a.bot⟧\n", "E045", /needs quotes/],
  ],
  properties: [
    [tool('command ⟦"a"⟧'), "E002", /`:` after `command`/, 'command: "a"'],
    [tool('command ⟦=⟧ "a"'), "E002", /`:` after/, 'command: "a"'],
    [tool("⟦output:⟧"), "E002", /a value after `output:`/],
    [tool("command: ⟦make all⟧ # why"), "E001", /needs quotes/, '"make all" # why'],
    [tool("command: ⟦>⟧\n    a b\n    c d"), "E001", /starts with `\|`/],
    [tool("command: |⟦-⟧\n    a"), "E001", /Only a comment/],
    [tool("command: ⟦|⟧\n\nvars:"), "E002", /rest of the file/],
    [tool("output: s ⟦=⟧ 1"), "E001", /Only a var/],
    [tool("needs: [a ⟦b⟧]"), "E002", /`,` or `]`/],
    [tool("needs: ⟦[⟧\n    a,\n    b\n  ]"), "E002", /on the line that opens it/],
    [tool("needs:\n  ⟦-⟧ a\n  - b"), "E002", /indented further/, "needs:\n    - a\n    - b"],
    [tool("needs:\n    ⟦-⟧"), "E002", /an item after/],
    [tool("needs:\n    ⟦-⟧a"), "E001", /a space/],
    [tool("⟦a ->⟧ b\n  b -> c"), "E001", /belongs in a workflow/],
    [vars("a: string = ⟦fast⟧"), "E002", /A default must be/, '= "fast"'],
    [vars("a: int = ⟦-⟧1"), "E001", /no sign/],
    [vars("a: string [enum: ⟦x⟧]"), "E002", /no quotes/, '"x"'],
    [vars("a: string [⟦]⟧"), "E002", /holds no space/],
    ['schema s:\n  a: string [⟦matching⟧: "x"]\n', "E002", /Expected `enum`/],
    ["group g:\n  ⟦emit⟧ e:\n    event: x\n", "E001", /may not hold `emit`/],
  ],
  strings: [
    [tool("command: ⟦{{vars.a}}⟧"), "E002", /needs quotes/, '"{{vars.a}}"'],
    [flow("a -> b with { x: ⟦{{input.y}}⟧ }"), "E002", /needs quotes/, '{ x: "{{input.y}}" }'],
    [tool('⟦command:⟧\n    "ls"'), "E002", /must start on this line/],
    [tool('command: ⟦"ls⟧'), "E004", /still open/, '"ls"'],
    [tool("command: ⟦`⟧ls\n  output: s\n\ntool u:\n  command: `\n    ls\n  `"), "E004", /never closed/, "`ls`"],
    [`dsl: 2\n${tool('command: "⟦\\d⟧ \\\\ \\w"')}`, "E005", /`\\d` is not an escape/, '"\\\\d \\\\ \\\\w"'],
    [tool("needs: [⟦'a'⟧, 'b \"c\"']"), "E001", /^Single quotes/, '["a", `b "c"`]'],
    [tool("command: ⟦“ls”⟧"), "E001", /^Curly quotes/, '"ls"'],
    [tool('command: "ls⟦”⟧'), "E004", /curly quote/, '"ls"'],
  ],
  edges: [
    [flow("a ⟦->⟧"), "E002", /a node's name after/],
    [flow("a ⟦=>⟧ b"), "E001", /written `->`/, "a -> b"],
    [flow("a -> b ⟦if⟧ ok"), "E001", /`when`, `else`/],
    [flow("a -> b when n ⟦>⟧ 1"), "E001", /quoted expression/],
    [flow("a -> b when ⟦x.y⟧"), "E002", /A path needs quotes/],
    [flow('a -> b when ⟦""⟧'), "E002", /empty/],
    [flow("a -> b as ⟦l⟧"), "E002", /a cap/],
    [flow("a -> b as l(⟦many⟧)"), "E002", /`unbounded`/],
    [flow("a -> b ⟦guard⟧: on"), "E001", /after a loop/],
    [flow('a -> b as foreach l(x ⟦of⟧ "y")'), "E002", /`in`/],
    [flow("a -> b when x ⟦when y⟧"), "E030", /second/, "when x\n"],
    [flow("a -> b else ⟦when y⟧"), "E031", /not both/, "else\n"],
    [flow("a -> b ⟦when x⟧ -> c"), "E032", /last arrow/],
    [flow("a -> b with { x: ⟦y⟧ }"), "E002", /`with` value/, 'x: "y"'],
    [flow('a -> b with ⟦{⟧\n    x: "1"\n  b -> c'), "E002", /to close/],
    [flow('a -> b with {\n    x: "1" ⟦}⟧\n  b -> c'), "E001", /ends the enclosing block/, '"1"\n  }\n'],
    [flow('a -> b with {\n      x: "1"\n    ⟦y: "2"⟧\n  }'), "E003", /line up/],
  ],
  "empty bodies": [
    ["⟦tool t:⟧\n\nvars:\n", "E002", /may not be empty/],
    ["⟦schema s:⟧ # x\n# y\nvars:\n", "E002", /or a blank line/, "# x\n\n"],
    ["⟦tool t:⟧\ninput: s\noutput: s\n", "E002", /indented lines/],
    ["⟦prompt p:⟧\nvars:\n", "E002", /or a blank line/, "p:\n\n"],
    [flow("⟦budget:⟧\n  a -> b"), "E002", /or a blank line/, "budget:\n\n"],
    ["compute c:\n  ⟦expr:⟧\n\n  output: s\n", "E002", /may not be empty/],
  ],
  indentation: [
    ["tool t:\n⟦\t⟧command: |\n\t\ta\n\t\t\tb\n\t\nprompt p:\n\tc\n", "E003", /tab.*has 7/, "|\n    a\n    \tb\n"],
    [tool("command:⟦\u00a0⟧ls\n \u00a0output: s"), "E001", /no-break space.*has 2/, "command: ls\n  output"],
    [tool("command: ls⟦\r⟧ "), "E001", /carriage return/, "ls \n"],
    [tool("command: ls\n⟦ ⟧input: s\n output: s"), "E003", /indented by 1/],
    [tool("command: ls\n⟦    ⟧output: s"), "E003", /opens no block/],
    [tool("command: ls\n⟦output⟧: s"), "E001", /not indented/, "\n  output"],
    [tool("command: ls\n  ⟦prompt⟧ p:\n    some text"), "E001", /column 1/],
    ["⟦  ⟧vars:\n", "E003", /no block is open/],
    ["prompt p:\n    a\n⟦  ⟧b `c\n  d\n", "E003", /less than the first line/],
    ["prompt p:\n  a\n# b\n⟦  ⟧c\n", "E003", /after a comment/],
  ],
  "merge conflicts": [
    [
      "tool t:\n⟦<<<<<<<⟧ a\n  input: a\n=======\n  input: b\n>>>>>>> b\n",
      "E001",
      /merge conflict/,
      "t:\n  input: a\n",
    ],
    ["prompt p:\n⟦<<<<<<<⟧ a\n  a\n||||||| o\n  o\n=======\n  b\n>>>>>>> b\n", "E001", /merge conflict/, "p:\n  a\n"],
  ],
};

describe.each(Object.entries(CASES))("%s", (_, cases) => {
  for (const given of cases) test(JSON.stringify(given[0].slice(0, 80)), () => check(...given));
});

test("a file indented with tabs is still read", () => {
  const [node] = read("tool t:\n\tcommand: |\n\t\tls\n\toutput: s\n").declarations;
  expect(node?.kind === "tool" && [textAt(node, "command"), textAt(node, "output"), node.broken]).toEqual([
    "ls\n",
    "s",
    false,
  ]);
});

describe("limits", () => {
  const messages = (text: string) => read(text).faults.map(({ message }) => message);
  const nested = (levels: number) =>
    `tool t:\n${Array.from({ length: levels }, (_, level) => `${" ".repeat(level + 1)}k:\n`).join("")}`;
  const brackets = (depth: number) => tool(`k: ${"[".repeat(depth)}${"]".repeat(depth)}`);

  test("what is within them is read", () => {
    expect([nested(MAX_LEVELS), brackets(MAX_BRACKETS)].flatMap(messages)).toEqual([]);
  });

  test.each([
    ["bytes", () => "# é\n".repeat(MAX_FILE_BYTES / 5 + 1), /10 MiB/],
    ["lines", () => "\n".repeat(MAX_LINES + 1), /lines/],
    ["line length", () => "[".repeat(MAX_LINE_LENGTH + 1), /a line of more/],
    ["levels", () => nested(MAX_LEVELS + 1), /at most 99 deep/],
    ["far more levels", () => nested(1000), /at most 99 deep/],
    ["brackets", () => brackets(MAX_BRACKETS + 1), /Brackets may be nested/],
    ["far more brackets", () => brackets(400_000), /Brackets may be nested/],
    ["CR line ends", () => "vars:\r  a: int\r", /CR alone/],
  ])("%s", (_, text, message) => expect(messages(text())).toEqual([expect.stringMatching(message)]));

  test("faults", () => expect(messages("tool\n".repeat(MAX_FAULTS * 2))).toHaveLength(MAX_FAULTS));
});
