import { expect, test } from "vitest";
import { bot, builder, REPORT_TESTS, tool } from "../rules/facade/examples";
import { MAIN, snapshotOf } from "../testing/bots";
import { graphOf } from "./graph";
import { graphMermaid, graphText } from "./graph-formats";

function graphFrom(text: string) {
  const snapshot = snapshotOf(text);
  const point = (offset: number) => ({ line: 1, column: offset });
  return graphOf(snapshot, snapshot.unitOf(MAIN)!, ({ path, start, end }) => ({
    path,
    range: { start: point(start), end: point(end) },
  }));
}

const RETRY = bot(
  [builder(), tool("tests", REPORT_TESTS, "passed: bool")],
  "build -> tests",
  "tests -> done when passed",
  "tests -> build as again(3)",
  "tests -> done else",
);

test("gives each edge its labels, grade and findings, and picks out the weakest path", () => {
  const graph = graphFrom(RETRY);
  expect(graph.edges.map(({ condition, loop, grade }) => [condition, loop, grade])).toEqual([
    [undefined, undefined, "Open"],
    ["passed", undefined, "Enforced"],
    [undefined, "again(3)", "Checked"],
    ["else", undefined, "Checked"],
  ]);
  expect(graph.edges[3]?.findings.map(({ code }) => code)).toContain("facade/exhausted-to-done");
  const path = { grade: "Checked", weakestPath: ["build", "tests", "done"], weakestEdges: [0, 3] };
  expect(graph).toMatchObject({ ...path, complete: true, writers: [{ name: "build", ...path }] });
});

test("the text ends with the grade and the way to raise it", () => {
  expect(graphText(graphFrom(RETRY)).split("\n\n").at(-1)).toBe(`Workflow main: Checked
  Weakest path: build -> tests -> done
  tests checks the work, but when again is spent, work that fails goes on.
  How bad work lands: build edits; go test fails in tests; again is spent, and tests goes on; the run ends as a success.
  To raise it: Send the run to fail when again is spent.
`);
});

test("a bot with no writer has no grade, and an undeclared node is drawn as such", () => {
  const graph = graphFrom(bot([tool("a", "ls .")], "a -> __proto__ -> done"));
  expect(graph.nodes.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    "a tool",
    "__proto__ undeclared",
    "done done",
  ]);
  expect(graphText(graph)).toMatch(/no grade[^]*half typed or missing/);
});

test("a name or a condition stays text in each format", () => {
  const graph = graphFrom(bot([tool("end", "ls .")], 'end -> done when `x == "<b>|\x1b[2J" # %%`'));
  expect(graphMermaid(graph)).toBe(`flowchart TD
  n0["end"]
  n1(["done"])
  n0 -->|"when x #61;#61; #34;#60;b#62;#124;#92;x1b#91;2J#34; #35; #37;#37;"| n1
  linkStyle 0 stroke:#888
`);
  expect(graphText(graph)).toContain(String.raw`<b>|\x1b[2J`);
});
