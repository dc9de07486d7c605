import { query } from "../../incremental/query";
import { type BracedForm, bracedFormsOf } from "../../syntax/strings/braced-forms";
import { type Reference, referencesOf } from "../../syntax/strings/template";
import { isEscaped } from "../../text/escape";
import type { MappedText } from "../../text/mapped-text";
import { lastAtMost } from "../../text/search";
import type { Span } from "../../text/span";
import { spanAt } from "../code";
import { type Shell, shellOf } from "./shell";
import {
  ancestorsOf,
  type Assignment,
  type Command,
  type Heredoc,
  isQuoted,
  type Quoted,
  type ShellNode,
  type Word,
} from "./tree";

/** Where some text stands for the shell. `$( … )` starts afresh: nothing outside it counts. */
export interface Context {
  readonly inComment: boolean;
  /** The nearest enclosing quotes. */
  readonly quotes?: Quoted;
  /** Those quotes hold nothing else. */
  readonly hugged: boolean;
  /** The heredoc in whose body it stands. */
  readonly heredoc?: Heredoc;
  /** A backslash protects its first character. */
  readonly afterBackslash: boolean;
  /** The shell would expand a `$` here. */
  readonly expands: boolean;
  /** The innermost node that holds its first character. Absent in a comment. */
  readonly node?: ShellNode;
  readonly word?: Word;
  /** The assignment of which that word is the value, or an element. */
  readonly assignment?: Assignment;
  /** The simple command that has the word, be it in an assignment, a redirection or a heredoc. */
  readonly command?: Command;
}

export interface ShellReference extends Context {
  readonly reference: Reference;
}

export interface ShellForm extends Context {
  readonly form: BracedForm;
}

/** Heredoc bodies put nodes out of order. The sort is stable, so a parent stays before its first child. */
const nodesByStart = query((shell: Shell) => shell.nodes.toSorted((a, b) => a.start - b.start));

function nodeAt(shell: Shell, offset: number): ShellNode | undefined {
  const nodes = nodesByStart(shell);
  let node = nodes[lastAtMost(nodes, offset, ({ start }) => start)];
  while (node && !(node.start <= offset && offset < node.end)) node = node.parent;
  return node;
}

/** Undefined where the text could not be read. */
export function contextAt(shell: Shell, span: Span): Context | undefined {
  if (spanAt(shell.unknown, span.start)) return undefined;
  if (spanAt(shell.comments, span.start)) {
    return { inComment: true, hugged: false, afterBackslash: false, expands: false };
  }
  const node = nodeAt(shell, span.start);
  const chain = node ? [node, ...ancestorsOf(node)] : [];
  const boundary = chain.findIndex(({ kind }) => kind === "list");
  const holders = chain.slice(0, boundary);
  if (holders.length === 0) return undefined;

  const quotes = holders.find(isQuoted);
  const heredoc = holders.find((holder) => holder.kind === "heredoc");
  const verbatim = quotes?.kind === "single-quoted" || heredoc?.quoted === true;
  const afterBackslash = !verbatim && isEscaped(shell.text.text, span.start);
  return {
    inComment: false,
    quotes,
    hugged: quotes?.parts[0]?.start === span.start && quotes.end === span.end + 1,
    heredoc,
    afterBackslash,
    expands: !verbatim && !afterBackslash,
    node,
    word: holders.find((holder) => holder.kind === "word"),
    assignment: holders.find((holder) => holder.kind === "assignment"),
    command: holders.find((holder) => holder.kind === "command"),
  };
}

/** The references of a shell body, less those in an unknown region. */
export const shellReferencesOf = query((text: MappedText): readonly ShellReference[] =>
  referencesOf(text).flatMap((reference) => {
    const context = contextAt(shellOf(text), reference);
    return context ? [{ ...context, reference }] : [];
  }),
);

/** The braced forms of a shell body, less those in an unknown region. */
export const shellFormsOf = query((text: MappedText): readonly ShellForm[] =>
  bracedFormsOf(text).flatMap((form) => {
    const context = contextAt(shellOf(text), form);
    return context ? [{ ...context, form }] : [];
  }),
);
