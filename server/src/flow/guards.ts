import { query } from "../incremental/query";
import { type BotEdge, isBare, isIteration, type Named, type Signature } from "../model/graph";
import { type Passage, passagesOfEdge } from "../model/passages";
import { routerModeOf } from "../model/routers";
import { fieldOf } from "../model/types";
import type { Unit } from "../model/unit";
import { expressionOf } from "../syntax/expressions/expression";
import { alikeRecords } from "../text/alike";
import { getOrAdd, groupBy } from "../text/collections";
import { isNodeOrigin, type NodeOrigin, type Origin, originsIn, UNKNOWN_ORIGIN } from "./origins";
import { and, anyOf, type Condition as Test, NEVER } from "../embedded/summary/values/conditions";
import { isNumeric } from "../model/expression-types";
import { type Logic, logicOf, unlessTooComplex } from "./gates/logic";
import { domainOf, type Question, questionsIn, whenValue } from "./gates/questions";
import { soundsLikeVerdict } from "./heuristics/words";

/** An edge's `when`, with the fields of computes replaced by their expressions. */
export interface Condition {
  readonly passage: Passage;
  readonly origins: readonly Origin[];
  /** The bools that must be true, and the numbers that must be 0, for it to hold. */
  readonly requires: readonly NodeOrigin[];
  /** The tools' numbers whose being 0 it tests. */
  readonly counts: readonly NodeOrigin[];
  /** Those, and the bools that it reads that are named as verdicts. */
  readonly verdicts: readonly NodeOrigin[];
}

/** What must hold for an edge to be taken. */
export interface Guard {
  /** Of its condition, or for an edge with none, of those of its siblings that carry no loop. */
  readonly origins: readonly Origin[];
  /** Takes in that no sibling tried earlier held. */
  readonly requires: readonly NodeOrigin[];
}

const isYes = (value: unknown) => value === true || value === 0n || value === 0;

/** The origins of the bools and numbers of which a test tells `true` or 0 from the rest. */
function askedBy(logic: Logic, test: Test, origins: readonly Origin[]): (readonly [NodeOrigin, Question])[] {
  return questionsIn(logic, test).flatMap((question) => {
    const [{ node, name, slot } = {}] = question.fields;
    const origin = origins.filter(isNodeOrigin).find((one) => one.node.name === node && one.field === name);
    const tells = question.outcomes.some(
      ({ values }) =>
        values.length > 0 && values.every((value) => isYes(value) || Number(value) < 0) && values.some(isYes),
    );
    return origin && tells && (slot?.type === "bool" || isNumeric(slot?.type)) ? [[origin, question] as const] : [];
  });
}

function readingOf(unit: Unit, testIn: (logic: Logic) => Test | undefined, origins: readonly Origin[]) {
  const logic = logicOf(unit);
  const reading =
    logic &&
    unlessTooComplex(() => {
      const test = logic.expanded(testIn(logic) ?? NEVER);
      const asked = askedBy(logic, test, origins);
      const feasible = and(test, domainOf(questionsIn(logic, test)));
      const isNo = (value: unknown) => !isYes(value) && Number(value) >= 0;
      return {
        requires: asked.flatMap(([origin, question]) =>
          and(feasible, whenValue(question, isNo)) === NEVER ? origin : [],
        ),
        counts: asked.flatMap(([origin, { fields }]) =>
          origin.kind === "tool" && isNumeric(fields[0]?.slot?.type) ? origin : [],
        ),
      };
    });
  return reading ?? { requires: [], counts: [] };
}

/** Its edges are tried one by one. Any other router takes all of them, or picks for itself. */
const triesConditions = (node: Signature | undefined) => (routerModeOf(node?.relay) ?? "condition") === "condition";

