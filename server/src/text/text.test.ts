import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits, difference, editedSpans } from "./edits";
import { markdownBlock, markdownCode, markdownText, visibleLine } from "./escape";
import { lineEdits } from "./line-edits";
import { LineIndex } from "./line-index";
import { MappedText, MappedTextBuilder } from "./mapped-text";
import { sourceOf } from "./site";
import { sliceOf } from "./span";
import { nearest } from "./words";

const texts = fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r\n", "😀", "😁"), maxLength: 30 });

test("a difference and line edits each turn one text into the other, splitting no character", () => {
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      const edit = difference(before, after);
      expect(applyEdits(before, [edit])).toBe(after);
      expect(edit.text.isWellFormed()).toBe(true);
      expect(applyEdits(before, lineEdits(before, after))).toBe(after);
    }),
    { seed: 1 },
  );
});

test("line edits leave the lines between changes alone", () => {
  expect(lineEdits("a\nb\nc\n", "A\nb\nC\n")).toEqual([
    { start: 0, end: 2, text: "A\n" },
    { start: 4, end: 6, text: "C\n" },
  ]);
});

test("edited spans hold what the edits wrote", () => {
  const edits = [
    { start: 4, end: 5, text: "" },
    { start: 0, end: 1, text: "xyz" },
    { start: 6, end: 6, text: "!" },
  ];
  const after = applyEdits("abcdef", edits);
  expect(editedSpans(edits).map((span) => sliceOf(after, span))).toEqual(["xyz", "", "!"]);
});

test("edits that overlap are refused", () => {
  const edit = { start: 0, end: 2, text: "" };
  expect(() => applyEdits("abc", [edit, { ...edit, start: 1 }])).toThrow("overlap");
});

test("a line's end leaves out its CRLF", () => {
  const lines = new LineIndex("ab\r\n😀c");
  expect([lines.lineText(0), lines.positionAt(6), lines.offsetAt({ line: 0, character: 9 })]).toEqual([
    "ab",
    { line: 1, character: 2 },
    2,
  ]);
});

test("maps compose, and a replacement stands for all that it replaced", () => {
  const first = new MappedTextBuilder(MappedText.detached("a\\nb {{x}} c"))
    .copy(0, 1)
    .replace(1, 3, "\n")
    .copy(3, 12)
    .build();
  const second = new MappedTextBuilder(first).copy(0, 4).replace(4, 9, "value").copy(9, 11).build();
  expect(second.text).toBe("a\nb value c");
  expect(sourceOf(second.site({ start: 1, end: 3 }))).toBe("\\nb");
  expect(sourceOf(second.site({ start: 5, end: 6 }))).toBe("{{x}}");
  expect([second.isEditable({ start: 4, end: 9 }), second.isEditable({ start: 5, end: 9 })]).toEqual([true, false]);
});

test("a user's text stays text", () => {
  expect(visibleLine("a\x1b[31m\u202e\n")).toBe("a\\x1b[31m\\u202e\\n");
  expect(markdownText("[a](b) <i>")).toBe("\\[a\\]\\(b\\) \\<i\\>");
  expect(markdownCode("`a`")).toBe("`` `a` ``");
  expect(markdownBlock("```\n")).toBe("````\n```\n````");
});

test("the nearest name is one that a slip explains", () => {
  const names = ["command", "output", "id"];
  expect(["comand", "otuput", "Command", "banana", "x"].map((name) => nearest(name, names))).toEqual([
    "command",
    "output",
    "command",
    undefined,
    undefined,
  ]);
});
