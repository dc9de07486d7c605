import type { Node, TreeCursor } from "web-tree-sitter";
import type { Span } from "../text/span";

/** A node of grammars/bot, copied out of wasm memory once, with offsets in its anchor. Comments are left out. */
export interface ParseNode extends Span {
  readonly type: string;
  readonly children: readonly ParseNode[];
}

const NO_CHILDREN: readonly ParseNode[] = [];

/** Each call on a cursor crosses into wasm, so it is not asked to enter a token or a simple string. */
const LEAF = /^(?:name|number|text|prompt_text|unexpected|quoted_string|raw_string|ERROR|\W+)$/;

/** `origin` is where the anchor starts in the file. Children that start at or after `stop` are left out. */
export function copyNode(node: Node, origin: number, stop = Infinity): ParseNode {
  const cursor = node.walk();
  try {
    return copyAt(cursor, node.type, origin, stop);
  } finally {
    cursor.delete();
  }
}

function copyAt(cursor: TreeCursor, type: string, origin: number, stop: number): ParseNode {
  const start = cursor.startIndex - origin;
  const end = Math.min(cursor.endIndex, stop) - origin;
  if (LEAF.test(type) || !cursor.gotoFirstChild()) return { type, start, end, children: NO_CHILDREN };
  const children: ParseNode[] = [];
  do {
    if (stop !== Infinity && cursor.startIndex >= stop) break;
    const childType = cursor.nodeType;
    if (childType !== "comment") children.push(copyAt(cursor, childType, origin, Infinity));
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return { type, start, end, children };
}

export const bodyOf = (node: ParseNode): ParseNode | undefined => node.children.find(({ type }) => type === "body");
