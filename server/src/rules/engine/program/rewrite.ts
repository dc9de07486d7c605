import type { Passage } from "../../../model/passages";
import type { Read } from "../../../model/reads";
import { encodeFor } from "../../../syntax/string-encoder";
import { replace } from "../../../text/edits";
import { type Remedy, suggestion } from "../../../text/remedy";
import type { Span } from "../../../text/span";

/** A passage or a body. */
export type Rewritable = Pick<Passage, "text" | "property">;

export interface Rewrite extends Span {
  readonly text: string;
}

/** A suggestion that changes parts of a decoded text. None if its string form cannot spell them, or a `use` wrote them. */
export function rewrite(
  { text, property }: Rewritable,
  title: string,
  changes: string,
  parts: readonly Rewrite[],
): Remedy[] {
  const value = property?.value;
  // The text of an included file is not in the string that names it.
  const literal = value?.kind === "string" && value.site.anchor === text.anchor ? value : undefined;
  const edits = parts.flatMap((part) => {
    const encoded = literal ? encodeFor(literal, part.text) : part.text;
    return encoded !== undefined && text.isEditable(part) ? replace(text.site(part), encoded) : [];
  });
  return edits.length > 0 && edits.length === parts.length ? [suggestion(title, changes, edits)] : [];
}

export const put = ({ start, end }: Span, text: string): Rewrite => ({ start, end, text });

export const wrap = ({ start, end }: Span, before: string, after: string): Rewrite[] => [
  { start, end: start, text: before },
  { start: end, end, text: after },
];

/** Drops the first and last character of a span. */
export const unquote = ({ start, end }: Span): Rewrite[] => [
  { start, end: start + 1, text: "" },
  { start: end - 1, end, text: "" },
];

/** Each `\"` becomes `'`. */
export const singleQuotesFor = (text: string): Rewrite[] =>
  [...text.matchAll(/\\"/g)].map(({ index }) => ({ start: index, end: index + 2, text: "'" }));

/** Drops the parts of a read's path from this index on, which is not the first. */
export function dropParts({ pathSegments }: Read, from: number): Rewrite[] {
  const [kept, last] = [pathSegments[from - 1], pathSegments.at(-1)];
  return kept && last ? [{ start: kept.end, end: last.end, text: "" }] : [];
}

/** Makes a read of `input.x`, or of a bare `x`, a read of another path. */
export function readInstead(read: Read, path: string): Remedy[] {
  const start = read.reference?.segments[0]?.start ?? read.start;
  const end = read.pathSegments[0]?.end ?? read.end;
  return rewrite(read.passage, `Read ${path}`, `The value comes from ${path}.`, [{ start, end, text: path }]);
}
