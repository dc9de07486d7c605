import { query } from "../incremental/query";
import { type GroupParameter, type Reference, templateOf } from "../syntax/strings/template";
import { MappedText } from "../text/mapped-text";
import { lastAtMost } from "../text/search";
import type { Span } from "../text/span";

export type CodeLanguage = "shell" | "python" | "javascript";

/** A stretch of a program that is written over before the program is parsed. */
export interface Gap extends Span {
  /** What fills it. Absent for an expansion made by the shell that starts an inner program. */
  readonly template?: Reference | GroupParameter;
  /** The text that fills it, where that is always the same. */
  readonly constant?: string;
}

/** The text of a program, and its gaps in order. */
export interface Code {
  readonly text: MappedText;
  readonly gaps: readonly Gap[];
}

/** A body, or a program inside one. */
export type Source = MappedText | Code;

const codeOfBody = query((text: MappedText): Code => {
  const gaps = templateOf(text).flatMap((part): Gap[] => {
    const { start, end } = part;
    if (part.kind === "reference" || part.kind === "parameter") return [{ start, end, template: part }];
    return part.kind === "literal-braces" ? [{ start, end, constant: "{{" }] : [];
  });
  return { text, gaps };
});

export const codeOf = (source: Source): Code => (source instanceof MappedText ? codeOfBody(source) : source);

/** Overwrites spans, given in order, with one character, so that offsets stay as they are. */
export function masked(text: string, spans: readonly Span[], filler: string): string {
  let result = "";
  for (const { start, end } of spans) result += text.slice(result.length, start) + filler.repeat(end - start);
  return result + text.slice(result.length);
}

/** The span that holds an offset, among spans that are in order and do not overlap. */
export function spanAt<Item extends Span>(spans: readonly Item[], offset: number): Item | undefined {
  const span = spans[lastAtMost(spans, offset, ({ start }) => start)];
  return span && offset < span.end ? span : undefined;
}
