import { expect, test } from "vitest";
import { MAIN, snapshotOf, withWorkflow } from "../testing/bots";
import { routeOf, walked } from "../testing/workflow";

const tool = (line = "") => `tool t:\n  command: "echo a"\n${line}`;
const compute = (call: string) => `schema s:\n  n: int\n\ncompute c:\n  output: s\n  expr:\n    n: "${call}"\n`;
const errorsIn = (text: string) =>
  snapshotOf(withWorkflow(text))
    .diagnostics(MAIN)
    .filter(({ severity }) => severity === "error");

test.each([
  ["E012", tool("  telemetry: true\n")],
  ["E012", tool("  telemetry:\n    sample: 5\n")],
  ["E001", `pipeline p:\n  stages: 3\n\n${tool()}`],
  ["E001", `observability:\n  level: high\n\n${tool()}`],
  ["E001", `extends "base.bot"\n\n${tool()}`],
  ["C040", compute("fibonacci(3)")],
  ["E040", `dsl: 3\n\n${tool()}`],
])("%s says that the file may be newer, and offers no edit: %j", (code, text) => {
  const found = errorsIn(text).map((error) => [error.code, error.message, error.remedies()]);
  expect(found).toEqual([[code, expect.stringMatching(/follows iterion as of \w+ \d+, .* newer/), []]]);
});

test.each([
  tool("  descripton: x\n"),
  `${tool()}\nworkflow w:\n  entry: t\n  max_cost_usd: 5\n  t -> done\n`,
  `tol u:\n  command: "echo"\n\n${tool()}`,
  `some stray words\n\n${tool()}`,
  tool('description: "x"\n'),
  compute("lenght('a')"),
  `dsl: 0\n\n${tool()}`,
])("a slip is not called newer: %j", (text) => {
  expect(errorsIn(text).map(({ message }) => message.includes("newer"))).toEqual([false]);
});

test("a dry run goes on without an unknown property, but not with a misspelt one", () => {
  const { paths, caveat } = walked(withWorkflow(tool("  telemetry: true\n")));
  expect([routeOf(paths[0]), caveat]).toEqual(["t done", expect.stringMatching(/^The walk ignored telemetry, /)]);
  expect(() => walked(withWorkflow(tool("  descripton: x\n")))).toThrow("E012");
});
