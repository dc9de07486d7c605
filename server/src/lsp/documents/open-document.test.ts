import fc from "fast-check";
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { applyEdits } from "../../text/edits";
import { OpenDocument } from "./open-document";

const textOf = (...parts) => fc.array(fc.constantFrom(...parts), { maxLength: 12 }).map((chosen) => chosen.join(""));
const position = fc.record({ line: fc.nat(4), character: fc.nat(8) });
const inLine = fc
  .tuple(fc.nat(2), fc.nat(5), fc.nat(3), fc.constantFrom("", "x", "yz", "😀"))
  .map(([line, character, length, text]) => ({
    range: { start: { line, character }, end: { line, character: character + length } },
    text,
  }));
const anyText = textOf("a", "bc", "\n", "\r\n");
const change = fc.oneof(
  { arbitrary: inLine, weight: 6 },
  { arbitrary: fc.record({ range: fc.record({ start: position, end: position }), text: anyText }), weight: 1 },
  { arbitrary: fc.record({ text: anyText }), weight: 1 },
);

test("after any changes, it has the text and the positions of a document made anew", () => {
  let retyped = 0;
  const property = fc.property(textOf("a", "bc", "\n", "\r\n"), fc.array(change), position, (text, changes, at) => {
    const ours = new OpenDocument({ uri: "u", languageId: "bot", version: 0, text });
    let plain = TextDocument.create("u", "bot", 0, text);
    for (const one of changes) {
      const before = ours.draft;
      ours.update([one], 1);
      const [from, to] = one.range
        ? [one.range.start, one.range.end].map((end) => plain.offsetAt(end)).sort((a, b) => a - b)
        : [0, Infinity];
      const whole = plain.getText().slice(0, from) + one.text + plain.getText().slice(to);
      plain = TextDocument.create("u", "bot", 0, whole);
      const { draft } = ours;
      if (draft.retyped) retyped++;
      const offsets = Array.from({ length: whole.length + 2 }, (_, offset) => offset);
      expect([draft.text, ours.offsetAt(at)]).toEqual([whole, plain.offsetAt(at)]);
      expect(offsets.map((offset) => ours.positionAt(offset))).toEqual(
        offsets.map((offset) => plain.positionAt(offset)),
      );
      for (const length of [0, 1, 4, 99]) {
        expect(offsets.map((start) => draft.slice(start, start + length))).toEqual(
          offsets.map((start) => whole.slice(start, start + length)),
        );
      }
      expect([applyEdits(before.text, [draft.editFrom(before)]), draft.equals(before)]).toEqual([
        whole,
        whole === before.text,
      ]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) });
  expect(retyped).toBeGreaterThan(200);
});
