import { query } from "../incremental/query";
import { type BotEdge, type BotNode, mappingsOf, type Signature } from "../model/graph";
import { foreachesOf, foreachKey } from "../model/loops";
import { isAgentOrJudge } from "../model/nodes";
import { ownPassagesOf, type Passage, passagesOfEdge, type Scope } from "../model/passages";
import { readsOf } from "../model/reads";
import { holderNamedBy, iterationsOf, type Path, publishersOf } from "../model/resolve";
import { routerModeOf } from "../model/routers";
import { fieldOf, type Slot, varOf } from "../model/types";
import type { Unit } from "../model/unit";
import { childrenOf, type Expression, expressionOf } from "../syntax/expressions/expression";
import { propertyOf, textAt } from "../syntax/properties";
import { loneReference } from "../syntax/strings/template";
import { alikeRecords } from "../text/alike";
import { getOrAdd } from "../text/collections";

// The graph along which values travel. Ask `origins.ts` and `truth.ts` about it.

export interface NodeOrigin {
  readonly kind: "model" | "human" | "tool";
  readonly node: Signature;
  /** Absent for the node's whole output. */
  readonly field?: string;
}

export type Origin =
  | NodeOrigin
  | { readonly kind: "var"; readonly name?: string }
  /** The run's id, a loop's counter, a secret: what the engine supplies. */
  | { readonly kind: "engine" | "unknown" };

export const UNKNOWN_ORIGIN: Origin = { kind: "unknown" };

/**
 * A var, or one field of a node's input or output. It is an origin, or takes its value from other cells. It lasts as
 * long as its node's signature, so ask the unit for its slot and its sources.
 */
export interface Cell {
  readonly origin?: Origin;
  readonly place?: { readonly node: Signature; readonly side: Side; readonly field?: string };
  /** For a compute's field. */
  readonly expression?: Passage;
}

/**
 * A question that takes in no more cells than this is answered alone, so that the answer outlasts edits elsewhere.
 * Larger ones share their work within a version, which keeps a long chain linear.
 */
export const MOST_CELLS_ALONE = 64;

type Side = "input" | "output";

interface Source {
  readonly cell: Cell;
  /** Its text can end up in the result, and is not only tested or measured. */
  readonly carried: boolean;
  /** It is handed on unchanged. */
  readonly exact: boolean;
}

const UNKNOWN_CELL: Cell = { origin: UNKNOWN_ORIGIN };
const ENGINE_CELL: Cell = { origin: { kind: "engine" } };
const CONSTANT_CELL: Cell = {};
const carry = (cell: Cell): Source => ({ cell, carried: true, exact: true });

const MEASURES = new Set(["length", "contains", "sum", "floor", "round"]);

function carriedParts(expression: Expression): readonly Expression[] {
  if (expression.kind === "unary") return [];
  if (expression.kind === "binary") return expression.operator === "+" ? childrenOf(expression) : [];
  if (expression.kind === "index") return [expression.target];
  if (expression.kind !== "call") return childrenOf(expression);
  if (MEASURES.has(expression.name.text)) return [];
  return expression.name.text === "if" ? expression.args.slice(1) : childrenOf(expression);
}

const carriedIn = (expression: Expression): Expression[] => [
  expression,
  ...carriedParts(expression).flatMap(carriedIn),
];

/** The path goes no deeper than a var or a field. */
export const namesWholeCell = (unit: Unit, scope: Scope, path: Path): boolean =>
  holderNamedBy(unit, scope, path).rest.length === (path.namespace === "loop" ? 2 : 0);

/** Who answers for a node's output, if not the nodes before it. */
function producerKind({ kind, interaction, relay }: Signature): NodeOrigin["kind"] | undefined {
  if (kind === "tool") return "tool";
  if (kind === "human") return interaction === "llm" ? "model" : "human";
  return isAgentOrJudge({ kind }) || routerModeOf(relay) === "llm" ? "model" : undefined;
}

const cellsIn = query<Signature, Record<Side, Map<string | undefined, Cell>>>(() => ({
  input: new Map(),
  output: new Map(),
}));

const varCell = query((_unit: Unit, name: string | undefined): Cell => ({ origin: { kind: "var", name } }));

const inputCell = (node: Signature, field: string | undefined): Cell =>
  getOrAdd(cellsIn(node).input, field, () => ({ place: { node, side: "input", field } }));

function outputCell(node: Signature | undefined, field: string | undefined): Cell {
  if (!node) return UNKNOWN_CELL;
  return getOrAdd(cellsIn(node).output, field, (): Cell => {
    const place = { node, side: "output", field } as const;
    const kind = producerKind(node);
    if (kind) return { origin: { kind, node, field }, place };
    const { relay } = node;
    if (relay?.kind !== "compute") return relay ? { place } : UNKNOWN_CELL;
    return { place, expression: field === undefined ? undefined : expressionsOf(relay).get(field) };
  });
}

