import { expect, onTestFinished, test, vi } from "vitest";
import { Refresher } from "./refresher";

test("a burst is one run, and what is asked during a run waits for its end", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const ends: (() => void)[] = [];
  const refresher = new Refresher(() => new Promise((resolve) => ends.push(resolve)));
  async function runsAfter(step: () => void) {
    step();
    await vi.runAllTimersAsync();
    return ends.length;
  }
  const burst = () => [1, 2, 3].forEach(() => refresher.request());

  expect(await runsAfter(burst)).toBe(1);
  expect(await runsAfter(burst)).toBe(1);
  expect(await runsAfter(ends[0]!)).toBe(2);
  expect(await runsAfter(ends[1]!)).toBe(2);
});
