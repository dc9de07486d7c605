import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readJavascript } from "./javascript";
import * as edits from "./javascript-edits";

const SCRIPT = `const fs = require("fs") // no semicolon
let { total, names: [first] } = load(), seen = new Set();
/* Sums a row. */
function sum(row) {
  return row.reduce((a, b) => a + b, 0) / 2;
}
if (total > 1) { var late = \`a \${total} b\`; } else total = /[/]x/g.test(first)
for (const name of seen) { let total = name; console.log(total) }
class Report { #rows = []; add(row) { this.#rows.push(row); } }
try { await fs.promises.stat('out') } catch (error) { process.exit(1) }
outer: while (total--) { if (late) break outer }
{ let seen; }
total
++late
console.log(JSON.stringify({ total, late }));
`;

const TYPED = [
  ..."x;\n(){}[]`'\"/*=.,0 ",
  ...["", "//", "/*", "*/", "${", "let total;", "var seen;", "let ", "var ", "else ", "with (a) {}", "010", "await "],
  ...["function sum() {}", "class Report {}", '"use strict";', "import a from 'a';", "=>", "late"],
];

function readAfresh(text) {
  const spies = [
    vi.spyOn(edits, "readByEdit").mockReturnValue(undefined),
    vi.spyOn(edits, "keepForEdits").mockReturnValue(),
  ];
  try {
    return readJavascript(text);
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

test("after random edits, a script has the tokens and the verdict that a whole parse gives", () => {
  const edit = fc.tuple(fc.nat(SCRIPT.length), fc.constantFrom(0, 0, 1, 2, 9), fc.constantFrom(...TYPED));
  let patched = 0;
  const property = fc.property(fc.constantFrom("", "'use strict';\n"), fc.array(edit), (head, changes) => {
    let text = head + SCRIPT;
    readJavascript(text);
    for (const [at, removed, typed] of changes) {
      const edited = text.slice(0, at) + typed + text.slice(at + removed);
      if (edits.readByEdit(edited)) patched++;
      const found = readJavascript(edited);
      expect(found).toEqual(readAfresh(edited));
      if (found.syntax.status === "ok") text = edited;
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 200) });
  expect(patched).toBeGreaterThan(100);
});

test.each([
  ["{ let seen; }", "let seen;"],
  ["var late", "var seen"],
  ["console.log(JSON", "let fs = console.log(JSON"],
])("an edit of %j to %j clashes with a declaration far above", (before, after) => {
  expect(readJavascript(SCRIPT).syntax.status).toBe("ok");
  expect(readJavascript(SCRIPT.replace(before, after)).syntax).toMatchObject({
    message: expect.stringContaining("already been declared"),
  });
});
