import { Edit, type Point, type Tree } from "web-tree-sitter";
import { difference } from "../../text/edits";
import { type GrammarName, parse } from "./grammars";

/** The tree of a text that keeps changing. Each update edits the old tree by the difference between the texts. */
export class IncrementalTree {
  private current: { text: string; tree: Tree } | undefined;

  constructor(private readonly grammar: GrammarName) {}

  /** The result is valid until the next `update` or `dispose`. After a throw, the next update starts afresh. */
  update(text: string): Tree {
    const old = this.current;
    if (old?.text === text) return old.tree;
    this.current = undefined;
    try {
      old?.tree.edit(editBetween(old.text, text));
      const tree = parse(this.grammar, text, old?.tree);
      this.current = { text, tree };
      return tree;
    } finally {
      old?.tree.delete();
    }
  }

  /** Trees live in wasm memory, which no garbage collector frees. */
  dispose(): void {
    this.current?.tree.delete();
    this.current = undefined;
  }
}

function editBetween(before: string, after: string): Edit {
  const { start, end, text } = difference(before, after);
  const startPosition = advance({ row: 0, column: 0 }, before, 0, start);
  return new Edit({
    startIndex: start,
    oldEndIndex: end,
    newEndIndex: start + text.length,
    startPosition,
    oldEndPosition: advance(startPosition, before, start, end),
    newEndPosition: advance(startPosition, after, start, start + text.length),
  });
}

function advance(point: Point, text: string, from: number, to: number): Point {
  let { row } = point;
  let lineStart = from - point.column;
  for (let at = text.indexOf("\n", from); at >= 0 && at < to; at = text.indexOf("\n", at + 1)) {
    row++;
    lineStart = at + 1;
  }
  return { row, column: to - lineStart };
}
