import { describe, expect, test } from "vitest";
import { parseExpression } from "../../syntax/expressions/expression";
import { LANGUAGE } from "../../syntax/language";
import { sliceOf } from "../../text/span";
import { parseJson } from "../values/json-data";
import { drill, type Value } from "../values/value";
import { evaluate } from "./evaluate";

const world = parseJson(
  JSON.stringify({
    input: { ok: true, big: 1e6, people: [{ name: "a" }, { name: "b" }], many: Array(400).fill(1) },
    vars: { o: { b: 2, a: 1 } },
  }),
);
const run = (text: string) =>
  evaluate(parseExpression(text).expression!, ({ namespace, path }) => drill(world, [namespace, ...path]));

const RESULTS: Record<string, [string, Value][]> = {
  missing: [
    ["input.none.deep", null],
    ["[1][1]", null],
    ["[1][-1]", null],
    ["vars.o['constructor']", null],
    ["none[0].x", null],
    ["people[1].name", "b"],
  ],
  truth: [
    ["map([none, false, 0, 0.0, [], {}, '', ' No ', 'FALSE', '0'], x => !x)", Array(10).fill(true)],
    ["map([true, -1, [0], {a: 0}, 'off', '0.0'], x => !x)", Array(6).fill(false)],
    ["'a' && 2", true],
    ["0 or ''", false],
    ["false && 1 / 0", false],
    ["ok || 1 / 0", true],
  ],
  comparison: [
    ["[1 == 1.0, 'a' == 'a', ok == true, none == other, 1 != 2]", Array(5).fill(true)],
    [
      "['5' == 5, people == people, {} == {}, none == false, 9007199254740993 == 9007199254740992]",
      Array(5).fill(false),
    ],
    ["[1 < 1.5, 2 <= 2, 'b' > 'a', '10' >= '9', '～' < '😀']", [true, true, true, false, true]],
    ["!1 == 2", true],
  ],
  arithmetic: [
    ["[1 + 2 * 3, 1.5 + 1, 1 - 0.5, -(2), -big]", [7n, 2.5, 0.5, -2n, -1e6]],
    ["['a' + 'b', 'n' + 1, big + 'x', big + 0 + '']", ["ab", "n1", "1e+06x", "1000000"]],
    ["[7 / 2, 7.0 / 2, -7 / 2, 7.5 / 2, -7 % 2, 7.0 % 2]", [3n, 3n, -3n, 3.75, -1n, 1n]],
  ],
  builtins: [
    ["[length('é😀'), length([1]), length(vars.o), length(none)]", [6n, 1n, 2n, 0n]],
    ["concat([1], none, [[2]])", [1n, [2n]]],
    ["unique([1, '1', 1.0, 2])", [1n, 2n]],
    ["[contains([1], '1'), contains(['ab'], 'a'), contains(none, 1)]", [true, false, false]],
    ["join(['a', 1, none, [2, 3]], '-')", "a-1-<nil>-[2 3]"],
    ["[tail([1, 2, 3], 2), tail([1], 0), tail([1], -1), tail([1], 5)]", [[2n, 3n], [], [], [1n]]],
    ["[if(0, 1 / 0, 'b'), if(1, 'a', 1 / 0)]", ["b", "a"]],
    [
      "[sort([10, 9.5]), sort(['b', 'Z']), sort([9, '10'])]",
      [
        [9.5, 10n],
        ["Z", "b"],
        ["10", 9n],
      ],
    ],
    ["[keys(vars.o), values(vars.o), keys(none)]", [["a", "b"], [1, 2], []]],
    ["[slice([1, 2, 3], 1, 9), slice([1, 2, 3], -2, -1), slice([1, 2], 2, 1)]", [[2n, 3n], [2n], []]],
    ["[sum([]), sum([1, 2.0]), sum([0.5, 0.5, 1])]", [0n, 3n, 2]],
    ["[min([2, 1.5]), min(3, [1], none), max(1, 2), max([])]", [1.5, 1n, 2n, null]],
    ["flatten([1, [2, [3]], none])", [1n, 2n, [3n], null]],
    ["[floor(-0.5), floor(2), round(2.5), round(-2.5), round(0.49999999999999994)]", [-1n, 2n, 3n, -3n, 0n]],
    ["map(people, ok => ok.name + map([1], ok => ok)[0])", ["a1", "b1"]],
    ["filter([0, 1, 'no', 'a'], x => x)", [1n, "a"]],
    ["[reduce([1, 2], 10, (sum, x) => sum - x), reduce(none, 'start', (a, x) => x)]", [7n, "start"]],
  ],
};

describe.each(Object.entries(RESULTS))("%s", (_, cases) => {
  test.each(cases)("%s", (text, value) => expect(run(text)).toEqual({ value }));
});

test("every function of the language has a case", () => {
  const cases = Object.values(RESULTS).flatMap((group) => group.map(([text]) => text));
  const untested = LANGUAGE.expression.builtins.filter(({ name }) => !cases.some((text) => text.includes(`${name}(`)));
  expect(untested).toEqual([]);
});

test.each([
  ["1 < '2'", "two numbers or two strings"],
  ["none > 0", "not null and an integer"],
  ["'a' + true", "cannot take a string and a bool"],
  ["'a' * 2", "cannot take"],
  ["1 / 0", "zero"],
  ["1.5 / 0", "zero"],
  ["1.5 % 2", "whole numbers"],
  ["9223372036854775807 + 1", "64-bit"],
  ["-'a'", "needs a number"],
  ["'abc'[0]", "can be indexed"],
  ["[1]['a']", "whole number"],
  ["vars.o[0]", "key is a string"],
  ["length(1)", "length() needs"],
  ["contains('abc', 'a')", "needs a list"],
  ["join([], 1)", "needs a string"],
  ["keys([])", "needs an object"],
  ["tail([], 1.5)", "whole number"],
  ["sum(['1'])", "needs a number"],
  ["min(1)", "needs a list"],
  ["floor(none)", "needs a number"],
  ["map('a', x => x)", "needs a list"],
])("%s fails", (text, message) => {
  const source = `[0, ${text}]`;
  const error = run(source).error!;
  expect([sliceOf(source, error), error.message]).toEqual([text, expect.stringContaining(message)]);
});

test.each([
  ["map(many, a => map(many, b => 1))", "after 100000 elements"],
  ["reduce(many, 'x', (s, x) => s + s)", "too"],
  ["reduce(many, [], (s, x) => [s, s])", "too large"],
  ["reduce(concat(many, many), [], (s, x) => [s])", "too large"],
])("%s is stopped", (text, message) => expect(run(text).error?.message).toContain(message));
