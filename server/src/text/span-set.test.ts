import fc from "fast-check";
import { expect, test } from "vitest";
import { contains, touches } from "./span";
import { SpanSet } from "./span-set";

const small = fc.nat(4);

test("finds what a look at every span finds", () => {
  const property = fc.property(fc.array(fc.tuple(small, small)), fc.nat(30), small, (steps, start, length) => {
    let at = 0;
    const spans = steps.map(([gap, size]) => ({ start: (at += gap), end: (at += size) }));
    const set = new SpanSet(spans.slice(2).toReversed());
    for (const span of spans.slice(0, 2)) set.add(span);
    const asked = { start, end: start + length };
    expect(set.touches(asked)).toBe(spans.some((span) => touches(span, asked)));
    expect(set.around(asked) !== undefined).toBe(spans.some((span) => contains(span, asked)));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
