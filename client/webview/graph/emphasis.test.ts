import { expect, test } from "vitest";
import type { GraphState } from "../../src/panels/messages";
import { emphasisOf } from "./emphasis";

const graph = { edges: [{ from: "a", to: "b" }], writers: [], weakestPath: ["a", "b"], weakestEdges: [0] };
const emphasisIn = (report: object, path: number) =>
  emphasisOf({ graph, path, run: { edges: graph.edges, report } } as unknown as GraphState);

test("a finding marks its node, or its subbot, on each path that meets it", () => {
  const path = { end: "finished", end_node: "done", edges: [0], visits: [{ node: "a" }, { node: "b" }] };
  const findings = [
    { kind: "unresolved_ref", node: "a", on_paths: [0, 1] },
    { kind: "shell_syntax", node: "b/build", on_paths: [1] },
    { kind: "env_read", node: "b", on_paths: [0, 1, 2] },
  ];
  const marked = (chosen: number) => [...emphasisIn({ paths: [path, path, path], findings }, chosen).faults!.keys()];
  expect([0, 1, 2].map(marked)).toEqual([["a"], ["a", "b"], []]);
});

test("no path is picked out when nothing was walked", () => {
  expect(emphasisIn({ paths: [] }, 0)).toMatchObject({ nodes: new Map(), edges: new Set() });
});
