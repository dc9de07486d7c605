import { isNumeric } from "../model/expression-types";
import type { BotNode } from "../model/graph";
import type { Passage, Scope } from "../model/passages";
import { readsOf } from "../model/reads";
import { type Path, slotNamedBy, typeNamedBy } from "../model/resolve";
import { fieldOf, fieldsOf, schemaOf, type Slot, type TypeName } from "../model/types";
import type { Unit } from "../model/unit";
import { getOrAdd, memo } from "../text/memo";
import { type Cell, cellsOf, namesWholeCell, type NodeOrigin, type Origin, UNKNOWN_ORIGIN } from "./cells";

export { type NodeOrigin, type Origin, UNKNOWN_ORIGIN } from "./cells";

/** A value with more origins than this has an unknown one in place of the rest, which keeps tracing linear. */
const MOST_ORIGINS = 64;

type Trace = (cells: readonly Cell[]) => Origin[];

/** Follows cells back to their origins. Each cell is settled once, cycles included. */
function tracer(sourcesOf: (cell: Cell) => readonly Cell[]): Trace {
  const settled = new Map<Cell, Set<Origin>>();

  function settle(start: Cell): ReadonlySet<Origin> {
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
  }

  return (cells) => [...new Set(cells.flatMap((cell) => [...settle(cell)]))];
}

const traceInfluence = memo<Unit, Trace>(() => tracer((cell) => cell.sources().map((source) => source.cell)));

const traceText = memo<Unit, Trace>(() =>
  tracer((cell) =>
    isClosedSlot(cell.slot) ? [] : cell.sources().flatMap((source) => (source.carried ? [source.cell] : [])),
  ),
);

/**
 * Who decides the value that a path names, through mappings, computes and routers. A constant has no origin.
 * Within a unit, one origin is always the same object.
 */
export const originsOf = (unit: Unit, scope: Scope, path: Path): readonly Origin[] =>
  traceInfluence(unit)(cellsOf(unit).named(scope, path));

/** The origins of all that a passage reads. */
export const originsIn = (unit: Unit, passage: Passage): readonly Origin[] =>
  traceInfluence(unit)(readsOf(passage).flatMap((read) => cellsOf(unit).named(passage, read)));

export const isNodeOrigin = (origin: Origin): origin is NodeOrigin => "node" in origin;

const isClosedType = (type: string | undefined) => isNumeric(type) || type === "bool";

/** It cannot hold text of its producer's choosing. */
export const isClosedSlot = (slot: Slot | undefined): boolean => isClosedType(slot?.type) || slot?.values !== undefined;

/** A number, a bool, an enum or `run.id`. An input that its node does not declare is as closed as all that feeds it. */
export function isClosed(unit: Unit, scope: Scope, path: Path): boolean {
  if (path.namespace === "run" && path.path.join(".") === "id") return true;
  const slot = slotNamedBy(unit, scope, path);
  if (slot) return isClosedSlot(slot);
  if (path.namespace !== "input") return isClosedType(typeNamedBy(unit, scope, path));
  const sources = cellsOf(unit)
    .named(scope, path)
    .flatMap((cell) => cell.sources());
  return sources.length > 0 && sources.every(({ cell }) => isClosedSlot(cell.slot));
}

/** The declared type. An input that its node does not declare has that of the values that are mapped to it unchanged. */
export function arrivingTypeOf(unit: Unit, scope: Scope, path: Path): TypeName | undefined {
  const declared = typeNamedBy(unit, scope, path);
  if (declared || path.namespace !== "input" || !namesWholeCell(unit, scope, path)) return declared;
  const sources = cellsOf(unit)
    .named(scope, path)
    .flatMap((cell) => cell.sources());
  const [type, ...others] = new Set(sources.map(({ cell, exact }) => (exact ? cell.slot?.type : undefined)));
  return others.length === 0 ? type : undefined;
}

function writesText(unit: Unit, { kind, node, field }: NodeOrigin): boolean {
  if (kind === "tool") return false;
  const isText = (slot: Slot | undefined) => slot?.type !== undefined && !isClosedSlot(slot);
  if (field !== undefined) return isText(fieldOf(unit, node, "output", field));
  const schema = schemaOf(unit, node, "output");
  return schema !== undefined && [...fieldsOf(schema).values()].some(isText);
}

/** The models and people whose own words can end up in the value. A comparison or a closed field on the way stops them. */
export const freeTextOriginsOf = (unit: Unit, scope: Scope, path: Path): readonly NodeOrigin[] =>
  traceText(unit)(cellsOf(unit).named(scope, path))
    .filter(isNodeOrigin)
    .filter((origin) => writesText(unit, origin));

/** The origin is this node's whole output, or with a field, the whole output or that field. */
export const comesFrom = (origin: Origin, node: BotNode, field?: string): boolean =>
  isNodeOrigin(origin) && origin.node === node && (field === undefined || (origin.field ?? field) === field);

export const onlyVars = (origins: readonly Origin[]): boolean => origins.every(({ kind }) => kind === "var");
