import fc from "fast-check";
import { expect, test } from "vitest";
import { childrenOf, parseExpression, walkExpression } from "../../syntax/expressions/expression";
import { LANGUAGE } from "../../syntax/language";
import { fuzz, FUZZ_TIMEOUT, textsOf } from "../../testing/fuzz";
import { contains, sliceOf } from "../../text/span";
import { evaluate } from "./evaluate";

const ATOMS = [
  "0",
  "7",
  "2.5",
  "9223372036854775807",
  "'a'",
  '"\\"😀"',
  "true",
  "x",
  "vars.list",
  "none",
  "[]",
  "{a: 1}",
];
const OPERATORS = ["+", "-", "*", "/", "%", "==", "<", "&&", " or "];
const SCRAPS = [...ATOMS, ...OPERATORS, ..."()[]{}.,:!='\"\\ \n&é", "=>", "map(", "if(", "not "];

const { valid } = fc.letrec<{ valid: string }>((tie) => ({
  valid: fc.oneof(
    { maxDepth: 4, depthSize: "large" },
    fc.constantFrom(...ATOMS),
    fc.tuple(tie("valid"), fc.constantFrom(...OPERATORS), tie("valid")).map((parts) => `(${parts.join(" ")})`),
    fc.tuple(tie("valid"), tie("valid")).map(([a, b]) => `[${a}, -${b}][0]`),
    fc
      .tuple(fc.constantFrom(...LANGUAGE.expression.builtins), tie("valid"), tie("valid"))
      .map(([{ name, minArgs }, a, b]) => {
        const last = name === "reduce" ? `(y, x) => ${b}` : name === "map" || name === "filter" ? `x => ${b}` : b;
        return `${name}(${[...Array(minArgs - 1).fill(a), last].join(", ")})`;
      }),
  ),
}));

test("any text gives a tree or an error inside it", { timeout: FUZZ_TIMEOUT }, () => {
  fuzz(
    fc.property(textsOf(SCRAPS, 8), (text) => {
      const { expression, error } = parseExpression(text);
      expect(contains({ start: 0, end: text.length }, (expression ?? error)!)).toBe(true);
    }),
    2000,
  );
});

test("each node's span holds its children and parses alone, and evaluation ends", { timeout: FUZZ_TIMEOUT }, () => {
  fuzz(
    fc.property(valid, (text) => {
      const root = parseExpression(text).expression!;
      for (const node of walkExpression(root)) {
        expect(childrenOf(node).every((child) => contains(node, child))).toBe(true);
        expect(parseExpression(sliceOf(text, node)).expression?.kind).toBe(node.kind);
      }
      const { value, error } = evaluate(root, ({ namespace }) => (namespace === "vars" ? [1, "a", null] : undefined));
      expect(error ? contains(root, error) : value !== undefined).toBe(true);
    }),
  );
});
