import { expect, test } from "vitest";
import { TreePool } from "./tree-pool";

const shapeOf = (pool: TreePool, text: string) => pool.parse(text).rootNode.toString();

test("each text gets its own tree, whether it is an edit of an earlier one or pushes one out", () => {
  const [loop, branch] = ["while first; do second; done", "if a; then b; else c; fi"];
  const others = [..."abcdefghijkl"].map((letter) => `${letter.repeat(10)} && ${letter}`);
  const texts = [loop, branch, loop.replace("second", "a | b"), branch.replace("else c; ", ""), ...others, loop];
  const pool = new TreePool("bash");
  expect(texts.map((text) => shapeOf(pool, text))).toEqual(texts.map((text) => shapeOf(new TreePool("bash"), text)));
});
