import { markdownBlock } from "../../text/escape";
import type { Span } from "../../text/span";

export type TermKind =
  | "keyword"
  | "property"
  | "value"
  | "type"
  | "node"
  | "prompt"
  | "field"
  | "variable"
  | "namespace"
  | "function"
  | "file"
  | "folder"
  | "snippet";

/** Something that can be written at a place. Completion lists them, and a hover explains the one that is there. */
export interface Term {
  readonly name: string;
  readonly kind: TermKind;
  /** A few words, such as its type. */
  readonly detail?: string;
  /** In Markdown. */
  explain(): string;
  /** What completion writes, in the syntax of a snippet, if that is more than the name. */
  readonly snippet?: string;
  /** There is more to choose right after it. */
  readonly continues?: boolean;
  /** Absent for most. `never` is for a word that has a meaning here but is of no use to write. */
  readonly offer?: "first" | "last" | "never";
}

/** The terms that fit a place, and the text there that one of them would replace. */
export interface Vocabulary {
  readonly span: Span;
  readonly terms: readonly Term[];
}

export const paragraphs = (...parts: readonly (string | false | undefined)[]): string =>
  parts.filter(Boolean).join("\n\n");

export const botCode = (text: string): string => markdownBlock(text, "bot");

/** A word of the language, with its syntax and our own description of it. */
export const keyword = (name: string, syntax: string, description: string | undefined): Term => ({
  name,
  kind: "keyword",
  explain: () => paragraphs(botCode(syntax), description),
});

export const unoffered = (term: Term): Term => ({ ...term, offer: "never" });

/** Of terms with one name, the first. */
export function distinct(terms: readonly Term[]): Term[] {
  const seen = new Set<string>();
  return terms.filter(({ name }) => !seen.has(name) && seen.add(name));
}

/** Text that a snippet writes as it is. */
export const literally = (text: string): string => text.replace(/[$\\]/g, "\\$&");
