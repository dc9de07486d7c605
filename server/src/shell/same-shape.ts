import { parse, type SyntaxNode } from "unbash";
import { query } from "../incremental/query";
import type { Span } from "../text/span";
import { SpanSet } from "../text/span-set";
import { nestsTooDeep } from "./parse";
import { childrenOf, isBackquoted, spanOf } from "./tree";
import { builtInVerdict } from "./verdict";

export interface EditedText {
  readonly text: string;
  /** What the fix replaced (in the old text) or wrote (in the new one). Empty where it only inserted or deleted. */
  readonly edited: readonly Span[];
}

/** A tree reduced to what must not change. */
interface Shape {
  readonly label: string;
  /** The source of a word. */
  readonly text?: string;
  /** A word that an edit touches. */
  readonly edited?: boolean;
  readonly children: readonly Shape[];
}

/**
 * Whether the new text parses to the old tree, outside the words that were edited and what was
 * inserted. An edited word must stay one word, and an edit inside `$( )` is held to the same rule there.
 */
export function sameShape(before: EditedText, after: EditedText): boolean {
  if (nestsTooDeep(before.text) || nestsTooDeep(after.text)) return false;
  if (!builtInVerdict(after.text, "bash").parses) return false;
  return same(shapeOf(parse(before.text), before), shapeOf(parse(after.text), after));
}

const editsIn = query(({ edited }: EditedText) => new SpanSet(edited));

function same(a: Shape, b: Shape): boolean {
  if (a.label !== b.label || a.children.length !== b.children.length) return false;
  if (a.text !== b.text && !a.edited && !b.edited) return false;
  return a.children.every((child, index) => same(child, b.children[index] as Shape));
}

function shapeOf(node: SyntaxNode, source: EditedText): Shape {
  const span = spanOf(node);
  const label = labelOf(node);
  if (isWordLike(node)) {
    const edited = editsIn(source).touches(span);
    const children = scriptsIn(node, source).map((script) => shapeOf(script, source));
    return { label, text: source.text.slice(span.start, span.end), edited, children };
  }
  const kept = childrenOf(node).filter((child) => !isInserted(child, source));
  return { label, children: kept.map((child) => shapeOf(child, source)) };
}

const isWritten = (node: SyntaxNode, source: EditedText): boolean => editsIn(source).around(spanOf(node)) !== undefined;

/** A statement that an edit wrote, or an argument or a redirection that one wrote after a blank of its own. */
function isInserted(node: SyntaxNode, source: EditedText): boolean {
  const edit = editsIn(source).around(spanOf(node));
  return edit !== undefined && (node.type === "Statement" || source.text[edit.start] === " ");
}

const isWordLike = ({ type }: SyntaxNode): boolean =>
  type === "Word" || type === "HereDocBody" || type === "HereDocDelimiter" || /^Arithmetic(?!For)/.test(type);

/** The substitutions of a word that were there before the edit. */
function scriptsIn(word: SyntaxNode, source: EditedText): SyntaxNode[] {
  const scripts: SyntaxNode[] = [];
  const pending = [word];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "Script") scripts.push(node);
    else if (isBackquoted(node) && node.script?.source !== undefined) continue;
    else if (!isWritten(node, source)) for (const child of childrenOf(node)) pending.push(child);
  }
  return scripts;
}

function labelOf(node: SyntaxNode): string {
  const detail = (...values: unknown[]) => `${node.type} ${values.join(" ")}`;
  if ("operators" in node) return detail(...node.operators);
  if ("operator" in node) return detail(node.operator);
  switch (node.type) {
    case "Statement":
      return detail(node.background);
    case "Assignment":
      return detail(node.name, node.append);
    case "While":
      return detail(node.kind);
    case "CaseItem":
      return detail(node.terminator);
    case "FileDescriptor":
      return detail(node.value);
    default:
      return node.type;
  }
}
