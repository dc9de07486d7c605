import type { EdgeEnds, PathReport, WorkflowFinding } from "../../../server/src/dry-run/workflow/report";
import { groupBy } from "../../../server/src/text/collections";
import type { GraphState, WorkflowRun } from "../../src/panels/messages";
import type { Figure } from "./figures";
import { faultsOn } from "./findings";
import { weakestPathIn } from "../../src/panels/witnesses";

/** What the drawing picks out: a weakest path, or one path of a dry run. Edges are indexes in the graph. */
export interface Emphasis {
  readonly kind: "weakest" | "run";
  /** With the indexes of each one's visits, in a dry run. */
  readonly nodes: ReadonlyMap<string, readonly number[]>;
  readonly edges: ReadonlySet<number>;
  /** The node to bring into view. */
  readonly focus?: string;
  readonly deaths?: ReadonlyMap<string, string>;
  /** What the path meets at each node, the worst first. */
  readonly faults?: ReadonlyMap<string, readonly WorkflowFinding[]>;
  /** With the reason. */
  readonly unreachedNodes?: ReadonlyMap<string, string>;
  readonly unreachedEdges?: ReadonlyMap<number | undefined, string>;
}

/** Names that outlast an edit elsewhere: the two ends, and which of the edges between them it is. */
export function edgeIdsOf(edges: readonly EdgeEnds[]): string[] {
  const seen = new Map<string, number>();
  return edges.map(({ from, to }) => {
    const ends = JSON.stringify([from, to]);
    seen.set(ends, (seen.get(ends) ?? 0) + 1);
    return ends + seen.get(ends);
  });
}

/** Undefined if it is not picked out. */
export const visitsOf = ({ nodes, edges }: Emphasis, { node, edge }: Figure): readonly number[] | undefined =>
  edge === undefined || edges.has(edge) ? nodes.get(node.name) : undefined;

const hasDied = ({ end }: PathReport): boolean => end === "death" || end === "timed_out";

function runEmphasis({ graph, path: chosen = 0 }: GraphState, run: WorkflowRun, path: PathReport): Emphasis {
  const present = new Map(edgeIdsOf(graph.edges).map((id, index) => [id, index]));
  const indexNow = edgeIdsOf(run.edges).map((id) => present.get(id));
  const nodes = new Map<string, number[]>(path.visits.map(({ node }) => [node, []]));
  for (const [index, { node }] of path.visits.entries()) nodes.get(node)?.push(index);
  const deaths = new Map(path.dead_branches?.map(({ node, error }) => [node, error]));
  if (hasDied(path)) deaths.set(path.end_node, path.outcome);
  const met = faultsOn(run.report, chosen).filter(({ on_paths }) => on_paths);
  // A finding in a child is marked on its subbot.
  const faults = groupBy(met, ({ node }) => node.replace(/\/.*/, ""));
  const { search } = run.report;
  return {
    kind: "run",
    nodes,
    edges: new Set(path.edges.flatMap((edge) => indexNow[edge] ?? [])),
    focus: [...deaths.keys()].at(-1) ?? [...faults.keys()][0] ?? path.end_node,
    deaths,
    faults,
    unreachedNodes: new Map(search?.unreached_nodes.map(({ node, why }) => [node, why])),
    unreachedEdges: new Map(search?.unreached_edges.map(({ edge, why }) => [indexNow[edge], why])),
  };
}

export function emphasisOf(state: GraphState): Emphasis {
  const path = state.run?.report.paths[state.path ?? 0];
  if (state.run && path) return runEmphasis(state, state.run, path);
  // A bot that does not compile was not walked.
  const { weakestPath = [], weakestEdges } = state.run ? {} : weakestPathIn(state.graph, state.writer);
  const nodes = new Map(weakestPath.map((name) => [name, []]));
  return { kind: "weakest", nodes, edges: new Set(weakestEdges), focus: weakestPath[0] ?? state.graph.entry };
}
