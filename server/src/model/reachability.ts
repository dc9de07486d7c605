import { query } from "../incremental/query";
import { getOrAdd } from "../text/collections";
import { depthFirstWalk, type Walk } from "./depth-first";
import type { Unit } from "./unit";

const BLOCK = 32;

const reachTest = query((unit: Unit) => reachTestOf(depthFirstWalk(unit)));

function reachTestOf({ visits, outgoing, components }: Walk) {
  const successors = components.map((members) =>
    members.flatMap((name) => outgoing.get(name)?.map(({ to }) => visits.get(to)?.component ?? -1) ?? []),
  );

  /** For each component, one bit for each of the 32 components from `first` on that it reaches. */
  function reachedIn(first: number): Int32Array {
    const bits = new Int32Array(successors.length);
    successors.forEach((targets, component) => {
      const own = component >= first && component < first + BLOCK ? 1 << (component - first) : 0;
      bits[component] = targets.reduce((all, target) => all | (bits[target] ?? 0), own);
    });
    return bits;
  }

  const blocks = new Map<number, Int32Array>();
  return (from: string, to: string): boolean => {
    const [source, target] = [visits.get(from), visits.get(to)];
    if (!source || !target || source.component < target.component) return false;
    // The walk itself settles nearly every question that a real bot asks.
    if (source.component === target.component) return true;
    if (source.order < target.order && target.order <= source.lastBelow) return true;
    const bit = target.component % BLOCK;
    const first = target.component - bit;
    const bits = getOrAdd(blocks, first, () => reachedIn(first));
    return ((bits[source.component] ?? 0) & (1 << bit)) !== 0;
  };
}

/** Whether edges of any kind lead from one node to another. Every node reaches itself. */
export const canReach = (unit: Unit, from: string, to: string): boolean => reachTest(unit)(from, to);

const loopTargets = query((unit: Unit) => new Set(unit.edges.filter(({ syntax }) => syntax.loop).map(({ to }) => to)));

/** Whether the engine lets `reader` read the output of `node`. A node precedes itself only as the target of a loop. */
export const isPredecessor = (unit: Unit, node: string, reader: string): boolean =>
  node === reader ? loopTargets(unit).has(node) : canReach(unit, node, reader);

export const nodesBeforeDone = query((unit: Unit) => unit.ancestors(["done"]));
