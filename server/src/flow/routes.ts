import { query } from "../incremental/query";
import { type Branch, branchesOf } from "../model/branches";
import type { BotEdge, BotNode } from "../model/graph";
import { routerModeOf } from "../model/routers";
import type { Unit } from "../model/unit";
import { textAt } from "../syntax/properties";
import { groupBy } from "../text/collections";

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

/** What has run when an edge is crossed. */
export interface Passed {
  readonly nodes: readonly BotNode[];
  readonly edges: readonly BotEdge[];
}

/** The nodes that a branch is sure to run unless it fails, and the edges between them. */
function straightPartOf(unit: Unit, { head, join }: Branch): Passed {
  const nodes = new Set<BotNode>();
  const edges: BotEdge[] = [];
  for (let node = unit.nodes.get(head); node && node.name !== join && !nodes.has(node);) {
    nodes.add(node);
    const [edge, ...rivals]: BotEdge[] = unit
      .outgoing(node.name)
      .filter(({ to }) => to !== "fail" && unit.signature(to)?.kind !== "fail");
    if (!edge || rivals.length > 0) break;
    edges.push(edge);
    node = unit.nodes.get(edge.to);
  }
  return { nodes: [...nodes], edges };
}

const passedAtJoins = query((unit: Unit) => {
  const isAwaited = ({ router, join }: Branch) =>
    routerModeOf(router) === "fan_out_all" && textAt(unit.nodes.get(join ?? ""), "await") !== "best_effort";
  const byRouter = groupBy(branchesOf(unit)?.filter(isAwaited) ?? [], ({ router }) => router);
  const joins = new Map<BotEdge, Passed>();
  for (const [router, branches] of byRouter) {
    const parts = branches.map((branch) => straightPartOf(unit, branch));
    const passed = { nodes: parts.flatMap(({ nodes }) => nodes), edges: parts.flatMap(({ edges }) => edges) };
    const inside = new Set([router.name, ...branches.flatMap(({ body }) => [...body])]);
    for (const edge of unit.incoming(branches[0].join ?? "")) if (inside.has(edge.from)) joins.set(edge, passed);
  }
  return joins;
});

/** For an edge into a join that waits for every branch: what the branches have all been through by then. */
export const besideOf = (unit: Unit, edge: BotEdge): Passed | undefined => passedAtJoins(unit).get(edge);

/** The nodes at which parallel branches meet. */
export const joinsOf = query(
  (unit: Unit): ReadonlySet<string> => new Set(branchesOf(unit)?.flatMap(({ join }) => join ?? [])),
);
