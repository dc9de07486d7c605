import { type BotEdge, type BotNode, mappingsOf } from "../model/graph";
import { foreachesOf, foreachKey } from "../model/loops";
import { isAgentOrJudge } from "../model/nodes";
import { ownPassagesOf, type Passage, passagesOfEdge, type Scope } from "../model/passages";
import { readsOf } from "../model/reads";
import { iterationsOf, type Path, publishersOf, resolve } from "../model/resolve";
import { routerModeOf } from "../model/routers";
import { fieldOf, type Slot, varOf } from "../model/types";
import type { Unit } from "../model/unit";
import { childrenOf, type Expression, expressionOf } from "../syntax/expression";
import { propertyOf, textAt } from "../syntax/properties";
import { loneReference } from "../syntax/template";
import { getOrAdd, lazy, memo } from "../text/memo";

// The graph along which values travel. Ask `origins.ts` and `truth.ts` about it.

export interface NodeOrigin {
  readonly kind: "model" | "human" | "tool";
  readonly node: BotNode;
  /** Absent for the node's whole output. */
  readonly field?: string;
}

export type Origin =
  | NodeOrigin
  | { readonly kind: "var"; readonly name?: string }
  /** The run's id, a loop's counter, a secret: what the engine supplies. */
  | { readonly kind: "engine" | "unknown" };

export const UNKNOWN_ORIGIN: Origin = { kind: "unknown" };

/** A var, or one field of a node's input or output. It is an origin, or takes its value from other cells. */
export interface Cell {
  readonly origin?: Origin;
  readonly slot?: Slot;
  /** For a compute's field. */
  readonly expression?: Passage;
  sources(): readonly Source[];
}

interface Source {
  readonly cell: Cell;
  /** Its text can end up in the result, and is not only tested or measured. */
  readonly carried: boolean;
  /** It is handed on unchanged. */
  readonly exact: boolean;
}

const end = (origin: Origin, slot?: Slot): Cell => ({ origin, slot, sources: () => [] });
const UNKNOWN_CELL = end(UNKNOWN_ORIGIN);
const ENGINE_CELL = end({ kind: "engine" });
const CONSTANT_CELL: Cell = { sources: () => [] };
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
  resolve(unit, scope, path).rest.length === (path.namespace === "loop" ? 2 : 0);

/** Who answers for a node's output, if not the nodes before it. */
function producerKind(node: BotNode): NodeOrigin["kind"] | undefined {
  if (node.kind === "tool") return "tool";
  if (node.kind === "human") return textAt(node, "interaction") === "llm" ? "model" : "human";
  if (node.kind === "router") return routerModeOf(node) === "llm" ? "model" : undefined;
  return isAgentOrJudge(node) ? "model" : undefined;
}

type CellsByName = Map<string | undefined, Cell>;

class Cells {
  private readonly vars: CellsByName = new Map();
  private readonly inputs = memo<BotNode, CellsByName>(() => new Map());
  private readonly outputs = memo<BotNode, CellsByName>(() => new Map());

  constructor(private readonly unit: Unit) {}

  /** Several for an artifact or a loop that several nodes feed. */
  named(scope: Scope, path: Path): readonly Cell[] {
    const target = resolve(this.unit, scope, path);
    switch (target.kind) {
      case "var":
        return [this.variable(target.name)];
      case "input":
        return [this.input(target.node, target.field)];
      case "output": {
        const publishers = path.namespace === "artifacts" && publishersOf(this.unit).get(path.path[0] ?? "");
        return (publishers || [target.node]).map((node) => this.output(node, target.field));
      }
      case "loop":
        if (target.rest[0] !== "previous_output") return [ENGINE_CELL];
        return this.iterating(iterationsOf(this.unit).loop.get(target.name ?? ""), ({ from }) => [
          this.output(this.unit.nodes.get(from), target.rest[1]),
        ]);
      case "each":
        if (target.rest[0] !== "item") return [ENGINE_CELL];
        return this.iterating(this.foreachSeenFrom(scope, target.name ?? ""), (edge) =>
          this.sourcesIn(passagesOfEdge(edge).filter(({ field }) => field === "foreach")).map(({ cell }) => cell),
        );
      case "supplied":
        return [UNKNOWN_CELL];
      default:
        return [ENGINE_CELL];
    }
  }

