import fc from "fast-check";
import { expect, test } from "vitest";
import { dataOf, EVERY_FORM, randomEdit } from "../../testing/syntax";
import { randomChange } from "../../testing/typing";
import { Draft } from "../../text/draft";
import { FileBuilder } from "../declarations/file-builder";
import { readHead } from "../declarations/head";
import { IncrementalTree } from "./incremental-tree";
import { layOut, layOutAround, layOutQuickly } from "./layout";

const PATH = "/main.bot";
const lines = (line: string) => `${line} ${"word ".repeat(12)}\n`.repeat(6);

const LONG = `${EVERY_FORM}
${lines("# about `p`")}prompt long:
${lines("  say `this`")}
${lines("    tool x:")}
tool long:
  script: |
${lines('    echo "a" \\')}${lines("    # b: |")}  output: s
${lines("  # about `q`")}  command: \`a
${lines("  b: c")}${lines("# d")}tool y:
${lines('  e -> "f')}\`
${lines("  # g")}
${lines("     # h")}
workflow second:
${lines("  # i")}  a -> b with {
    c: |
${lines("      text")}${lines("  # j")}  }
  b -> c
`;

function plainly(text: string) {
  const tree = new IncrementalTree("bot");
  const layout = layOut(PATH, text, readHead(text).profile, tree);
  tree.dispose();
  return layout;
}

const fileOf = (layout) =>
  dataOf(new FileBuilder({ path: PATH, text: layout.draft.text }, readHead(layout.draft.text)).build(layout));

test("a skimmed parse, and a parse around an edit, each give what a plain one gives, or nothing", () => {
  const given = { skimmed: 0, around: 0, all: 0 };
  const start = fc.constantFrom(LONG, LONG.replaceAll("\n", "\r\n"));
  const property = fc.property(start, fc.array(fc.oneof(randomEdit, randomChange), { maxLength: 6 }), (text, edits) => {
    let old = plainly(text);
    for (const edit of edits) {
      const plain = plainly((text = edit(text)));
      const skimmed = layOutQuickly(PATH, text, plain.profile);
      const around = old.profile === plain.profile ? layOutAround(PATH, new Draft(text), old) : undefined;
      for (const [way, layout] of Object.entries({ skimmed, around, all: plain })) if (layout) given[way]++;
      for (const layout of [skimmed, around]) if (layout) expect(fileOf(layout)).toEqual(fileOf(plain));
      old = around ?? plain;
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) });
  expect(Math.min(given.skimmed, given.around)).toBeGreaterThan(given.all / 2);
});

test.each([
  ["comment lines", `${lines("# a")}# b\`\n${lines("# c")}`],
  ["a block", `  script: |\n${lines("    a")}    b\`\n${lines("    c")}`],
])("what looks like %s inside backticks is not skipped", (_, inside) => {
  const text = `tool t:\n  tools: [\`\n${inside}`;
  expect(layOutQuickly(PATH, text, readHead(text).profile)).toBeUndefined();
});

test("comments in a backtick string do not stand in the way of a skimmed parse", () => {
  const text = `tool t:\n  command: \`python3 -c "\n${lines("# a")}"\`\n${LONG}`;
  expect(fileOf(layOutQuickly(PATH, text, readHead(text).profile))).toEqual(fileOf(plainly(text)));
});
