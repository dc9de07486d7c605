import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { dryRun } from "../../testing/dry-run";
import { routeOf, valuesAt, walked } from "../../testing/workflow";

// The first release wrote these files, and gave these results. Never write them anew.

const stored = (name: string) =>
  readFileSync(new URL(`../../../../test-fixtures/format-1/${name}`, import.meta.url), "utf8");

const BOT = stored("main.bot");
const LOOPING = "review mend review mend review mend fail";

test("the one input of a values file is that of whichever node is run", () => {
  const values = stored("mend.values.yaml");
  expect(["review", "mend"].map((node) => dryRun(BOT, { node, values }).bodies[0]?.rendered)).toEqual([
    "./review.sh '1.10' '9007199254740993' 'it'\\''s\ndone'",
    "./mend.sh 'it'\\''s\ndone' 'too long' '2' 8080",
  ]);
  expect(valuesAt(walked(BOT, { values }), "review")).toMatchObject([{ input: { text: "it's\ndone" } }]);
});

test("fixtures hold on both passes", () => {
  expect(walked(BOT, { fixtures: stored("fixtures.yaml") }).paths.map(routeOf)).toEqual([LOOPING, LOOPING]);
});

test.each([
  ["searched.fixtures.json", "review audit done"],
  ["pinned.fixtures.json", LOOPING],
])("the saved path %s is replayed, with all that it holds", (name, route) => {
  const { paths, clean } = walked(BOT, { fixtures: stored(name) });
  expect([paths.map(routeOf), clean]).toEqual([[route], true]);
  expect(JSON.parse(paths[0]?.fixtures ?? "")).toEqual(JSON.parse(stored(name)));
});
