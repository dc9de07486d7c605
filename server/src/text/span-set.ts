import { lastAtMost } from "./search";
import { type Span, touches } from "./span";

const rankOf = ({ start, end }: Span) => start + end;

/** Spans that do not overlap, kept in order so that those at a place are found quickly. */
export class SpanSet {
  private readonly spans: Span[];

  constructor(spans: readonly Span[] = []) {
    this.spans = spans.toSorted((a, b) => rankOf(a) - rankOf(b));
  }

  add(span: Span): void {
    this.spans.splice(lastAtMost(this.spans, rankOf(span), rankOf) + 1, 0, span);
  }

  touches(span: Span): boolean {
    const last = this.spans[lastAtMost(this.spans, span.end, ({ start }) => start)];
    return last !== undefined && touches(last, span);
  }

  /** The one that holds a span. Of two that meet at an empty span, the later. */
  around(span: Span): Span | undefined {
    const last = this.spans[lastAtMost(this.spans, span.start, ({ start }) => start)];
    return last && span.end <= last.end ? last : undefined;
  }
}
