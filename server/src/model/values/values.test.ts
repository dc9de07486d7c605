import { expect, test } from "vitest";
import { conform, convertText } from "./convert";
import { json, plain } from "./format";
import { parseJson, toJsonData } from "./json-data";
import { drill } from "./value";

test.each([
  [999999, "999999", "999999"],
  [1000000, "1e+06", "1000000"],
  [-20260625, "-2.0260625e+07", "-20260625"],
  [0.0001, "0.0001", "0.0001"],
  [0.00001, "1e-05", "0.00001"],
  [1e-7, "1e-07", "1e-7"],
  [1e21, "1e+21", "1e+21"],
  [1e100, "1e+100", "1e+100"],
  [-0, "-0", "-0"],
  [9223372036854775807n, "9223372036854775807", "9223372036854775807"],
])("%s prints as %s, and as %s in JSON", (value, printed, written) => {
  expect([plain(value), json(value)]).toEqual([printed, written]);
});

test("keys go in byte order, and HTML characters are escaped", () => {
  const value = parseJson('{"😀":1,"～":[null,"<&>\\u2028"],"a":{},"Z":true,"2":0,"10":0}')!;
  expect(json(value)).toBe('{"10":0,"2":0,"Z":true,"a":{},"～":[null,"\\u003c\\u0026\\u003e\\u2028"],"😀":1}');
  expect(plain(value)).toBe("map[10:0 2:0 Z:true a:map[] ～:[<nil> <&>\u2028] 😀:1]");
});

test("any key is an ordinary key", () => {
  const value = parseJson('{"__proto__":{"a":1},"k":1,"k":2}')!;
  expect([drill(value, ["__proto__", "a"]), drill(value, ["constructor"]), drill(value, ["k"])]).toEqual([
    1,
    undefined,
    2,
  ]);
  expect(JSON.stringify(toJsonData(value))).toBe('{"__proto__":{"a":1},"k":2}');
});

test("what the engine cannot read is not JSON", () => {
  const texts = ["", "1 2", "{a:1}", "1e999", "[".repeat(50_000) + "]".repeat(50_000)];
  expect(texts.map(parseJson)).toEqual(texts.map(() => undefined));
  expect(parseJson('"\\ud800😀"')).toBe("\ufffd😀");
});

test.each([
  [" +007 ", "int", 7n],
  ["1.0", "int", undefined],
  ["9223372036854775808", "int", undefined],
  ["1e3", "float", 1000],
  ["", "float", undefined],
  [" YES", "bool", true],
  ["", "bool", false],
  ["on", "bool", undefined],
  ["a, ,b", "string[]", ["a", "", "b"]],
  ['[1, "a"]', "string[]", [1, "a"]],
  ["null", "json", null],
  ["{", "json", "{"],
])("%j as %s is %s", (text, type, value) => expect(convertText(text, type)).toEqual(value));

test("a schema converts numbers and refuses the rest", () => {
  expect([conform(2, "int"), conform(2n, "float"), conform(null, "bool")]).toEqual([2n, 2, null]);
  expect([conform(2.5, "int"), conform(1n, "string"), conform([1], "string[]")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
