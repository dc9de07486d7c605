import { DEFAULT_IFS } from "./inherited";
import type { Machine } from "./machine";
import { escapePattern, isGlob } from "./patterns";
import { isKnown, isSolid, UNKNOWN, type WordList } from "./values";
import { valueOf } from "./variables";

/**
 * A stretch of an expanded word.
 * - `quoted` is taken as it is, `literal` may be a pattern, and `expanded` is also split.
 * - `break` parts two items of `"$@"`, `none` is a `"$@"` without items, and `more` is its unknown rest.
 */
export interface Segment {
  readonly kind: "quoted" | "literal" | "expanded" | "break" | "none" | "more";
  readonly text: string;
}

export interface Field {
  readonly text: string;
  /** It may be any number of words. */
  readonly variadic: boolean;
  /** It stands for the names of the files that `text` matches. */
  readonly glob: boolean;
}

export const ifsOf = (m: Machine): string => valueOf(m, "IFS") ?? DEFAULT_IFS;

/** As far as words can be counted. */
export function listOf(fields: readonly Field[]): WordList {
  const stop = fields.findIndex(({ variadic, glob }) => variadic || glob);
  return { items: (stop < 0 ? fields : fields.slice(0, stop)).map(({ text }) => text), open: stop >= 0 };
}

export const textOf = (segments: readonly Segment[]): string => segments.map(({ text }) => text).join("");

export const patternOf = (segments: readonly Segment[]): string =>
  segments.map(({ kind, text }) => (kind === "quoted" ? escapePattern(text) : text)).join("");

/** Field splitting, and the test for a glob. */
export function fieldsOf(m: Machine, segments: readonly Segment[]): Field[] {
  const fields: Field[] = [];
  let current: Segment[] = [];
  let variadic = false;
  /** Blanks have just ended a field, so a separator that follows belongs to them. */
  let afterBlank = false;

  const finish = () => {
    if (current.length > 0) fields.push(fieldOf(m, current, variadic));
    [current, variadic, afterBlank] = [[], false, false];
  };
  const add = (segment: Segment, many = false) => {
    current.push(segment);
    variadic ||= many;
    afterBlank = false;
  };
  const split = (text: string, ifs: string) => {
    let start = 0;
    for (let at = 0; at <= text.length; at++) {
      const separator = text[at];
      if (separator !== undefined && !ifs.includes(separator)) continue;
      const piece = text.slice(start, at);
      if (piece !== "") add({ kind: "literal", text: piece }, maySplit(piece, ifs));
      start = at + 1;
      if (separator === undefined) return;
      const blank = DEFAULT_IFS.includes(separator);
      if (blank && current.length === 0) continue;
      if (!blank && !afterBlank) add({ kind: "quoted", text: "" });
      finish();
      afterBlank = blank;
    }
  };

  for (const [index, segment] of segments.entries()) {
    if (segment.kind === "break") {
      // The unknown rest may be empty, and then what follows it joins the last known item.
      if (segments[index + 1]?.kind !== "more" || index + 2 === segments.length) finish();
    } else if (segment.kind === "more") {
      add({ kind: "quoted", text: segment.text }, true);
    } else if (segment.kind === "expanded" && segment.text !== "") {
      const ifs = ifsOf(m);
      m.budget.scan(segment.text.length * (1 + ifs.length / 16));
      if (isKnown(ifs)) split(segment.text, ifs);
      else add({ kind: "literal", text: UNKNOWN }, true);
    } else if (segment.kind === "quoted" || segment.text !== "") add(segment);
  }
  finish();
  m.budget.words(fields.length);
  return fields;
}

function maySplit(text: string, ifs: string): boolean {
  const onlyBlanks = /^[ \t\n]*$/.test(ifs);
  return (text.match(/[\u0100-\uffff]/g) ?? []).some((standIn) => !onlyBlanks || !isSolid(standIn));
}

function fieldOf(m: Machine, segments: readonly Segment[], variadic: boolean): Field {
  const text = textOf(segments);
  const mayGlob = segments.some((segment) => segment.kind === "literal" && /[*?[(]/.test(segment.text));
  const glob = mayGlob && m.state.option("noglob") !== true && isGlob(m, patternOf(segments));
  if (glob && m.state.option("failglob") !== false) m.mayFail();
  return glob && !isKnown(text) ? { text: UNKNOWN, variadic: true, glob: false } : { text, variadic, glob };
}
