import { query } from "../incremental/query";
import type { MappedText } from "../text/mapped-text";
import type { Span } from "../text/span";
import { NEGATION } from "./heuristics/words";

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
export const isNegative = ({ text }: PromptLine): boolean => NEGATION.test(text);

/** Some line holds the words, with no negation before them in its sentence. */
export const tells = query((prompt: MappedText, order: RegExp): boolean =>
  promptLinesOf(prompt).some(({ text }) => {
    const found = order.exec(text);
    const lead = found && text.slice(0, found.index + found[0].length);
    return lead !== null && !NEGATION.test(lead.split(/\.\s/).at(-1) ?? "");
  }),
);
