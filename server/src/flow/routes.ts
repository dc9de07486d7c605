import { type BotEdge, type BotNode, isIteration } from "../model/graph";
import type { Unit } from "../model/unit";
import { propertyOf, textAt } from "../syntax/properties";
import { memo } from "../text/memo";
import { routerModeOf } from "./guards";

/** How a search came to a node. */
export interface Step {
  readonly edge: BotEdge;
  /** Where the search set out. */
  readonly start: string;
  /** The step before, unless the edge touches `start`. */
  readonly previous?: Step;
}

export interface Search {
  readonly backwards?: boolean;
  readonly crosses?: (edge: BotEdge) => boolean;
  /** Whether to go on from a node that was reached. Starts are always left. */
  readonly passes?: (name: string) => boolean;
}

/** The shortest route to each node that one or more edges connect with a start. */
export function search(unit: Unit, starts: Iterable<string>, how: Search = {}): ReadonlyMap<string, Step> {
  const steps = new Map<string, Step>();
  const leave = (name: string, previous?: Step) => {
    for (const edge of how.backwards ? unit.incoming(name) : unit.outgoing(name)) {
      const next = how.backwards ? edge.from : edge.to;
      if (!steps.has(next) && (how.crosses?.(edge) ?? true)) {
        steps.set(next, { edge, start: previous?.start ?? name, previous });
      }
    }
  };
  for (const start of starts) leave(start);
  for (const [name, step] of steps) if (how.passes?.(name) ?? true) leave(name, step);
  return steps;
}

/** The edges from the node reached back to the start. After a backward search, that is the order in which they run. */
export function edgesOf(step: Step): BotEdge[] {
  const edges: BotEdge[] = [];
  for (let at: Step | undefined = step; at; at = at.previous) edges.push(at.edge);
  return edges;
}

function isJoin(unit: Unit, name: string): boolean {
  const sources = unit.incoming(name).filter((edge) => !isIteration(edge));
  return (
    propertyOf(unit.nodes.get(name), "await") !== undefined || sources.some(({ from }) => from !== sources[0]?.from)
  );
}

/** The nodes that a branch is sure to run, and its edge into the join if it goes straight there. */
function straightPartOf(unit: Unit, launch: BotEdge): { nodes: BotNode[]; arrival?: BotEdge } {
  const nodes = new Set<BotNode>();
  let edge: BotEdge | undefined = launch;
  while (edge && !isJoin(unit, edge.to)) {
    const node: BotNode | undefined = unit.nodes.get(edge.to);
    if (!node || nodes.has(node)) return { nodes: [...nodes] };
    nodes.add(node);
    const onward = unit.outgoing(node.name).filter(({ to }) => to !== "fail");
    edge = onward.length === 1 ? onward[0] : undefined;
  }
  return { nodes: [...nodes], arrival: edge };
}

/** What has run when an edge is crossed. */
export interface Passed {
  readonly nodes: readonly BotNode[];
  readonly edges: readonly BotEdge[];
}

const joinsOf = memo((unit: Unit) => {
  const joins = new Map<BotEdge, Passed>();
  for (const router of unit.nodes.values()) {
    if (routerModeOf(router) !== "fan_out_all") continue;
    const branches = unit.outgoing(router.name).map((launch) => straightPartOf(unit, launch));
    const nodes = branches.flatMap((branch) => branch.nodes);
    const edges = branches
      .filter(({ arrival }) => arrival)
      .flatMap((branch) => branch.nodes.flatMap(({ name }) => unit.outgoing(name).filter(({ to }) => to !== "fail")));
    const passed = { nodes, edges };
    for (const { arrival } of branches) {
      if (arrival && textAt(unit.nodes.get(arrival.to), "await") !== "best_effort") joins.set(arrival, passed);
    }
  }
  return joins;
});

/** For an edge into a join that waits for every branch: what the branches have all been through by then. */
export const besideOf = (unit: Unit, edge: BotEdge): Passed | undefined => joinsOf(unit).get(edge);

/** The ends of a loop's edge, and the nodes on the loop-free routes from its target to its source. */
export function cycleOf(unit: Unit, { from, to }: BotEdge): ReadonlySet<string> {
  if (from === to) return new Set([from]);
  const crosses = (edge: BotEdge) => !isIteration(edge);
  const before = search(unit, [from], { backwards: true, crosses, passes: (name) => name !== to });
  const within = search(unit, [to], { crosses: (edge) => crosses(edge) && before.has(edge.to) });
  return new Set([from, to, ...within.keys()]);
}
