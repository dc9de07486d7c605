import { expect, test } from "vitest";
import { EVERY_FORM } from "../testing/syntax";
import { sameProgram } from "./same-program";
import { readSource } from "./source-reader";

const survives = (from: string, to: string) => {
  expect(EVERY_FORM).toContain(from);
  return sameProgram(readSource("/a.bot", EVERY_FORM), readSource("/a.bot", EVERY_FORM.replace(from, to)));
};

test.each([
  ["test -> done", "test->done"],
  ['"child.bot"', "`child.bot`"],
  [" [github.com]", "\n      - github.com"],
  [" # how", ""],
])("%j may become %j", (from, to) => expect(survives(from, to)).toBe(true));

test.each([
  ["not ok", "ok"],
  [" else", ""],
  ["-> done when", "-> done as l(1) when"],
  ["      true\n\n", "      true\n"],
  ["  limit: int = 3\n", ""],
  ["[github.com]", "[github.com, a]"],
  ["int = 3", 'int = "3"'],
  ["lib/a", "lib/b"],
  ["dsl: 2", "dsl: 1"],
  ["# how", "%"],
])("%j may not become %j", (from, to) => expect(survives(from, to)).toBe(false));
