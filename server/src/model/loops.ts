import { query } from "../incremental/query";
import { getOrAdd } from "../text/collections";
import { loopFreeWalk } from "./depth-first";
import { type BotEdge, type GroupInstance, isIteration, reachableFrom } from "./graph";
import { iterationsOf } from "./resolve";
import type { Unit } from "./unit";

/** Each use of a group has a foreach of its own, whereas all of them share a loop. */
export const foreachKey = (name: string, instance: GroupInstance | undefined): string =>
  instance ? `${instance.prefix}.${name}` : name;

/** The edges of each foreach, by `foreachKey`. */
export const foreachesOf = query((unit: Unit): ReadonlyMap<string, readonly BotEdge[]> => {
  const found = new Map<string, BotEdge[]>();
  for (const [name, edges] of iterationsOf(unit).each) {
    for (const edge of edges) getOrAdd(found, foreachKey(name, edge.instance), () => []).push(edge);
  }
  return found;
});

/** The edge that `each.NAME` means in a text of this use of a group: its own foreach, or else one outside. */
export const foreachNamed = (unit: Unit, name: string, instance: GroupInstance | undefined): BotEdge | undefined =>
  (foreachesOf(unit).get(foreachKey(name, instance)) ?? iterationsOf(unit).each.get(name))?.[0];

/** The edges that share this one's loop or foreach, itself included, in file order. */
export function edgesOfIteration(unit: Unit, { syntax: { loop, foreach }, instance }: BotEdge): readonly BotEdge[] {
  if (loop) return iterationsOf(unit).loop.get(loop.name.text) ?? [];
  return (foreach && foreachesOf(unit).get(foreachKey(foreach.name.text, instance))) ?? [];
}

const bodyOf = query((unit: Unit, edges: readonly BotEdge[]): ReadonlySet<string> => {
  const own = new Set(edges);
  const isStep = (edge: BotEdge) => !edge.syntax.loop && !own.has(edge);
  const sources = [...new Set(edges.map(({ from }) => from))];
  const targets = edges.map(({ to }) => to);
  // Without this, each loop of a long workflow would search all that follows it.
  const rankOf = (name: string) => loopFreeWalk(unit).visits.get(name)?.component ?? 0;
  const lastRank = sources.reduce((least, source) => Math.min(least, rankOf(source)), Infinity);
  const ahead = reachableFrom(targets, (name) =>
    unit.outgoing(name).flatMap((edge) => (isStep(edge) && rankOf(edge.to) >= lastRank ? edge.to : [])),
  );
  const between = reachableFrom(sources, (name) =>
    unit.incoming(name).flatMap((edge) => (isStep(edge) && ahead.has(edge.from) ? edge.from : [])),
  );
  return new Set([...targets, ...between, ...sources]);
});

/** The ends of the edges of an edge's loop or foreach, and the nodes on loop-free paths from their targets to their sources. */
export const iterationBodyOf = (unit: Unit, edge: BotEdge): ReadonlySet<string> =>
  bodyOf(unit, edgesOfIteration(unit, edge));

/** The nodes in the body of any loop or foreach. */
export const repeatedNodes = query(
  (unit: Unit) => new Set(unit.edges.filter(isIteration).flatMap((edge) => [...iterationBodyOf(unit, edge)])),
);