const conditionOf = query((unit: Unit, edge: BotEdge): Condition | undefined => {
  const passage = edge.syntax.when && passagesOfEdge(edge).find(({ field }) => field === "when");
  if (!passage || !triesConditions(unit.signature(edge.from))) return undefined;
  const origins = expressionOf(passage.text).expression ? originsIn(unit, passage) : [UNKNOWN_ORIGIN];
  const { requires, counts } = readingOf(unit, ({ conditions }) => conditions.get(edge), origins);
  const isNamedSo = ({ node, field = "" }: NodeOrigin) =>
    fieldOf(unit, node, "output", field)?.type === "bool" && soundsLikeVerdict(field);
  const verdicts = origins.filter(isNodeOrigin).filter((origin) => counts.includes(origin) || isNamedSo(origin));
  return { passage, origins, requires, counts, verdicts };
}, alikeRecords);

export const conditionsOf = query((unit: Unit): ReadonlyMap<BotEdge, Condition> => {
  const conditions = new Map<BotEdge, Condition>();
  for (const edge of unit.edges) {
    const condition = edge.syntax.when && conditionOf(unit, edge);
    if (condition) conditions.set(edge, condition);
  }
  return conditions;
});

const guardsFrom = query((unit: Unit, source: string): ReadonlyMap<BotEdge, Guard> => {
  const edges = unit.outgoing(source);
  const node = unit.signature(source);
  const routed: Origin[] = node && routerModeOf(node.relay) === "llm" ? [{ kind: "model", node }] : [];
  const originsOn = (tested: readonly BotEdge[]) => [
    ...new Set([...routed, ...tested.flatMap((edge) => (edge.syntax.when && conditionOf(unit, edge)?.origins) ?? [])]),
  ];
  const [all, otherwise] = [originsOn(edges), originsOn(edges.filter((edge) => !isIteration(edge)))];
  const moves = groupBy(logicOf(unit)?.moves.get(source) ?? [], ({ edge }) => edge);
  return new Map(
    edges.map((edge) => {
      const taken = () => anyOf(moves.get(edge)?.map(({ when }) => when) ?? []);
      const origins = (edge.syntax.when && conditionOf(unit, edge)?.origins) ?? otherwise;
      return [edge, { origins, requires: all.length > 0 ? readingOf(unit, taken, all).requires : [] }];
    }),
  );
}, alikeRecords);

export const guardOf = (unit: Unit, edge: BotEdge): Guard => guardsFrom(unit, edge.from).get(edge) as Guard;

/** The loop-free edge that a node takes when no condition holds and its loops are spent. */
export function fallbackOf(unit: Unit, name: string): BotEdge | undefined {
  const edges = triesConditions(unit.signature(name)) ? unit.outgoing(name) : [];
  return edges.find((edge) => edge.syntax.else && !isIteration(edge)) ?? edges.find(isBare);
}

/** What the conditions of a workflow ask of one node. */
interface Demands {
  /** `undefined` is the whole output. */
  readonly fields: Set<string | undefined>;
  readonly verdicts: Set<string>;
  readonly counts: Set<string>;
}

const demandsIn = query((unit: Unit) => {
  const demands = new Map<string, Demands>();
  const on = ({ name }: Named) =>
    getOrAdd(demands, name, (): Demands => ({ fields: new Set(), verdicts: new Set(), counts: new Set() }));
  for (const { origins, verdicts, counts } of conditionsOf(unit).values()) {
    for (const { node, field } of origins.filter(isNodeOrigin)) on(node).fields.add(field);
    for (const { node, field = "" } of verdicts) on(node).verdicts.add(field);
    for (const { node, field = "" } of counts) on(node).counts.add(field);
  }
  return demands;
}, alikeRecords);

const demandsOn = query((unit: Unit, node: string) => demandsIn(unit).get(node), alikeRecords);

/** Some condition has the node as an origin, or with a field, that field. */
export function gates(unit: Unit, node: Named, field?: string): boolean {
  const fields = demandsOn(unit, node.name)?.fields;
  return fields !== undefined && (field === undefined || fields.has(field) || fields.has(undefined));
}

/** The node's fields that some condition counts, or reads under a verdict's name. */
export const namedVerdictsOf = (unit: Unit, node: Named): string[] => [...(demandsOn(unit, node.name)?.verdicts ?? [])];

/** Some condition compares a number of the node with 0. */
export const isCountedOn = (unit: Unit, node: Named): boolean => Boolean(demandsOn(unit, node.name)?.counts.size);
