import fc from "fast-check";
import { expect, test } from "vitest";
import { IncrementalTree } from "./incremental-tree";

const LINES = ["echo a\n", "x=1\r\n", "echo '😀'\n", "if a; then b; fi\n", "\n"];

test("an edited tree equals a fresh one", () => {
  const script = fc.array(fc.constantFrom(...LINES)).map((lines) => lines.join(""));
  const property = fc.property(fc.array(script, { maxLength: 4 }), (versions) => {
    const edited = new IncrementalTree("bash");
    for (const text of versions) {
      const fresh = new IncrementalTree("bash");
      const shape = (tree) => tree.rootNode.children.map((node) => [node.type, node.startIndex, node.endPosition]);
      expect(shape(edited.update(text))).toEqual(shape(fresh.update(text)));
      fresh.dispose();
    }
    edited.dispose();
  });
  fc.assert(property, { seed: 1 });
});
