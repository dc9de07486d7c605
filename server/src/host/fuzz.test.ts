import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJavascript } from "../embedded/script/javascript";
import { retyped } from "../embedded/script/javascript-retyping";
import { scanValid } from "../embedded/script/javascript-scanner";
import { fuzz, FUZZ_TIMEOUT } from "../testing/fuzz";
import { parsesInV8 } from "./javascript-verdict";

const SCRIPT = `const fs = require("fs") // no semicolon
let { total, names: [first] } = load(), seen = new Set([0x1f, 1_000n, .5e-3, 2.]);
/* Sums a row. */
function* sum(row, ...rest) {
  return row.reduce((a, b) => a + b, 0) / 2 / rest?.[0] ?? 'it\\'s';
}
if (total >>> 1) { var late = \`a \${total} $ \${{ b: \`\${/}/.source}\` }.b}\\\`\`; } else total = /[/]x\\//g.test(first)
for (const name of seen) { let total = name; total **= total ? .1 : total-- }
class Report extends Object { add(row) { this.rows.push(typeof row); } }
try { fs.statSync('out') } catch (error) { process.exit(1) }
outer: while (total--) { if (late) break outer }
total
++late;
console.log(JSON.stringify({ total, late }));
`;

const TYPED = [
  ..."x;\n\r\u2028(){}[]`'\"/*=.,0 <>!-+?\\#é",
  ...[
    "",
    "//",
    "/*",
    "*/",
    "${",
    "/a/",
    "/a/g",
    "/ 2 /",
    "\n/a/",
    "<!--",
    "-->",
    "010",
    "08.5",
    "1e",
    "=>",
    "++",
    " = 1",
  ],
  ...[
    "let total;",
    "let ",
    "var ",
    "else ",
    "with (a) ",
    "if (a) ",
    "await ",
    "yield ",
    "return ",
    ".return ",
    " of ",
    " in ",
  ],
  ...[
    "function sum() {}",
    "class Report {}",
    '"use strict";',
    "import a from 'a';",
    "f()",
    "do ; while (a) ",
    "async ",
    "} {",
    "break x;",
    "continue;",
    "outer: ",
    "new.target",
    "super.a",
    "/(/",
    "(a, a) => 1",
    "const c;",
    "delete a",
  ],
];

test(
  "a text that V8 passes and the scanner reads has the tokens and the verdict that acorn gives",
  () => {
    const edit = fc.tuple(fc.nat(SCRIPT.length), fc.constantFrom(0, 0, 1, 2, 9), fc.constantFrom(...TYPED));
    let read = 0;
    const property = fc.property(fc.array(edit, { minLength: 20, maxLength: 40 }), (changes) => {
      let text = SCRIPT;
      for (const [at, removed, typed] of changes) {
        const edited = text.slice(0, at) + typed + text.slice(at + removed);
        const found = parsesInV8(edited) && scanValid(edited);
        if (!found) continue;
        read++;
        expect({ ...found, syntax: { status: "ok" } }, edited).toEqual(parseJavascript((text = edited)));
      }
    });
    fuzz(property, 40);
    expect(read).toBeGreaterThan(100);
  },
  FUZZ_TIMEOUT,
);

/** With strings that are one letter away from meaning something to the parser. */
const NEAR_MISSES = `${SCRIPT}class Named { "constructo"() {} "constructor"() {} static "prototyp"() {} }
function loose(a) { "use stric"; with (a) return { "__proto_": le, __proto__: i / 2 / o } }
`;

/** Node runs an octal escape in the name of a class's member, and acorn refuses it. */
const mayHoldOctal = (text) => /\\\d/.test(text);

test(
  "a text that is retyped within one token has the tokens that acorn gives, and parses if it is said to",
  () => {
    const edit = fc.tuple(
      fc.nat(NEAR_MISSES.length),
      fc.constantFrom(0, 0, 1, 2),
      fc.constantFrom(...TYPED, ..."tnfre_$u1"),
    );
    const counts = { sure: 0, unsure: 0 };
    const property = fc.property(fc.array(edit, { minLength: 40, maxLength: 80 }), (changes) => {
      let earlier = { ...scanValid(NEAR_MISSES)!, text: NEAR_MISSES };
      for (const [at, removed, typed] of changes) {
        const text = earlier.text.slice(0, at) + typed + earlier.text.slice(at + removed);
        const found = retyped(earlier, text);
        if (!found || mayHoldOctal(text) || !(found.surelyParses || parsesInV8(text))) continue;
        counts[found.surelyParses ? "sure" : "unsure"]++;
        const { tokens, comments } = (earlier = { ...found, text });
        expect({ tokens, comments, syntax: { status: "ok" } }, text).toEqual(parseJavascript(text));
      }
    });
    fuzz(property, 30);
    expect(Math.min(counts.sure, counts.unsure)).toBeGreaterThan(20);
  },
  FUZZ_TIMEOUT,
);

test.each([
  ['"use stric', "t"],
  ['"__proto_', "_"],
  ['"constructo', "r"],
  ['"prototyp', "e"],
])("a string that becomes %s%s is not taken to parse", (before, typed) => {
  const text = NEAR_MISSES.replace(before, before + typed);
  expect(parsesInV8(text)).toBe(false);
  expect(retyped({ ...scanValid(NEAR_MISSES)!, text: NEAR_MISSES }, text)?.surelyParses).toBe(false);
});
