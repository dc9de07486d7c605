import { expect, test } from "vitest";
import type { GraphState } from "../../src/panels/messages";
import { emphasisOf } from "./emphasis";
import { figuresOf } from "./figures";

test("a stale path stays on its own edges when others are added or removed", () => {
  const edges = (...list: string[]) => list.map(([from, to]) => ({ from, to }));
  const path = {
    end: "death",
    end_node: "b",
    outcome: "No edge.",
    edges: [0, 2, 3],
    visits: [{ node: "a" }, { node: "b" }],
  };
  const state = {
    graph: { edges: edges("ab", "ab", "bc") },
    run: { edges: edges("za", "ab", "ab", "bc"), report: { paths: [path] } },
  } as unknown as GraphState;
  const emphasis = emphasisOf(state);
  expect([...emphasis.edges]).toEqual([1, 2]);
  expect(emphasis.deaths).toEqual(new Map([["b", "No edge."]]));
});

test("an ending that many edges lead to is drawn once for each", () => {
  const nodes = ["done", "fail"].map((name) => ({ name, kind: name }));
  const edges = ["done", ...Array<string>(5).fill("fail")].map((to) => ({ from: "a", to }));
  const figures = figuresOf({ nodes, edges } as unknown as GraphState["graph"]);
  expect(figures.map(({ node, edge }) => edge ?? node.name)).toEqual(["done", 1, 2, 3, 4, 5]);
});
