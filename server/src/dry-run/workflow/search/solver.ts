import { query } from "../../../incremental/query";
import { evaluate, isTruthy } from "../../../model/evaluate/evaluate";
import { isCollection, isList, isNumber, type Value } from "../../../model/values/value";
import {
  type BinaryExpression,
  type CallExpression,
  type Expression,
  isComparison,
} from "../../../syntax/expressions/expression";
import { getOrAdd } from "../../../text/collections";
import type { Allowance } from "../limits";
import { ABSENT, type Calculation, type Choice, memberOf, type Term } from "../terms";
import type { Test } from "../trace";
import { FALSE_VALUES, TRUE_VALUES } from "../walk/routing";
import { around, itemFor, ofLength, operandsFor, valuesFor, withMember } from "./examples";

/** Other values for some of a walk's choices. */
export type Changes = ReadonlyMap<Choice, Value>;

/** It is met if any of its tests comes out as `passes` says. */
export interface Requirement {
  readonly tests: readonly Test[];
  readonly passes: boolean;
}

/** Which values a choice may be given. */
export type Filter = (choice: Choice, value: Value) => boolean;

type Reads = Calculation["reads"];
/** The values to try for one of several operands, once the changes so far are made. */
type Aim = (position: number, changes: Changes) => readonly Value[];

const valuesUnder = query<Changes, Map<Term, Value | undefined>>(() => new Map());

export function valueOf(term: Term, changes: Changes): Value | undefined {
  const { recipe } = term;
  if (!recipe || changes.size === 0) return term.value;
  if (recipe.kind === "choice") return changes.get(recipe.choice) ?? term.value;
  return getOrAdd(valuesUnder(changes), term, () => {
    const inputs = recipe.kind === "member" ? [recipe.of] : [...recipe.reads.values()];
    if (inputs.every((input) => valueOf(input, changes) === input.value)) return term.value;
    if (recipe.kind === "member") return memberOf(valueOf(recipe.of, changes), recipe.key);
    return resultOf(recipe.expression, recipe.reads, changes);
  });
}

const resultOf = (expression: Expression, reads: Reads, changes: Changes) =>
  evaluate(expression, ({ node }) => valueOf(reads.get(node) ?? ABSENT, changes)).value;

const isMet = ({ tests, passes }: Requirement, changes: Changes) =>
  tests.some((test) => test.passes(valueOf(test.term, changes)) === passes);

/** Changes under which all the requirements are met, if some are found before the tries run out. */
export function solve(requirements: readonly Requirement[], tries: Allowance, allows?: Filter): Changes | undefined {
  return new Solver(tries, allows).repair(requirements, new Map());
}

/**
 * Pushes wanted values down through expressions, computes and mappings to the choices that they rest on. What comes
 * back up is only a proposal, which is judged by evaluating it with the same evaluator as the walk's.
 */
class Solver {
  constructor(
    private readonly tries: Allowance,
    private readonly allows: Filter = () => true,
  ) {}

  /** Mends the first requirement that is not met, without breaking an earlier one, and then the rest. */
  repair(requirements: readonly Requirement[], changes: Changes): Changes | undefined {
    const index = requirements.findIndex((requirement) => !isMet(requirement, changes));
    const broken = requirements[index];
    if (!broken) return changes;
    const kept = [broken, ...requirements.slice(0, index)];
    for (const test of broken.tests) {
      for (const proposal of this.forTerm(test.term, broken.passes ? test.passing : test.failing, changes)) {
        const solution = kept.every((one) => isMet(one, proposal)) && this.repair(requirements, proposal);
        if (solution) return solution;
      }
    }
    return undefined;
  }

  private *forTerm({ recipe }: Term, wanted: readonly Value[], changes: Changes): Iterable<Changes> {
    if (recipe?.kind === "expression") yield* this.forExpression(recipe.expression, recipe.reads, wanted, changes);
    else if (recipe?.kind === "member") {
      const holder = valueOf(recipe.of, changes);
      const holders = wanted.flatMap((value) => withMember(holder, recipe.key, value));
      yield* this.forTerm(recipe.of, holders, changes);
    } else if (recipe) {
      for (const value of valuesFor(recipe.choice, wanted)) {
        if (this.tries.spend() && this.allows(recipe.choice, value)) yield new Map(changes).set(recipe.choice, value);
      }
    }
  }

