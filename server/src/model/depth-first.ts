import { query } from "../incremental/query";
import { alikeRecords } from "../text/alike";
import { groupBy } from "../text/collections";
import type { Unit } from "./unit";

export interface Visit {
  /** The nodes that the walk met below this one have an `order` from this one's to `lastBelow`. */
  readonly order: number;
  readonly lastBelow: number;
  /** Its index in `components`. */
  readonly component: number;
}

export interface Walk {
  /** Every node, and every other name that an edge holds, in the order met. */
  readonly visits: ReadonlyMap<string, Visit>;
  readonly outgoing: ReadonlyMap<string, readonly Arrow[]>;
  /** The sets of nodes that can all reach each other. An edge never leads to a later one. */
  readonly components: readonly (readonly string[])[];
  /** The index of each edge that leads back to a node which the walk has not yet left. Each closes a cycle. */
  readonly backEdges: readonly number[];
}

/** All that a walk reads of an edge, so that it outlasts an edit to a condition or a mapping. */
interface Arrow {
  readonly index: number;
  readonly from: string;
  readonly to: string;
  readonly isLoop: boolean;
}

const arrowsOf = query(
  (unit: Unit) =>
    unit.edges.map(({ from, to, syntax }, index): Arrow => ({ index, from, to, isLoop: syntax.loop !== undefined })),
  alikeRecords,
);

interface Frame {
  readonly name: string;
  readonly order: number;
  lastBelow: number;
  component: number;
  /** The earliest node of an unfinished component that can be reached from here. */
  earliest: number;
  nextEdge: number;
  left: boolean;
}

/** Walks from the entry, then from the nodes not yet met, with edges in file order (Tarjan's, without recursion). */
function walk(unit: Unit, follows: (edge: Arrow) => boolean): Walk {
  const arrows = arrowsOf(unit);
  const outgoing = groupBy(arrows, ({ from }) => from);
  const visits = new Map<string, Frame>();
  const components: string[][] = [];
  const backEdges: number[] = [];
  const path: Frame[] = [];
  const unfinished: Frame[] = [];

  function enter(name: string): void {
    const order = visits.size;
    const frame = { name, order, lastBelow: order, component: -1, earliest: order, nextEdge: 0, left: false };
    visits.set(name, frame);
    path.push(frame);
    unfinished.push(frame);
  }

  function leave(frame: Frame): void {
    path.pop();
    frame.left = true;
    frame.lastBelow = visits.size - 1;
    const parent = path.at(-1);
    if (parent) parent.earliest = Math.min(parent.earliest, frame.earliest);
    if (frame.earliest < frame.order) return;
    const members = unfinished.splice(unfinished.lastIndexOf(frame));
    for (const member of members) member.component = components.length;
    components.push(members.map(({ name }) => name));
  }

  function follow(frame: Frame, edge: Arrow): void {
    const target = visits.get(edge.to);
    if (!target) return enter(edge.to);
    if (!target.left) backEdges.push(edge.index);
    if (target.component < 0) frame.earliest = Math.min(frame.earliest, target.order);
  }

  for (const start of [unit.entry, ...unit.nodes.keys(), ...outgoing.keys()]) {
    if (start !== undefined && !visits.has(start)) enter(start);
    for (let frame = path.at(-1); frame; frame = path.at(-1)) {
      const edge = outgoing.get(frame.name)?.[frame.nextEdge++];
      if (!edge) leave(frame);
      else if (follows(edge)) follow(frame, edge);
    }
  }
  return { visits, outgoing, components, backEdges };
}

export const depthFirstWalk = query((unit: Unit): Walk => walk(unit, () => true));

/** The same walk, as if there were no loop edges. */
export const loopFreeWalk = query((unit: Unit): Walk => walk(unit, ({ isLoop }) => !isLoop));
