/** A range of UTF-16 offsets in some text. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Like `overlaps`, but a cursor at either end counts. */
export const touches = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end;

export const sliceOf = (text: string, span: Span): string => text.slice(span.start, span.end);