/** Several for an artifact or a loop that several nodes feed. */
export function cellsNamedBy(unit: Unit, scope: Scope, path: Path): readonly Cell[] {
  const target = holderNamedBy(unit, scope, path);
  switch (target.kind) {
    case "var":
      return [varCell(unit, target.name)];
    case "input":
      return [inputCell(target.node, target.field)];
    case "output": {
      const publishers = path.namespace === "artifacts" && publishersOf(unit).get(path.path[0] ?? "");
      const nodes = publishers ? publishers.map(({ name }) => unit.signature(name)) : [target.node];
      return nodes.map((node) => outputCell(node, target.field));
    }
    case "loop":
      if (target.rest[0] !== "previous_output") return [ENGINE_CELL];
      return iterating(iterationsOf(unit).loop.get(target.name ?? ""), ({ from }) => [
        outputCell(unit.signature(from), target.rest[1]),
      ]);
    case "each":
      if (target.rest[0] !== "item") return [ENGINE_CELL];
      return iterating(foreachSeenFrom(unit, scope, target.name ?? ""), (edge) => {
        const collections = passagesOfEdge(edge).filter(({ field }) => field === "foreach");
        return sourcesIn(unit, collections).map(({ cell }) => cell);
      });
    case "supplied":
      return [UNKNOWN_CELL];
    default:
      return [ENGINE_CELL];
  }
}

function foreachSeenFrom(unit: Unit, { edge, node }: Scope, name: string): readonly BotEdge[] | undefined {
  const foreaches = foreachesOf(unit);
  return foreaches.get(foreachKey(name, (edge ?? node)?.instance)) ?? foreaches.get(name);
}

const iterating = (edges: readonly BotEdge[] | undefined, cellsOn: (edge: BotEdge) => Cell[]): Cell[] =>
  edges?.flatMap(cellsOn) ?? [UNKNOWN_CELL];

export function slotOfCell(unit: Unit, { origin, place }: Cell): Slot | undefined {
  if (origin?.kind === "var") return varOf(unit, origin.name);
  return place && fieldOf(unit, place.node, place.side, place.field);
}

export const sourcesOf = (unit: Unit, cell: Cell): readonly Source[] =>
  cell.place && !cell.origin ? sourcesAt(unit, cell.place) : [];

const sourcesAt = query((unit: Unit, { node, side, field }: NonNullable<Cell["place"]>): readonly Source[] => {
  const { relay } = node;
  if (side === "input" || !relay) return mappedInto(unit, node, field);
  return relay.kind === "compute" ? computed(unit, relay, field) : routed(unit, relay, inputCell(node, field), field);
}, alikeRecords);

function mappedInto(unit: Unit, node: Signature, field: string | undefined): Source[] {
  const edges = unit.incoming(node.name);
  const wanted = (key: string | undefined) => field === undefined || key === field;
  const mappings = edges.flatMap(passagesOfEdge).filter((p) => p.field === "with" && wanted(p.property?.key.text));
  const sources = sourcesIn(unit, mappings);
  const launched = node.name === unit.entry;
  if (launched && unit.vars.has(field ?? "")) return [...sources, carry(varCell(unit, field))];
  const mapped = edges.some((edge) => mappingsOf(edge).some(({ key }) => wanted(key.text)));
  const unsure = launched || edges.some(({ syntax }) => syntax.broken) || (!mapped && field !== undefined);
  return unsure ? [...sources, carry(UNKNOWN_CELL)] : sources;
}

function computed(unit: Unit, node: BotNode, field: string | undefined): Source[] {
  const passages = field === undefined ? [...expressionsOf(node).values()] : [expressionsOf(node).get(field)];
  return passages.flatMap((passage) => (passage ? sourcesIn(unit, [passage]) : [carry(UNKNOWN_CELL)]));
}

function routed(unit: Unit, router: BotNode, input: Cell, field: string | undefined): Source[] {
  const passedOn = carry(input);
  if (routerModeOf(router) !== "fan_out_each") return [passedOn];
  if (field === "index" || field === "count") return [carry(ENGINE_CELL)];
  const lists = ownPassagesOf(router).filter(({ property }) => property === propertyOf(router, "over"));
  const items = sourcesIn(unit, lists);
  if (field === "item" || (field !== undefined && field === textAt(router, "as"))) return items;
  return [passedOn, ...(field === undefined ? items : [])];
}

function sourcesIn(unit: Unit, passages: readonly Passage[]): Source[] {
  return passages.flatMap((passage) => {
    const tree = passage.place === "expression" ? expressionOf(passage.text).expression : undefined;
    if (passage.place === "expression" && !tree) return [carry(UNKNOWN_CELL)];
    if (readsOf(passage).length === 0) return [carry(CONSTANT_CELL)];
    const exact = passage.place === "mapping" && loneReference(passage.text) !== undefined;
    const carried = tree && new Set(carriedIn(tree));
    return readsOf(passage).flatMap((read) =>
      cellsNamedBy(unit, passage, read).map((cell) => ({
        cell,
        carried: !read.expression || carried?.has(read.expression.node) === true,
        exact: exact && namesWholeCell(unit, passage, read),
      })),
    );
  });
}

/** The entries of a compute's `expr:`, by field. */
export const expressionsOf = query(
  (compute: BotNode): ReadonlyMap<string, Passage> =>
    new Map(
      ownPassagesOf(compute).flatMap((passage) =>
        passage.field === "expr" && passage.property ? [[passage.property.key.text, passage] as const] : [],
      ),
    ),
);
