import { query } from "../incremental/query";
import { type BotEdge, isBare, isIteration, type Named, type Signature } from "../model/graph";
import { type Passage, passagesOfEdge } from "../model/passages";
import { routerModeOf } from "../model/routers";
import { fieldOf } from "../model/types";
import type { Unit } from "../model/unit";
import { expressionOf } from "../syntax/expressions/expression";
import { alikeRecords } from "../text/alike";
import { getOrAdd } from "../text/collections";
import { isNodeOrigin, type NodeOrigin, type Origin, originsIn, UNKNOWN_ORIGIN } from "./origins";
import { isNumberField, isVerdictField } from "./roles";
import { ALWAYS, and, not, requiredBy, type Truth, truthOf } from "./truth";

/** An edge's `when`, with the fields of computes replaced by their expressions. */
export interface Condition {
  readonly passage: Passage;
  readonly truth: Truth;
  readonly origins: readonly Origin[];
  /** The fields that must be true, or the numbers that must be 0, for it to hold. */
  readonly requires: readonly NodeOrigin[];
  /** The verdict fields that it reads, on whichever side. */
  readonly verdicts: readonly NodeOrigin[];
}

/** What must hold for an edge to be taken. */
export interface Guard {
  /** Of its condition, or for an edge with none, of those of its siblings that carry no loop. */
  readonly origins: readonly Origin[];
  /** Takes in that no sibling tried earlier held. */
  readonly requires: readonly NodeOrigin[];
}

/** A verdict field, or a tool's number. Ask it of what a condition requires or compares with 0. */
export function isVerdict(unit: Unit, { kind, node, field }: NodeOrigin): boolean {
  const slot = fieldOf(unit, node, "output", field);
  return isVerdictField(slot) || (kind === "tool" && isNumberField(slot));
}

/** Its edges are tried one by one. Any other router takes all of them, or picks for itself. */
const triesConditions = (node: Signature | undefined) => (routerModeOf(node?.relay) ?? "condition") === "condition";

const conditionOf = query((unit: Unit, edge: BotEdge): Condition | undefined => {
  const passage = edge.syntax.when && passagesOfEdge(edge).find(({ field }) => field === "when");
  if (!passage || !triesConditions(unit.signature(edge.from))) return undefined;
  const { when } = edge.syntax;
  const plain = truthOf(unit, passage);
  const truth = when?.kind === "field" && when.negated ? not(plain) : plain;
  const origins = expressionOf(passage.text).expression ? originsIn(unit, passage) : [UNKNOWN_ORIGIN];
  const verdicts = origins
    .filter(isNodeOrigin)
    .filter((origin) =>
      truth.counts.includes(origin)
        ? origin.kind === "tool"
        : isVerdictField(fieldOf(unit, origin.node, "output", origin.field)),
    );
  return { passage, truth, origins, requires: requiredBy(truth), verdicts };
});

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
  const guards = new Map<BotEdge, Guard>();
  const origins = new Set<Origin>(node && routerModeOf(node.relay) === "llm" ? [{ kind: "model", node }] : []);
  let noneHeld = ALWAYS;
  for (const edge of edges) {
    const condition = edge.syntax.when && conditionOf(unit, edge);
    if (!condition) continue;
    guards.set(edge, { origins: condition.origins, requires: requiredBy(and(noneHeld, condition.truth)) });
    if (isIteration(edge)) continue;
    noneHeld = and(noneHeld, not(condition.truth));
    for (const origin of condition.origins) origins.add(origin);
  }
  const otherwise = { origins: [...origins], requires: requiredBy(noneHeld) };
  for (const edge of edges) if (!guards.has(edge)) guards.set(edge, otherwise);
  return guards;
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
  for (const { origins, verdicts, truth } of conditionsOf(unit).values()) {
    for (const { node, field } of origins.filter(isNodeOrigin)) on(node).fields.add(field);
    for (const { node, field = "" } of verdicts) on(node).verdicts.add(field);
    for (const { node, field = "" } of truth.counts) on(node).counts.add(field);
  }
  return demands;
}, alikeRecords);

const demandsOn = query((unit: Unit, node: string) => demandsIn(unit).get(node), alikeRecords);

/** Some condition has the node as an origin, or with a field, that field. */
export function gates(unit: Unit, node: Named, field?: string): boolean {
  const fields = demandsOn(unit, node.name)?.fields;
  return fields !== undefined && (field === undefined || fields.has(field) || fields.has(undefined));
}

/** The node's verdict fields that some condition reads. */
export const gatingVerdictsOf = (unit: Unit, node: Named): string[] => [
  ...(demandsOn(unit, node.name)?.verdicts ?? []),
];

/** Some condition compares a number of the node with 0. */
export const isCountedOn = (unit: Unit, node: Named): boolean => Boolean(demandsOn(unit, node.name)?.counts.size);
