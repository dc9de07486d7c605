import { query } from "../incremental/query";
import { propertyOf } from "../syntax/properties";
import { getOrAdd } from "../text/collections";
import { lazy } from "../text/lazy";
import { type BotEdge, type BotNode, isEndNode, isIteration, reachableFrom } from "./graph";
import { nodesWhere } from "./lists";
import { routerModeOf, spawnsBranches } from "./routers";
import type { Unit } from "./unit";

/** What a router starts at one of its targets. */
export interface Branch {
  readonly router: BotNode;
  readonly head: string;
  /** Where it stops, which may be `done` or `fail`. Absent if the branches never meet. */
  readonly join?: string;
  /** All that it can run before the join. */
  readonly body: ReadonlySet<string>;
}

/** Fan-outs that never join each take in the rest of the graph, so the total is quadratic without a limit. */
const MOST_NODES_SEARCHED = 500_000;

const exists = (unit: Unit, name: string) => unit.nodes.has(name) || isEndNode(name);

const sourcesIn = query((unit: Unit) => {
  const sources = new Map<string, Set<string>>();
  for (const edge of unit.edges) if (!isIteration(edge)) getOrAdd(sources, edge.to, () => new Set()).add(edge.from);
  return sources;
});

/** The distinct nodes with an edge to this one, loop and foreach edges aside. */
export const plainSourcesOf = (unit: Unit, name: string): ReadonlySet<string> => sourcesIn(unit).get(name) ?? new Set();

/** Called for each node whose edges a search reads. */
type Meter = () => void;

function electJoin(unit: Unit, router: BotNode, launched: readonly BotEdge[], meter?: Meter): string | undefined {
  const plainTargets = (name: string) => {
    meter?.();
    return unit.outgoing(name).flatMap((edge) => (isIteration(edge) ? [] : edge.to));
  };
  const region = lazy(() => reachableFrom([router.name], plainTargets).add(router.name));
  const isJoin = (name: string) => {
    if (propertyOf(unit.nodes.get(name), "await")) return true;
    const sources = plainSourcesOf(unit, name);
    if (sources.size < 2) return false;
    // Another way from the trunk to the head of a branch does not make the head a join.
    return !sources.has(router.name) || [...sources].filter((source) => region().has(source)).length > 1;
  };

  const searched = new Set<string>();
  for (const { to } of launched) {
    const queue = new Set([to]);
    for (const name of queue) {
      if (searched.has(name) || !exists(unit, name)) continue;
      if (isJoin(name)) return name;
      meter?.();
      searched.add(name);
      for (const edge of unit.outgoing(name)) queue.add(edge.to);
    }
  }
  return undefined;
}

/** Where the branches of these edges meet: breadth first from each in turn, the first node with `await:` or two sources. */
export const joinOf = (unit: Unit, router: BotNode, launched = unit.outgoing(router.name)): string | undefined =>
  electJoin(unit, router, launched);

function bodyFrom(unit: Unit, head: string, join: string | undefined, meter: Meter): Set<string> {
  const inBody = (name: string) => name !== join && exists(unit, name);
  const body = new Set([head].filter(inBody));
  for (const name of body) {
    meter();
    for (const { to } of unit.outgoing(name)) if (inBody(to)) body.add(to);
  }
  return body;
}

const spawningRouters = nodesWhere(spawnsBranches);

/** Every branch of every router that spawns some. Undefined if there are too many to work out. */
export const branchesOf = query((unit: Unit): readonly Branch[] | undefined => {
  let searched = 0;
  const meter = () => void searched++;
  const branches: Branch[] = [];
  for (const router of spawningRouters(unit)) {
    const edges = unit.outgoing(router.name);
    const sharedJoin = lazy(() => electJoin(unit, router, edges, meter));
    for (const [head, edge] of new Map(edges.map((edge) => [edge.to, edge]))) {
      // A model may pick one route alone, and the join is chosen from those that it picks.
      const join = routerModeOf(router) === "llm" ? electJoin(unit, router, [edge], meter) : sharedJoin();
      branches.push({ router, head, join, body: bodyFrom(unit, head, join, meter) });
      if (searched > MOST_NODES_SEARCHED) return undefined;
    }
  }
  return branches;
});

const branchesByNode = query((unit: Unit) => {
  const byNode = new Map<string, Branch[]>();
  for (const branch of branchesOf(unit) ?? []) {
    for (const name of branch.body) getOrAdd(byNode, name, () => []).push(branch);
  }
  return byNode;
});

/** The branches that can run a node. None for a node of the trunk. */
export const branchesRunning = (unit: Unit, name: string): readonly Branch[] => branchesByNode(unit).get(name) ?? [];
