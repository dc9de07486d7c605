import fc from "fast-check";
import type { SourceFile } from "../syntax/source-file";
import { MappedText } from "../text/mapped-text";
import type { Site } from "../text/site";

/** A valid bot that uses every form of the language. */
export const EVERY_FORM = `## A bot 😀
dsl: 2
import "lib/a.bot"

vars:
  mode: string [enum: "fast", "full"] [matching: \`^f\`] = "fast" # how
  limit: int = 3

secrets:
  token: "x"
    hosts: [github.com]

schema été:
  ok: bool
  tags: string[]

prompt brief: # a comment
  # A heading

    Fix {{input.log}} "now" \`or\` never

contract c:
  criteria:
    small:
      params: {max: 3, "names": ["a", {b: null}]}

tool test:
  command: \`echo a
# still text
  echo b\`
  postcondition: | # why
    test -f a

      true

  description: "say \\"é\\"\\n"
agent fix:
  timeout: 30s
  tools:
    - bash
    # more
    - mcp.repo.*
  sandbox:
    env: {A: "1", B: two}

subbot child:
  source: "child.bot"
  with {
    a: "1",
  }

group pair(left, right):
  tool one:
    command: "echo {{params.left}}"

  one -> done

use pair as p with { left: "a", right: 2 }

workflow main:
  entry: test
  budget:
    max_iterations: 9

  # the way out
  test -> done when not ok
  test -> fix -> p.one else with {
    log: "{{input.log}}", # all of it
    note: |
      two
      lines
  }
  fix -> test as retry(unbounded 5) guard: off sized_by "vars.limit"
  p.one -> fix when "a > 1" as foreach scan(item in "{{outputs.test.tags}}")
`;

const FRAGMENTS = [
  ..."\n\n\n  \t\r\0\"`|#:,.-=[]{}()\\'aé😀1\u00a0\ufeff“",
  ...["\r\n", "\n  ", "\n    ", " -> ", ": |\n", " with {", " when ", " as ", "\ntool x:\n", "\nprompt p:\n", "k: v"],
  ...["\nworkflow w:\n", "dsl: 1\n", "# strict-escape: on\n", "- ", "use ", "group ", " in ", "foreach ", "not "],
];

/** A short text made of the pieces that matter to the scanner. */
export const noise = (maxLength: number): fc.Arbitrary<string> =>
  fc.array(fc.constantFrom(...FRAGMENTS), { maxLength, size: "max" }).map((parts) => parts.join(""));

/** A function that makes one small change to a text. */
export const randomEdit: fc.Arbitrary<(text: string) => string> = fc
  .tuple(fc.nat(), fc.constantFrom(0, 0, 1, 2, 5, 40), noise(2))
  .map(([position, length, inserted]) => (text) => {
    const characters = [...text];
    characters.splice(position % (characters.length + 1), length, inserted);
    return characters.join("");
  });

/** All that a file holds as plain data, with each site as its place in the text. */
export function dataOf(file: SourceFile): unknown {
  const place = (site: Site) => Object.values(file.locate(site)).join("-");
  return JSON.parse(
    JSON.stringify({ ...file, anchor: undefined }, (_, value: unknown) => {
      if (value instanceof MappedText) return [value.text, place(value.origin)];
      return value instanceof Object && "anchor" in value && value.anchor ? place(value as Site) : value;
    }),
  );
}
