import fc from "fast-check";
import { expect, test } from "vitest";
import { Database, Revision } from "./database";
import { query } from "./query";
import { inSegments } from "./segments";

type Sheet = Database<Readonly<Record<string, number>>>;

const sheetOf = (cells: Record<string, number>, earlier?: Sheet): Sheet =>
  new Database(new Revision(cells, earlier?.revision));

const cell = query((sheet: Sheet, name: string) => sheet.revision.inputs[name]);
const isEven = query((sheet: Sheet, name: string) => (cell(sheet, name) ?? 0) % 2 === 0);
const report = query((sheet: Sheet) => ({ even: isEven(sheet, "a") }));

test("a result lasts as long as its arguments", () => {
  const [one, other] = [{}, {}];
  const boxed = query((key: object | string) => ({ key }));
  const paired = query((first: object, second: object | string) => ({ first, second }));
  expect([one, "text"].map(boxed)).toEqual([{ key: one }, { key: "text" }]);
  expect(boxed(one)).toBe(boxed(one));
  expect(boxed("text")).toBe(boxed("text"));
  expect(boxed(one)).not.toBe(boxed(other));
  expect(paired(one, other)).toBe(paired(one, other));
  expect(paired(one, other)).not.toBe(paired(one, "text"));
});

test("a result is reused until the value of a dependency changes", () => {
  const first = sheetOf({ a: 2, b: 1 });
  const before = report(first);
  const second = sheetOf({ a: 4, b: 7 }, first);
  expect(report(second)).toBe(before);
  expect(report(sheetOf({ a: 5 }, second))).toEqual({ even: false });
});

test("finding nothing is a dependency too", () => {
  const first = sheetOf({});
  expect([report(first), report(sheetOf({ a: 1 }, first))]).toEqual([{ even: true }, { even: false }]);
});

test("a result that holds its database fails at once, unless that is pinned", () => {
  const held = query((sheet: Sheet) => () => cell(sheet, "a"));
  const pinned = query((sheet: Sheet) => cell.bind(undefined, sheet.pinned(), "a"));
  const first = sheetOf({ a: 1 });
  expect(held(first)).toThrow("pinned()");
  expect([pinned(first)(), pinned(sheetOf({ a: 2 }, first))()]).toEqual([1, 2]);
});

test("a query that caught an error sees the edit that mends it", () => {
  const positive = query((sheet: Sheet) => {
    if (!cell(sheet, "a")) throw new Error("zero");
    return "positive";
  });
  const described = query((sheet: Sheet) => {
    try {
      return positive(sheet);
    } catch {
      return "zero";
    }
  });
  let sheet: Sheet | undefined;
  expect([0, 1, 0].map((a) => described((sheet = sheetOf({ a }, sheet))))).toEqual(["zero", "positive", "zero"]);
});

const MEMBERS = Array.from({ length: 30 }, (_, index) => ({ name: "abc"[index % 3], index }));
const listedIn = (cells: Record<string, number>) => MEMBERS.filter(({ index }) => index % 5 !== cells.a);
const listed = inSegments((sheet: Sheet) => listedIn({ a: cell(sheet, "a") }));
const boxes = listed(({ name, index }, sheet) => [{ index, even: isEven(sheet, name) }]);

test("the work on a list is reused for the segments that an edit leaves alone", () => {
  const first = sheetOf({});
  const named = inSegments((sheet: Sheet) => MEMBERS.slice(cell(sheet, "a")))((member) => [{ member }]);
  const [before, after] = [named(first), named(sheetOf({ a: 1 }, first))];
  expect(after).toEqual(before.slice(1));
  expect(after.at(-1)).toBe(before.at(-1));
});

test("any tree of revisions, asked in any order, gives the right results, and one of each", () => {
  const holder = query((sheet: Sheet) => ({ report: report(sheet) }));
  const cells = fc.record({ a: fc.nat(4), b: fc.nat(2), c: fc.nat(2) });
  const step = fc.record({ cells, parent: fc.nat(), asked: fc.array(fc.nat(), { maxLength: 3 }) });
  const property = fc.property(fc.array(step, { maxLength: 20, size: "max" }), (steps) => {
    const sheets: Sheet[] = [];
    for (const { cells, parent, asked } of steps) {
      sheets.push(sheetOf(cells, sheets[parent % sheets.length]));
      for (const sheet of asked.map((index) => sheets[index % sheets.length])) {
        const { inputs } = sheet.revision;
        expect(boxes(sheet)).toEqual(
          listedIn(inputs).map(({ name, index }) => ({ index, even: inputs[name] % 2 === 0 })),
        );
        expect(holder(sheet).report).toBe(report(sheet));
      }
    }
  });
  fc.assert(property, { seed: 1 });
});
