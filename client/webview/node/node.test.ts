import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { CommandReport, HoleReport } from "../../../server/src/dry-run/report";
import { pairsOf } from "./command-pairs";
import { runsOf } from "./folds";
import { linesOf } from "./lines";
import { fieldTextOf, jsonOf } from "./value-forms";

const SEEDED = { seed: 1, numRuns: 200 };

describe("folding", () => {
  const folded = (length: number, ...notable: number[]) =>
    runsOf(Array.from({ length }, (_, row) => notable.includes(row))).flatMap((run) =>
      run.folded ? [[run.start, run.end]] : [],
    );

  test("leaves a short text whole", () => expect(folded(30)).toEqual([]));

  test("keeps the start, the end and what is near a hole", () => {
    expect(folded(400, 12, 200)).toEqual([
      [15, 198],
      [203, 398],
    ]);
  });

  test("loses no row, and shows few however many are notable", () => {
    const property = fc.property(fc.array(fc.boolean(), { maxLength: 400, size: "max" }), (notable) => {
      const runs = runsOf(notable);
      expect([...runs.map(({ start }) => start), notable.length]).toEqual([0, ...runs.map(({ end }) => end)]);
      expect(runs.reduce((sum, run) => sum + (run.folded ? 0 : run.end - run.start), 0)).toBeLessThan(130);
    });
    fc.assert(property, SEEDED);
  });
});

test("lines are cut at holes, also at one that is empty or spans lines", () => {
  const holes = [
    { offset: 2, text: "b\nc" },
    { offset: 6, text: "" },
  ] as HoleReport[];
  const shown = linesOf("a b\nc d\n", holes).map((pieces) =>
    pieces.map(({ text, hole }) => (hole ? `«${text}»` : text)),
  );
  expect(shown).toEqual([
    ["a ", "«b»"],
    ["«c»", " ", "«»", "d"],
  ]);
});

test("a command stands beside its counterpart, though one shell runs more", () => {
  const commands = (...list: [number, string][]) =>
    list.map(([offset, word]) => ({ offset, argv: [word] }) as Partial<CommandReport> as CommandReport);
  const pairs = pairsOf(commands([0, "1"], [0, "2"], [9, "end"]), commands([0, "{1,2}"], [9, "end"]));
  expect(pairs.map(({ bash, dash, differs }) => [bash?.argv[0], dash?.argv[0], differs])).toEqual([
    ["1", "{1,2}", true],
    ["2", undefined, true],
    ["end", "end", false],
  ]);
});

describe("a value's field", () => {
  test("gives back the value that it shows", () => {
    const values = fc
      .oneof(fc.jsonValue(), fc.string({ unit: "binary" }), fc.json())
      .map((value) => JSON.stringify(value));
    const property = fc.property(fc.constantFrom(undefined, "string", "json"), values, (type, json) => {
      expect(JSON.stringify(JSON.parse(jsonOf(fieldTextOf({ type, value: JSON.parse(json) }))!))).toBe(json);
    });
    fc.assert(property, SEEDED);
  });

  test("spells out what would be hidden", () => {
    expect(fieldTextOf({ type: "string", value: "a\u202e\r" }).text).toBe('"a\\u202e\\r"');
  });

  test("gives nothing while a list is half typed", () => {
    expect(jsonOf({ ...fieldTextOf({ type: "string[]", value: [] }), text: '["a' })).toBeUndefined();
  });
});
