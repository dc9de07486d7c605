import type { TreeCursor } from "web-tree-sitter";
import { withParser } from "../../syntax/tree/grammars";
import type { Span } from "../../text/span";

/** A node of tree-sitter-python's tree, copied out of wasm. */
export interface Node extends Span {
  readonly type: string;
  readonly field: string | null;
  /** The named children, without comments. */
  readonly children: Node[];
  /** The keywords and the punctuation among its children. */
  readonly tokens: string[];
}

const SKIPPED = new Set(["comment", "line_continuation"]);

/** Undefined if the text does not parse. */
export function pythonTree(text: string): Node | undefined {
  const tree = withParser("python", (parser) => parser.parse(text));
  const cursor = tree && !tree.rootNode.hasError ? tree.walk() : undefined;
  try {
    return cursor && copied(cursor);
  } finally {
    cursor?.delete();
    tree?.delete();
  }
}

function copied(cursor: TreeCursor): Node {
  const { nodeType: type, currentFieldName: field, startIndex: start, endIndex: end } = cursor;
  const node: Node = { type, field, start, end, children: [], tokens: [] };
  if (type === "identifier" || type === "string_content" || !cursor.gotoFirstChild()) return node;
  do {
    if (!cursor.nodeIsNamed) node.tokens.push(cursor.nodeType);
    else {
      const child = copied(cursor);
      if (!SKIPPED.has(child.type)) node.children.push(child);
    }
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

export const fieldOf = (node: Node, name: string): Node | undefined =>
  node.children.find(({ field }) => field === name);

export const fieldsOf = (node: Node, name: string): Node[] => node.children.filter(({ field }) => field === name);
