import {
  and,
  anyOf,
  canBoth,
  type Condition,
  implies,
  NEVER,
  projected,
} from "../../embedded/summary/values/conditions";
import { query } from "../../incremental/query";
import type { Unit } from "../../model/unit";
import { getOrAdd } from "../../text/collections";
import { soundsLikePraise } from "../heuristics/words";
import { writerNamesOf } from "../roles";
import { search } from "../routes";
import { discardsOf, landingsOf } from "./landings";
import { type Logic, logicOf, unlessTooComplex } from "./logic";
import type { Move } from "./moves";
import { domainOf, type Outcome, type Question, questionsIn, whenValue } from "./questions";

// Which answer is a "no" is read from the workflow: the one that fails the run, or sends the work back.

/** A node whose conditions can turn work away. */
export interface Decision {
  readonly node: string;
  readonly moves: readonly Move[];
  /** Those that do not end in failure, go back, or undo the work. */
  readonly onward: readonly Move[];
  /** When work goes on while no loop is spent, in terms of vars and answers. */
  readonly passes: Condition;
}

export interface Objections {
  readonly decisions: readonly Decision[];
  /** The outcomes that never help work along, where some other does. */
  readonly byQuestion: ReadonlyMap<Question, Condition>;
  /** Bools named as praise, on whose `true` work is turned away. Their `false` is taken for the objection. */
  readonly inverted: ReadonlyMap<Question, Decision>;
}

const MOST_NODES_SEARCHED = 200;

function nearby(unit: Unit, start: string, passes: (name: string) => boolean) {
  let searched = 0;
  return search(unit, [start], { passes: (name) => passes(name) && ++searched < MOST_NODES_SEARCHED });
}

/** Nothing lands after it without coming to the same node again. */
function goesRound(unit: Unit, { from, to }: Move): boolean {
  if (to === from) return true;
  const beyond = nearby(unit, to, (name) => name !== from);
  return beyond.has(from) && ![to, ...beyond.keys()].some((name) => landingsOf(unit).has(name));
}

function onwardTest(unit: Unit): (move: Move) => boolean {
  const [writers, landings] = [writerNamesOf(unit), landingsOf(unit)];
  const discarding = discardsOf(unit);
  const canLand = unit.ancestors(landings.keys());
  const direct = search(unit, landings.keys(), { backwards: true, passes: (name) => !writers.has(name) });
  const regions = new Map<string, ReturnType<typeof nearby>>();
  const reached = (start: string) => getOrAdd(regions, start, () => nearby(unit, start, (name) => !writers.has(name)));
  return (move) => {
    const { from, to } = move;
    if (discarding.has(to)) return false;
    if (landings.has(to) || (direct.has(to) && !writers.has(to))) return true;
    if (!canLand.has(to) || to === from) return false;
    const next = writers.has(to) ? [to] : [...reached(to).keys()];
    const comesBack = (writer: string) => writer === from || reached(writer).has(from);
    return !next.some((name) => writers.has(name) && comesBack(name)) && !goesRound(unit, move);
  };
}

/** The condition, for values that the fields can have. */
export const possible = (logic: Logic, condition: Condition): Condition =>
  and(condition, domainOf(questionsIn(logic, condition)));

/** Whether a move can be made where something holds of the answers. */
export const canMove = (logic: Logic, move: Move, answers: Condition): boolean =>
  possible(logic, and(logic.expanded(move.when), answers)) !== NEVER;

/** The move by which bad work goes on from a node that turns good work away. */
export function invertedMoveAt(logic: Logic, decision: Decision, good: Condition, bad: Condition): Move | undefined {
  if (good === NEVER || possible(logic, and(decision.passes, good)) !== NEVER) return undefined;
  const move = decision.onward.find((one) => one.spent.length === 0 && canMove(logic, one, bad));
  // Good work that goes round for the next item has its own way out at the end.
  const leavesOtherwise = decision.onward.some(
    (one) => one.to !== move?.to && one.spent.some(({ syntax }) => syntax.when) && canMove(logic, one, good),
  );
  return leavesOtherwise ? undefined : move;
}

function helpfulOutcomes(logic: Logic, question: Question, feasible: Condition): Outcome[] {
  const rests = question.outcomes.map(({ when }) =>
    projected(and(feasible, when), (atom) => logic.questionAt.get(atom) !== question),
  );
  return question.outcomes.filter((_, index) => rests.some((other) => !implies(rests[index] as Condition, other)));
}

function isPraise(unit: Unit, { isPlain, fields: [field] }: Question): boolean {
  if (!isPlain || field?.side !== "output" || field.slot?.type !== "bool") return false;
  return soundsLikePraise(field.name) || (field.name === "clean" && unit.signature(field.node)?.kind !== "tool");
}

function findObjections(unit: Unit, logic: Logic): Objections {
  const isOnward = onwardTest(unit);
  const decisions = [...logic.moves].flatMap(([node, moves]): Decision[] => {
    if (moves.every(({ when }) => when.size === 0)) return [];
    const onward = moves.filter(isOnward);
    const passes = logic.expanded(anyOf(onward.flatMap(({ when, spent }) => (spent.length === 0 ? when : []))));
    return passes.size === 0 ? [] : [{ node, moves, onward, passes }];
  });
  const writers = writerNamesOf(unit);
  const entry = unit.entry ?? "";
  const early =
    writers.size === 0 || writers.has(entry)
      ? new Map()
      : search(unit, [entry], { passes: (name) => !writers.has(name) });
  // A yes that comes before any work may be what starts it.
  const judgesWork = ({ fields }: Question) =>
    writers.size === 0 || fields.every(({ node }) => writers.has(node) || (node !== entry && !early.has(node)));
  const helpful = new Set<Outcome>();
  const asked = new Set<Question>();
  const inverted = new Map<Question, Decision>();
  for (const decision of decisions) {
    // What a tool says only to have the run go round again, with no writer, sets the pace and is no verdict.
    const asksTool = questionsIn(logic, decision.passes).some(
      ({ fields }) => unit.signature(fields[0]?.node ?? "")?.kind === "tool",
    );
    const rounds = decision.onward.filter((move) => asksTool && move.spent.length === 0 && goesRound(unit, move));
    const feasible = possible(logic, decision.passes);
    const pacing = questionsIn(logic, logic.expanded(anyOf(rounds.map(({ when }) => when))));
    for (const question of questionsIn(logic, decision.passes)) {
      if (pacing.includes(question) && unit.signature(question.fields[0]?.node ?? "")?.kind === "tool") continue;
      asked.add(question);
      for (const outcome of helpfulOutcomes(logic, question, feasible)) helpful.add(outcome);
      const [good, bad] = [whenValue(question, (value) => value === true), whenValue(question, (value) => !value)];
      if (
        isPraise(unit, question) &&
        judgesWork(question) &&
        !canBoth(good, bad) &&
        invertedMoveAt(logic, decision, good, bad)
      )
        inverted.set(question, decision);
    }
  }
  const byQuestion = new Map<Question, Condition>();
  for (const question of asked) {
    const others = question.outcomes.filter((outcome) => !helpful.has(outcome));
    if (inverted.has(question))
      byQuestion.set(
        question,
        whenValue(question, (value) => !value),
      );
    else if (others.length > 0 && others.length < question.outcomes.length)
      byQuestion.set(question, anyOf(others.map(({ when }) => when)));
  }
  return { decisions, byQuestion, inverted };
}

export const objectionsOf = query((unit: Unit): Objections | undefined => {
  const logic = logicOf(unit);
  return logic && unlessTooComplex(() => findObjections(unit, logic));
});
