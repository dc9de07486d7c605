import type { Passage } from "../../../../model/passages";
import type { Read } from "../../../../model/reads";
import type { Unit } from "../../../../model/unit";
import type { StringLiteral } from "../../../../syntax/ast";
import type { TextEdit } from "../../../../text/edits";
import type { Remedy } from "../../../../text/remedy";
import type { Span } from "../../../../text/span";
import { bodySuggestion, cut, putAt } from "../../../edits/body";

/** The string that holds a text. A named prompt or an included file has none, and takes new text as it is. */
function literalOf({ text, property }: Pick<Passage, "text" | "property">): StringLiteral {
  const value = property?.value;
  if (value?.kind === "string" && value.site.anchor === text.anchor) return value;
  return { kind: "string", form: "file", escapes: false, indent: 0, value: text, site: text.origin };
}

/** A suggestion that changes parts of a passage or a body. None if there are no parts, or the file cannot take them. */
export function rewrite(
  source: Pick<Passage, "text" | "property" | "node">,
  title: string,
  changes: string,
  parts: readonly TextEdit[],
): Remedy[] {
  return parts.length > 0 ? bodySuggestion({ ...source, literal: literalOf(source) }, title, changes, parts) : [];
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
