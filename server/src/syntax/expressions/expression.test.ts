import { describe, expect, test } from "vitest";
import { sliceOf } from "../../text/span";
import { childrenOf, type Expression, parseExpression, pathsOf, walkExpression } from "./expression";

const tree = (text: string) => parseExpression(text).expression!;

function shape(node: Expression): string {
  if (node.kind === "literal") return `${typeof node.value}:${node.value}`;
  if (node.kind === "path") return node.segments.map((segment) => segment.text).join(".");
  const head = "operator" in node ? node.operator : node.kind === "call" ? node.name.text : node.kind;
  return `(${[head, ...childrenOf(node).map(shape)].join(" ")})`;
}

describe("trees", () => {
  test.each([
    ["a or b and not c", "(|| a (&& b (! c)))"],
    ["!a == b", "(! (== a b))"],
    ["a - b - c * -d", "(- (- a b) (* c (- d)))"],
    ["007 + 1.50", "(+ bigint:7 number:1.5)"],
    [String.raw`'a\n\'\q' != "true"`, "(!= string:a\n'q string:true)"],
    ["vars . a[0].b", "(field (index vars.a bigint:0))"],
    ["{a: [], 'b c': true}", "(object (list) boolean:true)"],
    ["reduce(xs, 0,\n (n, x,) => n + x)", "(reduce xs bigint:0 (+ n x))"],
    ["'&&'", "string:&&"],
  ])("%j", (text, expected) => expect(shape(tree(text))).toBe(expected));

  test("a span takes in the parentheses of its operands", () => {
    const text = " (a + b) * (c) ";
    const spans = [...walkExpression(tree(text))].map((node) => sliceOf(text, node));
    expect(spans).toEqual(["(a + b) * (c)", "a + b", "a", "b", "c"]);
  });

  test("a chain too long to recurse over is neither a tree nor an error", () => {
    expect(parseExpression(`a${" + a".repeat(50_000)}`)).toEqual({});
  });
});

describe("errors", () => {
  test.each([
    ["a = 1", "syntax", "=", "=="],
    ["a === 1", "syntax", "=", ""],
    ["a < b < c", "syntax", "<", undefined],
    ["a &&", "syntax", "&", undefined],
    ["{{vars.n}} > 1", "syntax", "{{vars.n}}", "vars.n"],
    ["a == 'x", "syntax", "'x", undefined],
    ["input.not", "syntax", "not", undefined],
    ["[1,]", "syntax", "]", undefined],
    ["{a: 1, 'a': 2}", "syntax", "'a'", undefined],
    ["9223372036854775808", "syntax", "9223372036854775808", undefined],
    ["map(xs)", "syntax", ")", undefined],
    ["map(xs, (a, b) => a)", "syntax", "(a, b)", undefined],
    ["map(xs, vars => 1)", "syntax", "vars", undefined],
    ["lenght(a)", "unknown-function", "lenght", "length"],
    ["constructor(a)", "unknown-function", "constructor", undefined],
    ["1 + length(a, b)", "arity", "length(a, b)", undefined],
    ["concat()", "arity", "concat()", undefined],
    ["", "syntax", "", undefined],
  ])("%j", (text, problem, at, meant) => {
    const error = parseExpression(text).error!;
    expect([error.problem, sliceOf(text, error), error.meant]).toEqual([problem, at, meant]);
  });

  test("nesting stops where the engine's does", () => {
    const nested = (depth: number) => parseExpression(`${"(".repeat(depth)}1${")".repeat(depth)}`).error?.message;
    expect([nested(255), nested(256)]).toEqual([undefined, "The engine reads at most 256 levels of nesting."]);
  });
});

test("paths leave out lambda parameters, and a bare name is input", () => {
  const paths = pathsOf(tree("map(outputs.a.xs, x => x.n + ok.deep) == x || each.i || keys(vars)"));
  expect(paths.map(({ namespace, path, bare }) => [namespace, path.join("."), bare])).toEqual([
    ["outputs", "a.xs", false],
    ["input", "ok.deep", true],
    ["input", "x", true],
    ["input", "each.i", true],
    ["vars", "", false],
  ]);
});