  private foreachSeenFrom({ edge, node }: Scope, name: string): readonly BotEdge[] | undefined {
    const foreaches = foreachesOf(this.unit);
    return foreaches.get(foreachKey(name, (edge ?? node)?.instance)) ?? foreaches.get(name);
  }

  private iterating(edges: readonly BotEdge[] | undefined, cellsOn: (edge: BotEdge) => Cell[]): Cell[] {
    return edges?.flatMap(cellsOn) ?? [UNKNOWN_CELL];
  }

  private variable(name: string | undefined): Cell {
    return getOrAdd(this.vars, name, () => end({ kind: "var", name }, varOf(this.unit, name)));
  }

  private input(node: BotNode, field: string | undefined): Cell {
    return getOrAdd(this.inputs(node), field, () => ({
      slot: fieldOf(this.unit, node, "input", field),
      sources: lazy(() => this.mappedInto(node, field)),
    }));
  }

  private mappedInto(node: BotNode, field: string | undefined): Source[] {
    const edges = this.unit.incoming(node.name);
    const wanted = (key: string | undefined) => field === undefined || key === field;
    const mappings = edges.flatMap(passagesOfEdge).filter((p) => p.field === "with" && wanted(p.property?.key.text));
    const sources = this.sourcesIn(mappings);
    const launched = node.name === this.unit.entry;
    if (launched && this.unit.vars.has(field ?? "")) return [...sources, carry(this.variable(field))];
    const mapped = edges.some((edge) => mappingsOf(edge).some(({ key }) => wanted(key.text)));
    const unsure = launched || edges.some(({ syntax }) => syntax.broken) || (!mapped && field !== undefined);
    return unsure ? [...sources, carry(UNKNOWN_CELL)] : sources;
  }

  private output(node: BotNode | undefined, field: string | undefined): Cell {
    if (!node) return UNKNOWN_CELL;
    return getOrAdd(this.outputs(node), field, () => {
      const slot = fieldOf(this.unit, node, "output", field);
      const kind = producerKind(node);
      if (kind) return end({ kind, node, field }, slot);
      if (node.kind === "compute") {
        const expression = field === undefined ? undefined : expressionsOf(node).get(field);
        return { slot, expression, sources: lazy(() => this.computed(node, field)) };
      }
      return node.kind === "router" ? { slot, sources: lazy(() => this.routed(node, field)) } : UNKNOWN_CELL;
    });
  }

  private computed(node: BotNode, field: string | undefined): Source[] {
    const passages = field === undefined ? [...expressionsOf(node).values()] : [expressionsOf(node).get(field)];
    return passages.flatMap((passage) => (passage ? this.sourcesIn([passage]) : [carry(UNKNOWN_CELL)]));
  }

  private routed(router: BotNode, field: string | undefined): Source[] {
    if (routerModeOf(router) !== "fan_out_each") return [carry(this.input(router, field))];
    if (field === "index" || field === "count") return [carry(ENGINE_CELL)];
    const items = this.sourcesIn(
      ownPassagesOf(router).filter(({ property }) => property === propertyOf(router, "over")),
    );
    if (field === "item" || (field !== undefined && field === textAt(router, "as"))) return items;
    return [carry(this.input(router, field)), ...(field === undefined ? items : [])];
  }

  private sourcesIn(passages: readonly Passage[]): Source[] {
    return passages.flatMap((passage) => {
      const tree = passage.place === "expression" ? expressionOf(passage.text).expression : undefined;
      if (passage.place === "expression" && !tree) return [carry(UNKNOWN_CELL)];
      if (readsOf(passage).length === 0) return [carry(CONSTANT_CELL)];
      const exact = passage.place === "mapping" && loneReference(passage.text) !== undefined;
      const carried = new Set(tree && carriedIn(tree));
      return readsOf(passage).flatMap((read) =>
        this.named(passage, read).map((cell) => ({
          cell,
          carried: !read.expression || carried.has(read.expression.node),
          exact: exact && namesWholeCell(this.unit, passage, read),
        })),
      );
    });
  }
}

/** The entries of a compute's `expr:`, by field. */
export const expressionsOf = memo(
  (compute: BotNode): ReadonlyMap<string, Passage> =>
    new Map(
      ownPassagesOf(compute).flatMap((passage) =>
        passage.field === "expr" && passage.property ? [[passage.property.key.text, passage] as const] : [],
      ),
    ),
);

export const cellsOf = memo((unit: Unit) => new Cells(unit));
