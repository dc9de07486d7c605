import { expect, test, vi } from "vitest";
import { memo, memoOfPair } from "./memo";

test("each function is called once for each key, also if it gives nothing, and the key shows no trace", () => {
  const nothing = vi.fn(() => undefined);
  const [first, second] = [memo(nothing), memo(({ name }) => [name])];
  const key = { name: "a" };
  expect([first(key), first(key), second(key), second({ name: "b" })]).toEqual([undefined, undefined, ["a"], ["b"]]);
  expect(second(key)).toBe(second(key));
  expect([nothing.mock.calls.length, Reflect.ownKeys(key)]).toEqual([1, ["name"]]);
});

test("a result for a pair belongs to both", () => {
  const paired = memoOfPair((first, second) => [first, second]);
  const [a, b] = [{ name: "a" }, { name: "b" }];
  expect([paired(a, b), paired(a, a), paired(b, a)]).toEqual([
    [a, b],
    [a, a],
    [b, a],
  ]);
  expect(paired(a, b)).toBe(paired(a, b));
});
