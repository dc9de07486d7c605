import { ALWAYS, and, type Condition, maybe, NEVER, not, without } from "../../embedded/summary/values/conditions";
import { type BotEdge, isIteration, rankInScan } from "../../model/graph";
import { passagesOfEdge } from "../../model/passages";
import { routerModeOf } from "../../model/routers";
import type { Unit } from "../../model/unit";
import { type Expression, parseExpression, pathsOf } from "../../syntax/expressions/expression";
import type { Predicates } from "./predicates";
import { constant, fieldTerm, type Term, termOf } from "./terms";
import type { Value } from "../../model/values/value";

/** One way in which a run can go from a node to the next. */
export interface Move {
  readonly from: string;
  readonly to: string;
  /** Between parallel branches, which are taken one after another, `to` is not the edge's own. */
  readonly edge?: BotEdge;
  readonly when: Condition;
  /** The edges that would have been taken in its place, were their loops not spent. */
  readonly spent: readonly BotEdge[];
  /** The router's edge into the next parallel branch. */
  readonly launch?: BotEdge;
  /** The nodes of a parallel branch that fails, or that has no items. They have no answers afterwards. */
  readonly skipped?: readonly string[];
}

const EQUALITY = parseExpression("left == right").expression as Expression;

function equals(field: Term, value: Value): Term {
  const reads = new Map(pathsOf(EQUALITY).map(({ node }, index) => [node, index === 0 ? field : constant(value)]));
  return { kind: "formula", expression: EQUALITY, reads };
}

/** When an edge's own `when` holds. The plain form wants exactly that bool. */
export function conditionOn(unit: Unit, predicates: Predicates, edge: BotEdge): Condition {
  const { when } = edge.syntax;
  if (when?.kind === "field")
    return predicates.truthOf(equals(fieldTerm(unit, "output", edge.from, when.field.text), !when.negated));
  const passage = passagesOfEdge(edge).find(({ field }) => field === "when");
  return passage ? predicates.truthOf(termOf(unit, passage)) : ALWAYS;
}

const along = (edge: BotEdge, when: Condition, spent: Move["spent"] = []): Move[] =>
  when === NEVER ? [] : [{ from: edge.from, to: edge.to, edge, when, spent }];

/** The moves along a node's own edges. Any loop may be spent, and any `foreach` at its end. */
export function movesAlongEdges(unit: Unit, predicates: Predicates, name: string): Move[] {
  const edges = unit.outgoing(name);
  const mode = routerModeOf(unit.signature(name)?.relay) ?? "condition";
  const route = fieldTerm(unit, "output", name, "selected_route");
  if (mode === "llm") return edges.flatMap((edge) => along(edge, predicates.truthOf(equals(route, edge.to))));
  if (mode !== "condition") return edges.flatMap((edge) => along(edge, ALWAYS));

  let [noneHeld, noLoopHeld] = [ALWAYS, ALWAYS];
  const loops: BotEdge[] = [];
  return edges
    .toSorted((a, b) => rankInScan(a) - rankInScan(b))
    .flatMap((edge) => {
      const own = conditionOn(unit, predicates, edge);
      const open = and(noneHeld, own);
      const moves = [...along(edge, and(open, noLoopHeld)), ...along(edge, without(open, noLoopHeld), [...loops])];
      if (edge.syntax.loop) loops.push(edge);
      if (edge.syntax.loop) noLoopHeld = and(noLoopHeld, not(own));
      else noneHeld = without(noneHeld, isIteration(edge) ? and(own, maybe()) : own);
      return moves;
    });
}
