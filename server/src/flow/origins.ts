import { isNumeric } from "../model/expression-types";
import type { Named } from "../model/graph";
import type { Passage, Scope } from "../model/passages";
import { readsOf } from "../model/reads";
import { type Path, slotNamedBy, typeNamedBy } from "../model/resolve";
import { fieldOf, fieldsOf, schemaOf, type Slot, type TypeName } from "../model/types";
import type { Unit } from "../model/unit";
import { cellsNamedBy, namesWholeCell, type NodeOrigin, type Origin, slotOfCell, sourcesOf } from "./cells";
import { tracerOver } from "./tracer";

export { type NodeOrigin, type Origin, UNKNOWN_ORIGIN } from "./cells";

const traceInfluence = tracerOver((unit, cell) => sourcesOf(unit, cell).map((source) => source.cell));

const traceText = tracerOver((unit, cell) =>
  cell.origin || isClosedSlot(slotOfCell(unit, cell))
    ? []
    : sourcesOf(unit, cell)
        .filter(({ carried }) => carried)
        .map((source) => source.cell),
);

/**
 * Who decides the value that a path names, through mappings, computes and routers. A constant has no origin.
 * Within a unit, one origin is always the same object.
 */
export const originsOf = (unit: Unit, scope: Scope, path: Path): readonly Origin[] =>
  traceInfluence(unit, cellsNamedBy(unit, scope, path));

/** The origins of all that a passage reads. */
export const originsIn = (unit: Unit, passage: Passage): readonly Origin[] =>
  traceInfluence(
    unit,
    readsOf(passage).flatMap((read) => cellsNamedBy(unit, passage, read)),
  );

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
  const sources = cellsNamedBy(unit, scope, path).flatMap((cell) => sourcesOf(unit, cell));
  return sources.length > 0 && sources.every(({ cell }) => isClosedSlot(slotOfCell(unit, cell)));
}

/** The declared type. An input that its node does not declare has that of the values that are mapped to it unchanged. */
export function arrivingTypeOf(unit: Unit, scope: Scope, path: Path): TypeName | undefined {
  const declared = typeNamedBy(unit, scope, path);
  if (declared || path.namespace !== "input" || !namesWholeCell(unit, scope, path)) return declared;
  const sources = cellsNamedBy(unit, scope, path).flatMap((cell) => sourcesOf(unit, cell));
  const [type, ...others] = new Set(
    sources.map(({ cell, exact }) => (exact ? slotOfCell(unit, cell)?.type : undefined)),
  );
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
  traceText(unit, cellsNamedBy(unit, scope, path))
    .filter(isNodeOrigin)
    .filter((origin) => writesText(unit, origin));

/** The origin is this node's whole output, or with a field, the whole output or that field. */
export const comesFrom = (origin: Origin, { name }: Named, field?: string): boolean =>
  isNodeOrigin(origin) && origin.node.name === name && (field === undefined || (origin.field ?? field) === field);

export const onlyVars = (origins: readonly Origin[]): boolean => origins.every(({ kind }) => kind === "var");
