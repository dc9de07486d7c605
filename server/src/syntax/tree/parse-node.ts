import type { Node, TreeCursor } from "web-tree-sitter";
import type { Span } from "../../text/span";
import { withCursor } from "./grammars";

/** A node of grammars/bot, copied out of wasm memory once, with offsets in its anchor. Comments are left out. */
export interface ParseNode extends Span {
  readonly type: string;
  readonly children: readonly ParseNode[];
}

/** The text to hand to the parser, whose generated lexer takes NUL for the end. Offsets stay as they are. */
export const parsable = (text: string): string => text.replace(/\0/g, "\x01");

const NO_CHILDREN: readonly ParseNode[] = [];

/** Nodes whose parts, if they have any, the reader does not need. */
const LEAVES = new Set(["name", "number", "text", "prompt_text", "unexpected", "quoted_string", "raw_string", "ERROR"]);

/** Tokens whose type is their text. */
const PUNCTUATION = new Set([":", ",", "->", "=", "-", "[", "]", "{", "}", "(", ")"]);

/** `origin` is where the node's anchor starts in its tree. */
export const copyNode = (node: Node, origin = 0, withBody = true): ParseNode =>
  withCursor(node, (cursor) => copyAt(cursor, node.type, node.startIndex - origin, origin, withBody));

/** Each call on the cursor crosses into wasm, so it is asked nothing that is already known. */
function copyAt(cursor: TreeCursor, type: string, start: number, origin: number, withBody: boolean): ParseNode {
  if (PUNCTUATION.has(type)) return { type, start, end: start + type.length, children: NO_CHILDREN };
  if (LEAVES.has(type) || !cursor.gotoFirstChild()) {
    return { type, start, end: cursor.endIndex - origin, children: NO_CHILDREN };
  }
  const children: ParseNode[] = [];
  let end = start;
  do {
    const childType = cursor.nodeType;
    if (childType === "comment" || (childType === "body" && !withBody)) continue;
    const childStart = children.length === 0 && type !== "body" ? start : cursor.startIndex - origin;
    const child = copyAt(cursor, childType, childStart, origin, true);
    children.push(child);
    end = child.end;
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return { type, start, end, children };
}

const isBody = ({ type }: ParseNode) => type === "body";

export const bodyOf = (node: ParseNode): ParseNode | undefined => node.children.find(isBody);
