import fc from "fast-check";
import { expect, test } from "vitest";
import type { GraphState } from "../../src/panels/messages";
import { emphasisOf } from "./emphasis";
import { figuresOf } from "./figures";
import { type Box, layOut } from "./layout";

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test("no two nodes overlap and every edge has a route, with cycles, self-loops and parallel edges", () => {
  const end = fc.nat(5);
  const edge = fc.record({ from: end, to: end, width: fc.constantFrom(0, 80), height: fc.constant(18) });
  const nodes = Array.from({ length: 6 }, () => ({ width: 100, height: 42 }));
  const property = fc.property(fc.array(edge, { maxLength: 14 }), end, (edges, entry) => {
    const layout = layOut({ nodes, edges, entry });
    expect(layout.nodes.filter((a) => layout.nodes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
    for (const { points } of layout.edges) {
      expect(points.length).toBeGreaterThan(1);
      expect(points.every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("the entry is on top, though a loop leads back to it", () => {
  const size = { width: 50, height: 20 };
  const edges = [
    { from: 0, to: 1, ...size },
    { from: 1, to: 0, ...size },
  ];
  const [other, entry] = layOut({ nodes: [size, size], edges, entry: 1 }).nodes;
  expect(entry!.y).toBeLessThan(other!.y);
});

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
