import type { Unit } from "../../model/unit";
import { getOrAdd } from "../../text/collections";
import { compareBytes } from "../../text/utf8";
import { failureText } from "./findings";
import type { ChildReport, DeadBranch, EdgeEnds, PassReport, WorkflowReport } from "./report";
import { type Trace, type Walk, withChildren } from "./trace";

// The part of the report that the engine's own dry run gives too.

export const unlessEmpty = <Item>(items: readonly Item[]): readonly Item[] | undefined =>
  items.length > 0 ? items : undefined;

const sorted = (names: Iterable<string>) => [...names].sort(compareBytes);

const byEnds = (a: EdgeEnds, b: EdgeEnds) => compareBytes(a.from, b.from) || compareBytes(a.to, b.to);

export function deadBranchesOf({ deadBranches }: Trace): readonly DeadBranch[] | undefined {
  const counted = new Map<string, DeadBranch>();
  for (const { branch, ending } of deadBranches) {
    const { node, code = "", detail: error } = ending;
    const key = `${branch} ${node} ${error}`;
    counted.set(key, { branch, node, code, error, crossings: (counted.get(key)?.crossings ?? 0) + 1 });
  }
  return unlessEmpty([...counted.values()]);
}

function passReport({ trace, ending }: Walk): PassReport {
  const { end } = ending;
  return {
    bias: trace.scenario.bias,
    status: end === "finished" ? "finished" : "failed",
    failure: end === "finished" ? undefined : failureText(ending),
    deliberate: end === "deliberate" || undefined,
    ceiling: end === "ceiling" || undefined,
    timed_out: end === "timed_out" || undefined,
    loops_cut_short: unlessEmpty(sorted(trace.loopsCutShort)),
    dead_branches: deadBranchesOf(trace),
    nodes: sorted(trace.visits.map(({ node }) => node)),
    edges: trace.edges.map(({ from, to }) => ({ from, to })).sort(byEnds),
  };
}

const childReports = ({ trace }: Walk): ChildReport[] =>
  [...trace.children].map(([node, { source, crossings, walk }]) => ({
    node: trace.program.prefix + node,
    source,
    crossings,
    ...passReport(walk),
  }));

export const visitedIn = (walks: readonly Walk[]): Set<string> =>
  new Set(walks.flatMap(({ trace }) => trace.visits.map(({ node }) => node)));

/** To the engine an edge is its two ends, so parallel edges count as one. */
function unvisitedIn(prefix: string, unit: Unit, walks: readonly Walk[]) {
  const keyOf = ({ from, to }: EdgeEnds) => `${from} ${to}`;
  const [visited, taken] = [visitedIn(walks), new Set(walks.flatMap(({ trace }) => trace.edges.map(keyOf)))];
  const edges = new Map(unit.edges.filter((edge) => !taken.has(keyOf(edge))).map((edge) => [keyOf(edge), edge]));
  return {
    nodes: sorted(unit.nodes.keys()).flatMap((node) => (visited.has(node) ? [] : prefix + node)),
    edges: [...edges.values()].map(({ from, to }) => ({ from: prefix + from, to: prefix + to })),
  };
}

type PassFields = "passes" | "children" | "shaped" | "pinned" | "unvisited_nodes" | "unvisited_edges";

export function passReports(passes: readonly Walk[]): Pick<WorkflowReport, PassFields> {
  const all = passes.flatMap(withChildren);
  const byProgram = new Map<string, { unit: Unit; walks: Walk[] }>();
  for (const walk of all) {
    const { prefix, unit } = walk.trace.program;
    getOrAdd(byProgram, prefix, () => ({ unit, walks: [] })).walks.push(walk);
  }
  const unvisited = [...byProgram].map(([prefix, { unit, walks }]) => unvisitedIn(prefix, unit, walks));
  const named = (list: "shaped" | "pinned") =>
    sorted(new Set(all.flatMap(({ trace }) => [...trace[list]].map((node) => trace.program.prefix + node))));
  return {
    passes: passes.map(passReport),
    children: unlessEmpty(all.flatMap(childReports).sort((a, b) => compareBytes(a.node, b.node))),
    shaped: unlessEmpty(named("shaped")),
    pinned: unlessEmpty(named("pinned")),
    unvisited_nodes: unlessEmpty(unvisited.flatMap(({ nodes }) => nodes)),
    unvisited_edges: unlessEmpty(unvisited.flatMap(({ edges }) => edges)),
  };
}
