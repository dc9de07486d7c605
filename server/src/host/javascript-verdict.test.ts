import { expect, test } from "vitest";
import { scanValid } from "../embedded/script/javascript-scanner";
import { parsesInV8 } from "./javascript-verdict";

test.each([
  "if (a) /b/.test(c)",
  "let a\n/b/.test(c)",
  "a++ / b / c",
  "{} /b/.test(c)",
  "a.return / b / c",
  "a <!-- b",
  "f() = 1",
  "let\nfunction f() {}",
  "f() /* a */ += 1",
  "++a.b()",
  "for (f() of a);",
])("%j is left to acorn", (text) => expect([parsesInV8(text), scanValid(text)]).toEqual([true, undefined]));

test.each([
  "globalThis.wasRun = true",
  "} globalThis.wasRun = true; {",
  "}); globalThis.wasRun = true; (function () {",
])("%j is not run", (text) => {
  expect(parsesInV8(text) && scanValid(text) !== undefined).toBe(!text.startsWith("}"));
  expect(globalThis).not.toHaveProperty("wasRun");
});
