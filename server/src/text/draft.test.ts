import fc from "fast-check";
import { expect, test } from "vitest";
import { Draft } from "./draft";
import { applyEdits } from "./edits";

const TEXT = "ab\ncd\nab\n";

const edits = fc
  .tuple(fc.uniqueArray(fc.nat(TEXT.length), { maxLength: 4 }), fc.constantFrom("", "a", "x\ny"), fc.nat(1))
  .map(([starts, text, length]) =>
    starts.map((start) => ({ start, end: Math.min(start + length, TEXT.length), text })),
  );

test("an edited draft has the edited text, and compares with any other as its text does", () => {
  const property = fc.property(edits, edits, fc.nat(12), fc.nat(12), (first, second, start, length) => {
    const draft = Draft.edited(TEXT, first);
    expect(draft.text).toBe(applyEdits(TEXT, first));
    expect(draft.slice(start, start + length)).toBe(draft.text.slice(start, start + length));
    for (const other of [new Draft(TEXT), Draft.edited(TEXT, second)]) {
      expect([draft.equals(other), other.equals(draft)]).toEqual(Array(2).fill(draft.text === other.text));
      expect(applyEdits(other.text, [draft.editFrom(other)])).toBe(draft.text);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
