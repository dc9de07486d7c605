import {
  type Atom,
  and,
  certain,
  type Condition,
  ifElse,
  maybe,
  not,
  or,
  TooComplex,
} from "../../embedded/summary/values/conditions";
import { isTruthy } from "../../model/evaluate/evaluate";
import type { Passage } from "../../model/passages";
import { type BinaryExpression, isComparison } from "../../syntax/expressions/expression";
import { getOrAdd } from "../../text/collections";
import {
  type Field,
  fieldsIn,
  type Formula,
  keyOf,
  leavesOf,
  operandsOf,
  type Term,
  valueOf,
  withOperands,
} from "./terms";

/** A test of the vars, or of one side of one node, such as `exit_code == 0`. A run's state is which of them hold. */
export interface Predicate {
  readonly term: Term;
  readonly side: Field["side"];
  readonly node: string;
  /** Those of the node. The term may read vars too. */
  readonly fields: readonly Field[];
  readonly holds: Condition;
}

/** An `||`, and when each of its sides holds. */
export interface Choice {
  readonly passage: Passage;
  readonly expression: BinaryExpression;
  readonly left: Condition;
  readonly right: Condition;
}

const MOST_PREDICATES = 2000;
/** A counter's test grows with each round that it is followed back through. */
const LONGEST_KEY = 400;

const callOf = (term: Term, name: string) =>
  term.kind === "formula" && term.expression.kind === "call" && term.expression.name.text === name;

function isBoolean(term: Term): boolean {
  const operator = term.kind === "formula" && "operator" in term.expression ? term.expression.operator : "";
  return /^(?:!|&&|\|\|)$/.test(operator) || isComparison(operator);
}

/** Splits terms into predicates. What fits none becomes a condition that may be anything, each time that it is met. */
export class Predicates {
  readonly byAtom = new Map<Atom, Predicate>();
  readonly choices = new Map<BinaryExpression, Choice>();
  private readonly byKey = new Map<string, Predicate>();

  truthOf(term: Term): Condition {
    if (term.kind !== "formula") return this.whole(term);
    const { expression, passage } = term;
    const operands = operandsOf(term);
    const truths = () => operands.map((operand) => this.truthOf(operand)) as [Condition, Condition, Condition];
    if (callOf(term, "if") && operands.length === 3) return ifElse(...truths());
    if (expression.kind === "unary" && expression.operator === "!") return not(truths()[0]);
    if (expression.kind !== "binary") return this.whole(term);
    if (expression.operator !== "&&" && expression.operator !== "||") return this.compared(term, expression, operands);
    const [left, right] = truths();
    if (expression.operator === "&&") return and(left, right);
    if (passage && !this.choices.has(expression)) this.choices.set(expression, { passage, expression, left, right });
    return or(left, right);
  }

  private compared(term: Formula, { operator }: BinaryExpression, operands: readonly Term[]): Condition {
    for (const [index, operand] of isComparison(operator) ? operands.entries() : []) {
      const other = operands[1 - index];
      if (operand.kind !== "formula") continue;
      const [test, yes, no] = callOf(operand, "if") ? operandsOf(operand) : [];
      const having = (value: Term) => this.truthOf(withOperands(term, operands.with(index, value)));
      if (test && yes && no) return ifElse(this.truthOf(test), having(yes), having(no));
      if (
        isBoolean(operand) &&
        other?.kind === "constant" &&
        typeof other.value === "boolean" &&
        /^[=!]=/.test(operator)
      )
        return other.value === (operator === "==") ? this.truthOf(operand) : not(this.truthOf(operand));
    }
    return this.whole(term);
  }

  private whole(term: Term): Condition {
    if (leavesOf(term).every(({ kind }) => kind === "constant")) {
      const value = valueOf(term, () => undefined);
      return value === undefined ? maybe() : certain(isTruthy(value));
    }
    const all = fieldsIn(term);
    const own = all.filter(({ side }) => side !== "var");
    const fields = own.length > 0 ? own : all;
    const [key, first] = [keyOf(term), fields[0]];
    if (!key || !first || key.length > LONGEST_KEY) return maybe();
    const { side, node } = first;
    if (fields.some((field) => field.side !== side || field.node !== node)) return maybe();
    return getOrAdd(this.byKey, key, () => {
      if (this.byKey.size >= MOST_PREDICATES) throw new TooComplex();
      const predicate = { term, side, node, fields, holds: maybe() };
      this.byAtom.set(predicate.holds.atom, predicate);
      return predicate;
    }).holds;
  }
}
