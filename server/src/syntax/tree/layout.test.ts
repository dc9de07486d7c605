import fc from "fast-check";
import { expect, test } from "vitest";
import { dataOf, EVERY_FORM, randomEdit } from "../../testing/syntax";
import { randomChange } from "../../testing/typing";
import { FileBuilder } from "../declarations/file-builder";
import { readHead } from "../declarations/head";
import { IncrementalTree } from "./incremental-tree";
import { layOut, layOutAround } from "./layout";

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
  dataOf(new FileBuilder({ path: PATH, text: layout.text }, readHead(layout.text)).build(layout));

test("a parse around an edit gives what a whole one gives, or nothing", () => {
  const given = { around: 0, all: 0 };
  const start = fc.constantFrom(LONG, LONG.replaceAll("\n", "\r\n"));
  const property = fc.property(start, fc.array(fc.oneof(randomEdit, randomChange), { maxLength: 6 }), (text, edits) => {
    let old = plainly(text);
    for (const edit of edits) {
      const plain = plainly((text = edit(text)));
      const around = old.profile === plain.profile ? layOutAround(PATH, text, old) : undefined;
      given.all++;
      if (around) {
        given.around++;
        expect(fileOf(around)).toEqual(fileOf(plain));
      }
      old = around ?? plain;
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) });
  expect(given.around).toBeGreaterThan(given.all / 2);
});
