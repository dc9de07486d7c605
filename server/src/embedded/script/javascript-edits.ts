import { type AnyNode, type Options, parse, type Program } from "acorn";
import { difference, type TextEdit } from "../../text/edits";
import { lastAtMost } from "../../text/search";
import { sliceOf, type Span } from "../../text/span";
import { collector } from "./javascript-tokens";
import type { Token, Tokens } from "./tokens";

// acorn has no incremental mode. So where a text is an edit away from one that parsed, only the top-level statements
// around the edit are parsed. If those parse and declare what they did, the whole text parses.

export const USUAL_READING: Partial<Options> = { sourceType: "script", allowAwaitOutsideFunction: true };

const TEXTS_KEPT = 8;
/** A shorter text is as quickly parsed. */
const SHORTEST_KEPT = 400;
const LONGEST_KEPT = 200_000;

interface Statement extends Span {
  /** All that it declares outside functions, which is what it could clash with others over. */
  readonly declared: string;
}

interface Parsed extends Tokens {
  readonly text: string;
  readonly statements: readonly Statement[];
  readonly isStrict: boolean;
}

/** The latest first. */
const kept: Parsed[] = [];

function keep(parsed: Parsed, replaced?: Parsed): void {
  if (replaced) kept.splice(kept.indexOf(replaced), 1);
  if (kept.unshift(parsed) > TEXTS_KEPT) kept.pop();
}

export function keepForEdits(text: string, found: Tokens, { body }: Program): void {
  if (text.length < SHORTEST_KEPT || text.length > LONGEST_KEPT) return;
  const isStrict = body.some((node) => "directive" in node && node.directive === "use strict");
  keep({ ...found, text, isStrict, statements: body.map((node) => statementOf(text, node, 0)) });
}

/** The tokens of a text that is sure to parse, if a kept one shows that. */
export function readByEdit(text: string): Tokens | undefined {
  for (const old of kept) {
    const edit = difference(old.text, text);
    const parsed = Math.max(edit.end - edit.start, edit.text.length) < text.length / 4 && patched(old, text, edit);
    if (!parsed) continue;
    keep(parsed, old);
    return { tokens: parsed.tokens, comments: parsed.comments };
  }
  return undefined;
}

function declaredBy(text: string, node: AnyNode, depth: number): string {
  if (node.type === "VariableDeclaration") {
    return `${depth} ${node.kind} ${node.declarations.map(({ id }) => sliceOf(text, id)).join()};`;
  }
  if (node.type.endsWith("Declaration")) return `${depth} ${text.slice(node.start, (node as { id: Span }).id.end)};`;
  if (node.type === "ExpressionStatement" || !/Statement$|^SwitchCase$|^CatchClause$/.test(node.type)) return "";
  const parts = Object.values(node).flat() as unknown[];
  return parts.map((part) => (part instanceof Object ? declaredBy(text, part as AnyNode, depth + 1) : "")).join("");
}

const statementOf = (text: string, node: AnyNode, shift: number): Statement => ({
  start: node.start + shift,
  end: node.end + shift,
  declared: declaredBy(text, node, 0),
});

const startOf = ({ start }: Span) => start;
const allDeclaredBy = (statements: readonly Statement[]) => statements.map(({ declared }) => declared).join("");

/** Where a statement ends depends on the first token of the next, so that token must lie before the edit. */
function firstToParse({ statements, tokens }: Parsed, edit: Span): number {
  for (let index = lastAtMost(statements, edit.start, startOf); index >= 0; index--) {
    const token = tokens[lastAtMost(tokens, (statements[index] as Statement).start, startOf)];
    // A string could become a directive.
    if (token?.kind === "name" && token.end < edit.start) return index;
  }
  return -1;
}

function patched(old: Parsed, text: string, edit: TextEdit): Parsed | undefined {
  const first = firstToParse(old, edit);
  const next = lastAtMost(old.statements, edit.end, startOf) + 1;
  const [from, sentinel] = [old.statements[first], old.statements[next]];
  if (!from) return undefined;
  const growth = text.length - old.text.length;
  const oldEnd = sentinel?.end ?? old.text.length;
  const lead = old.isStrict ? '"use strict";' : ";";
  const near = lead + text.slice(from.start, oldEnd + growth);
  const shift = from.start - lead.length;

  const { found, options } = collector(near);
  let statements: Statement[];
  try {
    const nodes = parse(near, { ...options, ...USUAL_READING }).body.slice(1);
    statements = nodes.map((node) => statementOf(near, node, shift));
  } catch {
    return undefined;
  }
  const last = statements.at(-1);
  if (sentinel && (last?.start !== sentinel.start + growth || last.end !== sentinel.end + growth)) return undefined;
  if (allDeclaredBy(statements) !== allDeclaredBy(old.statements.slice(first, next + 1))) return undefined;

  const spliced = <Item extends Span>(all: readonly Item[], middle: readonly Item[], move: Mover<Item>) =>
    all.slice(0, lastAtMost(all, from.start - 1, startOf) + 1).concat(
      middle,
      all.slice(lastAtMost(all, oldEnd - 1, startOf) + 1).map((item) => move(item, growth)),
    );
  const tokens = found.tokens.filter(({ start }) => start >= lead.length).map((token) => movedToken(token, shift));
  const comments = found.comments.map((comment) => movedSpan(comment, shift));
  return {
    text,
    isStrict: old.isStrict,
    tokens: spliced(old.tokens, tokens, movedToken),
    comments: spliced(old.comments, comments, movedSpan),
    statements: spliced(old.statements, statements, (one, by) => ({ ...movedSpan(one, by), declared: one.declared })),
  };
}

type Mover<Item> = (item: Item, by: number) => Item;

const movedSpan: Mover<Span> = ({ start, end }, by) => ({ start: start + by, end: end + by });

const movedToken: Mover<Token> = (token, by) => {
  if (by === 0) return token;
  const { text } = token;
  const start = token.start + by;
  const end = token.end + by;
  if (token.kind !== "string") return { kind: token.kind, start, end, text };
  return { kind: "string", start, end, text, content: movedSpan(token.content, by), quote: token.quote, prefix: "" };
};
