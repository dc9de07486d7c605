import type { Passage } from "../../../model/passages";
import type { Read } from "../../../model/reads";
import type { Unit } from "../../../model/unit";
import { encodeFor } from "../../../syntax/string-encoder";
import { replace, type TextEdit } from "../../../text/edits";
import { type Remedy, suggestion } from "../../../text/remedy";
import type { Span } from "../../../text/span";
import { cut, putAt } from "../../edits/body";

/** A passage or a body. */
export type Rewritable = Pick<Passage, "text" | "property">;

/** A suggestion that changes parts of a decoded text. None if its string form cannot spell them, or a `use` wrote them. */
export function rewrite(
  { text, property }: Rewritable,
  title: string,
  changes: string,
  parts: readonly TextEdit[],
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

export const wrap = ({ start, end }: Span, before: string, after: string): TextEdit[] => [
  putAt(start, before),
  putAt(end, after),
];

/** Drops the first and last character of a span. */
export const unquote = ({ start, end }: Span): TextEdit[] => [cut(start, start + 1), cut(end - 1, end)];

/** Each `\"` becomes `'`. */
export const singleQuotesFor = (text: string): TextEdit[] =>
  [...text.matchAll(/\\"/g)].map(({ index }) => ({ start: index, end: index + 2, text: "'" }));

/** Drops the parts of a read's path from this index on, which is not the first. */
export function dropParts({ pathSegments }: Read, from: number): TextEdit[] {
  const [kept, last] = [pathSegments[from - 1], pathSegments.at(-1)];
  return kept && last ? [cut(kept.end, last.end)] : [];
}

/** Makes a read of `input.x`, or of a bare `x`, a read of the var of that name, if there is one. */
export function readVarInstead(unit: Unit, read: Read): Remedy[] {
  const [name = ""] = read.path;
  if (!unit.vars.has(name)) return [];
  const path = `vars.${name}`;
  const start = read.reference?.segments[0]?.start ?? read.start;
  const end = read.pathSegments[0]?.end ?? read.end;
  return rewrite(read.passage, `Read ${path}`, `The value comes from ${path}.`, [{ start, end, text: path }]);
}
