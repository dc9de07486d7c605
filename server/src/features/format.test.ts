import fc from "fast-check";
import { expect, test } from "vitest";
import { readSource } from "../syntax/source-reader";
import { EVERY_FORM, randomEdit } from "../testing/syntax";
import { format } from "./format";

function formatted(text: string): string {
  const result = format(readSource("/main.bot", text));
  if (result.kind === "refused") throw new Error(result.reason);
  return result.text;
}

const CANONICAL = `## ---
## name: a
## ---

dsl: 2
import "lib/a.bot"

vars:
  mode: string [enum: "a", "b"] = "a" ## why

prompt p:
  One

    two  

contract c:
  criteria:
    a:
      params: {a: [1, 2], b: {}}

tool t:
  command: |
    ls

  ## about the next
  postcondition: |
    true
group g(a, b):
  tool u:
    command: "ls"
    ## ends the node

  u -> done

workflow w:

  entry: t

  budget:
    ## none yet

  t -> done when ok as l(3) guard: on with {
    a: "1",
    b: "2",
    ## ends the map
  }

## the end
`;

test.each([
  ["canonical text", CANONICAL, CANONICAL],
  ["an empty file", "", ""],
  [
    "indentation",
    "tool t:\n     sandbox:\n      image: a\n     needs:\n         - b",
    "tool t:\n  sandbox:\n    image: a\n  needs:\n    - b\n",
  ],
  [
    "spacing",
    "group g ( a,b ) :  \n  x . y->z  as l ( 3 )with{a:1,b :2}#c \n",
    "group g(a, b):\n  x.y -> z as l(3) with { a: 1, b: 2 } #c\n",
  ],
  ["types", 'vars:\n  a:string[ enum:"x" ,"y" ]="x"\n', 'vars:\n  a: string [enum: "x", "y"] = "x"\n'],
  [
    "blank lines",
    "\n\nvars:\n  a: int\n# s\nschema s:\n  \n\n  a: int\n\n\n",
    "vars:\n  a: int\n\n# s\nschema s:\n\n  a: int\n",
  ],
  [
    "a block and its blank lines",
    "tool t:\n command: |\n  a \n   b\n  \n\nvars:\n",
    "tool t:\n  command: |\n    a \n     b\n\n\nvars:\n",
  ],
  ["a block that ends the file", "tool t:\n command: |\n  a", "tool t:\n  command: |\n    a"],
  [
    "a raw string, which is left alone",
    "tool t:\n    command: `a  \n\n\n    b`\n",
    "tool t:\n  command: `a  \n\n\n    b`\n",
  ],
  ["a prompt", "prompt p:\n# c\n    a\n      # b\n  # c\nvars:\n", "prompt p:\n# c\n  a\n    # b\n\n# c\nvars:\n"],
  [
    "a `}` that would end the workflow",
    "workflow w:\n a -> b with {\n x: 1 }\n b -> c\n",
    "workflow w:\n  a -> b with {\n    x: 1\n  }\n  b -> c\n",
  ],
  [
    "a directive out of reach",
    `${"\n".repeat(40)}# strict-escape: on\nvars: \n`,
    `${"\n".repeat(40)}# strict-escape: on\nvars:\n`,
  ],
])("%s", (_, before, after) => {
  expect(formatted(before)).toBe(after);
  expect(formatted(after)).toBe(after);
  const saved = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  expect(formatted(saved(before))).toBe(saved(after));
});

test("refuses a file that does not parse, and says where", () => {
  expect(() => formatted('tool t:\n  command: "ls\n')).toThrow(/^Line 2 does not parse \(E004\)/);
});

test("whatever parses is formatted, once and for all", () => {
  const property = fc.property(fc.array(randomEdit, { minLength: 1, maxLength: 2 }), (edits) => {
    const text = edits.reduce((result, edit) => edit(result), EVERY_FORM);
    fc.pre(readSource("/main.bot", text).faults.length === 0);
    const once = formatted(text);
    expect(formatted(once)).toBe(once);
    expect(once.replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});
