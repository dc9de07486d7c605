import { afterEach, expect, test, vi } from "vitest";
import { IncrementalTree } from "../syntax/tree/incremental-tree";
import { TreePool } from "./tree-pool";

afterEach(() => vi.restoreAllMocks());

test("an edited text gets the tree of its last version, and the pool stays small", () => {
  const update = vi.spyOn(IncrementalTree.prototype, "update");
  const pool = new TreePool("bash");
  const [loop, branch] = ["while first; do second; done", "if a; then b; else c; fi"];
  pool.parse(loop);
  pool.parse(branch);
  expect(pool.parse(loop.replace("second", "a | b")).rootNode.descendantsOfType("pipeline")).toHaveLength(1);
  const [ofLoop, ofBranch, ofEdit] = update.mock.contexts;
  expect(ofEdit).toBe(ofLoop);
  expect(ofBranch).not.toBe(ofLoop);

  for (const letter of "abcdefghijklmnopqrstuvwxyz") pool.parse(letter.repeat(10));
  expect(new Set(update.mock.contexts).size).toBe(8);
});
