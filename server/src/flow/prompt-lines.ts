import { query } from "../incremental/query";
import type { MappedText } from "../text/mapped-text";
import type { Span } from "../text/span";

export interface PromptLine extends Span {
  readonly text: string;
}

/** A line that ends in `\` takes in the next. Blank lines are left out, as only some files keep them. */
export const promptLinesOf = query((prompt: MappedText): readonly PromptLine[] =>
  [...prompt.text.matchAll(/[^\n]+(?:(?<=\\)\n[^\n]+)*/g)]
    .filter(([text]) => text.trim() !== "")
    .map(({ 0: text, index }) => ({ text, start: index, end: index + text.length })),
);

/** It tells the model what not to do. */
export const isNegative = ({ text }: PromptLine): boolean => /\b(?:not|never|don['’]t)\b/i.test(text);

const COMMIT_ORDER = /\bgit\s+commit\b|\bcommit\s+(?:it|each|every|your)\b/i;

export const tellsToCommit = query(
  (prompt: MappedText): boolean =>
    COMMIT_ORDER.test(prompt.text) &&
    promptLinesOf(prompt).some((line) => COMMIT_ORDER.test(line.text) && !isNegative(line)),
);
