import type { Node } from "web-tree-sitter";
import type { Span } from "../../text/span";
import { withCursor } from "./grammars";
import type { WasmCursor } from "./wasm-cursor";

/** A node of grammars/bot, copied out of wasm memory once, with offsets in its anchor. Comments are left out. */
export interface ParseNode extends Span {
  readonly type: string;
  readonly children: readonly ParseNode[];
}

/** A tree, which may be that of a text with parts left out. */
export interface ParsedText {
  readonly root: Node;
  /** Turns an index in the tree into an offset in the text. */
  readonly offsetOf: (index: number) => number;
}

export const asParsed = (root: Node): ParsedText => ({ root, offsetOf: (index) => index });

/** The text to hand to the parser, whose generated lexer takes NUL for the end. Offsets stay as they are. */
export const parsable = (text: string): string => text.replace(/\0/g, "\x01");

const NO_CHILDREN: readonly ParseNode[] = [];

/** Nodes whose parts, if they have any, the reader does not need. */
const LEAVES = new Set(["name", "number", "text", "prompt_text", "unexpected", "quoted_string", "raw_string", "ERROR"]);

/** Tokens whose type is their text. */
const PUNCTUATION = new Set([":", ",", "->", "=", "-", "[", "]", "{", "}", "(", ")"]);

/** `offsetOf` gives offsets in the node's anchor. */
export const copyNode = (node: Node, offsetOf: ParsedText["offsetOf"], withBody = true): ParseNode =>
  withCursor(node, (cursor) => copyAt(cursor, cursor.firstType, offsetOf(node.startIndex), offsetOf, withBody));

/** Each call on the cursor crosses into wasm, so it is asked nothing that is already known. */
function copyAt(
  cursor: WasmCursor,
  type: string,
  start: number,
  offsetOf: ParsedText["offsetOf"],
  withBody: boolean,
): ParseNode {
  if (PUNCTUATION.has(type)) return { type, start, end: start + type.length, children: NO_CHILDREN };
  if (LEAVES.has(type) || !cursor.gotoFirstChild()) {
    return { type, start, end: offsetOf(cursor.endIndex), children: NO_CHILDREN };
  }
  const children: ParseNode[] = [];
  let end = start;
  do {
    const childType = cursor.nodeType;
    if (childType === "comment" || (childType === "body" && !withBody)) continue;
    const childStart = children.length === 0 && type !== "body" ? start : offsetOf(cursor.startIndex);
    const child = copyAt(cursor, childType, childStart, offsetOf, true);
    children.push(child);
    end = child.end;
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return { type, start, end, children };
}

const isBody = ({ type }: ParseNode) => type === "body";

export const bodyOf = (node: ParseNode): ParseNode | undefined => node.children.find(isBody);
