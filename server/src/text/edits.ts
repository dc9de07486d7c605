import { endOf, type Site, startOf } from "./site";
import type { Span } from "./span";

/** A change to source text. Write line ends as LF: they become the file's own when the edit is resolved. */
export interface Edit {
  readonly at: Site;
  readonly text: string;
}

/** An edit resolved against one version of a file. */
export interface TextEdit extends Span {
  readonly text: string;
}

/** Resolved edits by path. */
export type FileEdits = ReadonlyMap<string, readonly TextEdit[]>;

export const replace = (at: Site, text: string): Edit => ({ at, text });

export const remove = (at: Site): Edit => ({ at, text: "" });

export const insertBefore = (site: Site, text: string): Edit => ({ at: startOf(site), text });

export const insertAfter = (site: Site, text: string): Edit => ({ at: endOf(site), text });

const inOrder = (edits: readonly TextEdit[]) => edits.toSorted((a, b) => a.start - b.start || a.end - b.end);

/** Applies edits that do not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let done = 0;
  for (const edit of inOrder(edits)) {
    if (edit.start < done) throw new Error(`Edits overlap at offset ${edit.start}.`);
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Where the text of each edit lies once all are applied. */
export function editedSpans(edits: readonly TextEdit[]): Span[] {
  let shift = 0;
  return inOrder(edits).map(({ start, end, text }) => {
    const span = { start: start + shift, end: start + shift + text.length };
    shift += text.length - (end - start);
    return span;
  });
}

const isLowSurrogate = (unit: number) => unit >= 0xdc00 && unit <= 0xdfff;

/** The length of the longest common run, by bisection: comparing slices is far quicker than a loop over characters. */
function commonLength(limit: number, equal: (from: number, to: number) => boolean): number {
  let low = 0;
  let high = limit;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (equal(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The one edit that turns `before` into `after`, as small as it can be without splitting a surrogate pair. */
export function difference(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let prefix = commonLength(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  if (prefix > 0 && (isLowSurrogate(before.charCodeAt(prefix)) || isLowSurrogate(after.charCodeAt(prefix)))) prefix--;
  const tail = (text: string, from: number, to: number) => text.slice(text.length - to, text.length - from);
  let suffix = commonLength(shorter - prefix, (from, to) => tail(before, from, to) === tail(after, from, to));
  if (suffix > 0 && isLowSurrogate(before.charCodeAt(before.length - suffix))) suffix--;
  return { start: prefix, end: before.length - suffix, text: after.slice(prefix, after.length - suffix) };
}
