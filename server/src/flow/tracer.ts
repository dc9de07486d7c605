import { query } from "../incremental/query";
import type { Unit } from "../model/unit";
import { getOrAdd } from "../text/collections";
import { type Cell, MOST_CELLS_ALONE, type Origin, UNKNOWN_ORIGIN } from "./cells";

/** A value with more origins than this has an unknown one in place of the rest, which keeps tracing linear. */
const MOST_ORIGINS = 64;

/** Follows cells back to their origins. Each cell is settled once, cycles included. */
function sharedTracer(sourcesOf: (cell: Cell) => readonly Cell[]): (start: Cell) => ReadonlySet<Origin> {
  const settled = new Map<Cell, Set<Origin>>();

  return (start) => {
    const known = settled.get(start);
    if (known) return known;
    const takers = new Map<Cell, Cell[]>();
    const arrivals: [Cell, Origin][] = [];
    const open = new Set([start]);
    for (const cell of open) {
      if (cell.origin) arrivals.push([cell, cell.origin]);
      for (const source of sourcesOf(cell)) {
        const origins = settled.get(source);
        for (const origin of origins ?? []) arrivals.push([cell, origin]);
        if (origins) continue;
        open.add(source);
        getOrAdd(takers, source, () => []).push(cell);
      }
    }
    for (const [cell, arrived] of arrivals) {
      const origins = getOrAdd(settled, cell, () => new Set());
      const origin = origins.size < MOST_ORIGINS || origins.has(arrived) ? arrived : UNKNOWN_ORIGIN;
      if (origins.has(origin)) continue;
      origins.add(origin);
      for (const taker of takers.get(cell) ?? []) arrivals.push([taker, origin]);
    }
    for (const cell of open) getOrAdd(settled, cell, () => new Set());
    return settled.get(start) ?? new Set();
  };
}

/** The origins that cells lead back to, nearest first. */
export function tracerOver(sourcesOf: (unit: Unit, cell: Cell) => readonly Cell[]) {
  const sharedIn = query((unit: Unit) => {
    const pinned = unit.pinned();
    return sharedTracer((cell) => sourcesOf(pinned, cell));
  });
  const originsOf = query((unit: Unit, start: Cell): readonly Origin[] => {
    const origins: Origin[] = [];
    const cells = new Set([start]);
    for (const cell of cells) {
      if (cells.size > MOST_CELLS_ALONE) return [...sharedIn(unit)(start)];
      if (cell.origin) origins.push(cell.origin);
      for (const source of sourcesOf(unit, cell)) cells.add(source);
    }
    return origins;
  });
  return (unit: Unit, cells: readonly Cell[]): Origin[] => [
    ...new Set(cells.flatMap((cell) => (cell.origin ? [cell.origin] : originsOf(unit, cell)))),
  ];
}