  private *forExpression(
    node: Expression,
    reads: Reads,
    wanted: readonly Value[],
    changes: Changes,
  ): Iterable<Changes> {
    if (wanted.length === 0 || !this.tries.spend()) return;
    const into = (inner: Expression, values: readonly Value[]) => this.forExpression(inner, reads, values, changes);
    switch (node.kind) {
      case "path":
        return yield* this.forTerm(reads.get(node) ?? ABSENT, wanted, changes);
      case "unary":
        if (node.operator === "-")
          return yield* into(
            node.operand,
            wanted.flatMap((v) => (isNumber(v) ? -v : [])),
          );
        for (const truth of truthsIn(wanted)) yield* this.force(node.operand, reads, !truth, changes);
        return;
      case "binary":
        return yield* this.forBinary(node, reads, wanted, changes);
      case "index":
      case "field": {
        const key = node.kind === "field" ? node.field.text : resultOf(node.index, reads, changes);
        const holder = resultOf(node.target, reads, changes);
        return yield* into(
          node.target,
          wanted.flatMap((value) => withMember(holder, key, value)),
        );
      }
      case "list":
        return yield* this.forOperands(node.items, reads, () => wanted.filter(isList).flat(), changes);
      case "call":
        return yield* this.forCall(node, reads, wanted, changes);
    }
  }

  /** Only the changes under which the expression is as true or false as asked. */
  private *force(node: Expression, reads: Reads, truth: boolean, changes: Changes): Iterable<Changes> {
    const holds = (under: Changes) => {
      const value = resultOf(node, reads, under);
      return value !== undefined && isTruthy(value) === truth;
    };
    if (holds(changes)) return yield changes;
    for (const proposal of this.forExpression(node, reads, truth ? TRUE_VALUES : FALSE_VALUES, changes)) {
      if (holds(proposal)) yield proposal;
    }
  }

  private *forBinary(node: BinaryExpression, reads: Reads, wanted: readonly Value[], changes: Changes) {
    const { operator, left, right } = node;
    if (operator === "&&" || operator === "||") {
      for (const truth of truthsIn(wanted)) {
        const needsBoth = truth === (operator === "&&");
        for (const first of this.force(left, reads, truth, changes)) {
          yield* needsBoth ? this.force(right, reads, truth, first) : [first];
        }
        if (!needsBoth) yield* this.force(right, reads, truth, changes);
      }
      return;
    }
    const aim: Aim = (position, under) => {
      const other = resultOf(position === 0 ? right : left, reads, under);
      if (isComparison(operator)) return around(other);
      return wanted.flatMap((value) => operandsFor(operator, position === 0, other, value)).slice(0, MOST_AIMS);
    };
    yield* this.forOperands([left, right], reads, aim, changes);
  }

  private *forCall({ name, args, lambda }: CallExpression, reads: Reads, wanted: readonly Value[], changes: Changes) {
    const [first, second, third] = args;
    if (name.text === "if" && first && second && third) {
      for (const truth of [true, false]) {
        for (const decided of this.force(first, reads, truth, changes)) {
          yield decided;
          yield* this.forExpression(truth ? second : third, reads, wanted, decided);
        }
      }
      return;
    }
    const aim: Aim = (position, under) => {
      if (name.text === "length") return wanted.flatMap(ofLength).slice(0, MOST_AIMS);
      if (name.text === "contains" && first && second) {
        const other = resultOf(position === 0 ? second : first, reads, under) ?? null;
        return position === 0 ? [[other], []] : [...(isList(other) ? other.slice(0, MOST_AIMS) : []), "x", ""];
      }
      // A function that keeps or sums up a list gives a value back when it is handed a list of that value.
      const values = [...wanted, ...wanted.flatMap((value) => (isCollection(value) ? [] : [[value]]))];
      const item = lambda && itemFor(lambda);
      return values.map((v) => (item !== undefined && isList(v) ? v.map(() => item) : v)).slice(0, MOST_AIMS);
    };
    yield* this.forOperands(args, reads, aim, changes);
  }

  /** Moves each operand alone, and then several together. */
  private *forOperands(nodes: readonly Expression[], reads: Reads, aim: Aim, changes: Changes): Iterable<Changes> {
    const pending = [{ from: 0, changes }];
    for (const { from, changes: earlier } of pending) {
      for (const [position, node] of nodes.entries()) {
        if (this.tries.left < 0) return;
        if (position < from || node.kind === "literal") continue;
        for (const proposal of this.forExpression(node, reads, aim(position, earlier), earlier)) {
          yield proposal;
          if (position + 1 < nodes.length) pending.push({ from: position + 1, changes: proposal });
        }
      }
    }
  }
}

/** Each operator can multiply the wanted values, so their number is bounded. */
const MOST_AIMS = 24;

const truthsIn = (values: readonly Value[]) => new Set(values.map(isTruthy));
