import { allOf, and, canBoth, anyOf, atomsOf, type Condition, not } from "../../embedded/summary/values/conditions";
import { isTruthy } from "../../model/evaluate/evaluate";
import { isNumber, type Value, wholeNumber } from "../../model/values/value";
import { isComparison } from "../../syntax/expressions/expression";
import { groupBy } from "../../text/collections";
import type { Logic } from "./logic";
import type { Predicate } from "./predicates";
import { type Field, keyOf, operandsOf, type Term, valueOf } from "./terms";

/** All that a workflow asks of one field, or one test that is no plain comparison. */
export interface Question {
  readonly fields: readonly Field[];
  readonly predicates: readonly Predicate[];
  /** Every way in which the predicates can come out, for a value of the field's type. */
  readonly outcomes: readonly Outcome[];
  readonly domain: Condition;
  /** It is about one field, and each outcome has values. */
  readonly isPlain: boolean;
}

export interface Outcome {
  readonly when: Condition;
  readonly values: readonly Value[];
}

const LONGEST_SAMPLE = 100;

function measuredIn(term: Term): Term | undefined {
  const isLength = term.kind === "formula" && term.expression.kind === "call" && term.expression.name.text === "length";
  return isLength ? operandsOf(term)[0] : term;
}

/** For a field or its length, alone or compared with a constant: that constant. */
function constantsIn(term: Term): Value[] | undefined {
  if (measuredIn(term)?.kind === "field") return [];
  if (term.kind !== "formula" || term.expression.kind !== "binary" || !isComparison(term.expression.operator))
    return undefined;
  const operands = operandsOf(term);
  const known = operands.find((operand) => operand.kind === "constant");
  const other = operands.find((operand) => operand !== known);
  if (!known || !other || measuredIn(other)?.kind !== "field") return undefined;
  const isOrderOfTexts = typeof known.value === "string" && /[<>]/.test(term.expression.operator);
  return isOrderOfTexts || (other.kind !== "field" && Number(known.value) > LONGEST_SAMPLE) ? undefined : [known.value];
}

/** Values on each side of each constant, and so one for every outcome. */
function samplesOf(slot: Field["slot"], constants: readonly Value[]): Value[] {
  const bounds = [0, ...constants.filter(isNumber).map(Number)].sort((a, b) => a - b);
  const integers = bounds.flatMap((bound) => [0, 1, -1].flatMap((step) => wholeNumber(Math.floor(bound) + step) ?? []));
  const floats = bounds.flatMap((bound, index) => [bound, (bound + (bounds[index + 1] ?? bound + 2)) / 2, bound - 1]);
  const lengths = integers.map(Number).filter((length) => length >= 0 && length <= LONGEST_SAMPLE + 1);
  const words = constants.filter((value) => typeof value === "string");
  const texts = [...words, ...lengths.map((length) => "x".repeat(length)), `${words.join("")}x`];
  const lists = lengths.map((length) => Array.from({ length }, () => slot?.values?.[0] ?? "x"));
  const byType = {
    bool: [true, false],
    int: integers,
    float: floats,
    string: slot?.values ?? texts,
    "string[]": lists,
  };
  return slot?.type && slot.type in byType
    ? [...byType[slot.type as keyof typeof byType]]
    : Object.values(byType).flat();
}

/** How the predicates come out for given values. One whose evaluation fails may be anything. */
export const outcomeFor = (predicates: readonly Predicate[], read: (field: Field) => Value | undefined): Condition =>
  allOf(
    predicates.flatMap(({ term, holds }) => {
      const value = valueOf(term, read);
      return value === undefined ? [] : isTruthy(value) ? holds : not(holds);
    }),
  );

/** The questions that the predicates of one node make up. */
export function questionsFrom(all: readonly Predicate[]): Question[] {
  const groups = groupBy(all, (one) => (constantsIn(one.term) ? keyOf(one.fields[0] as Field) : one));
  return [...groups].map(([key, predicates]): Question => {
    const [{ fields, holds }] = predicates;
    const isPlain = typeof key === "string";
    const constants = predicates.flatMap(({ term }) => constantsIn(term) ?? []);
    const samples = isPlain ? samplesOf(fields[0]?.slot, constants) : [];
    const outcomes = isPlain
      ? [...groupBy(samples, (value) => outcomeFor(predicates, () => value))].map(([when, values]) => ({
          when,
          values,
        }))
      : [holds, not(holds)].map((when) => ({ when, values: [] }));
    return { fields, predicates, outcomes, domain: anyOf(outcomes.map(({ when }) => when)), isPlain };
  });
}

export const questionsIn = (logic: Pick<Logic, "questionAt">, condition: Condition): Question[] => [
  ...new Set(atomsOf(condition).flatMap((atom) => logic.questionAt.get(atom) ?? [])),
];

export const domainOf = (questions: readonly Question[]): Condition => allOf(questions.map(({ domain }) => domain));

/** The outcomes for which some value passes a test. */
export const whenValue = ({ outcomes }: Question, test: (value: Value) => boolean): Condition =>
  anyOf(outcomes.filter(({ values }) => values.some(test)).map(({ when }) => when));

/** Narrows some answers by each objection in turn, leaving out those that contradict the ones before. */
export const raising = (answers: Condition, objections: readonly Condition[]): Condition =>
  objections.reduce((raised, next) => (canBoth(raised, next) ? and(raised, next) : raised), answers);
