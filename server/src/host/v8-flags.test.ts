import { setImmediate } from "node:timers/promises";
import { cachedDataVersionTag } from "node:v8";
import { expect, test } from "vitest";
import { collectGarbage } from "./v8-flags";

test("garbage is collected on request, and saved bytecode still fits afterwards", async () => {
  const tag = cachedDataVersionTag();
  const garbage = new WeakRef({});
  await setImmediate();
  collectGarbage();
  expect([garbage.deref(), cachedDataVersionTag()]).toEqual([undefined, tag]);
});
