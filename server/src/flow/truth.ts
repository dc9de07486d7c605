import { query } from "../incremental/query";
import type { Passage } from "../model/passages";
import type { Unit } from "../model/unit";
import {
  type BinaryExpression,
  childrenOf,
  type Expression,
  expressionOf,
  pathOf,
} from "../syntax/expressions/expression";
import { type Cell, cellsNamedBy, MOST_CELLS_ALONE, namesWholeCell, slotOfCell, sourcesOf } from "./cells";
import { isNodeOrigin, type NodeOrigin } from "./origins";
import { isNumberField } from "./roles";

// Three-valued logic on one field at a time, through computes, mappings and routers. A bool field is false when it is
// false, and a number when it is not 0.

/** `all` is for a constant, of which the claim holds whatever the field. */
type Fields = readonly NodeOrigin[] | "all";

/** An `||`, which may lie in a compute. */
export interface Choice {
  readonly passage: Passage;
  readonly expression: BinaryExpression;
}

export interface Truth {
  /** It is false whenever one of these is false. */
  readonly needs: Fields;
  /** It is true whenever one of these is false. */
  readonly forcedBy: Fields;
  /** The numbers that it compares with 0. */
  readonly counts: readonly NodeOrigin[];
  /** The `||` that stand under an even number of negations, and under an odd one. */
  readonly choices: readonly Choice[];
  readonly negatedChoices: readonly Choice[];
}

const UNDECIDED: Truth = { needs: [], forcedBy: [], counts: [], choices: [], negatedChoices: [] };
export const ALWAYS: Truth = { ...UNDECIDED, forcedBy: "all" };

/** Lists are cut to this length, so that a long chain of computes stays linear. */
const MOST_ITEMS = 64;
const DEEPEST = 500;

function merge<Item>(a: readonly Item[], b: readonly Item[]): readonly Item[] {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  return [...new Set([...a, ...b])].slice(0, MOST_ITEMS);
}

const union = (a: Fields, b: Fields): Fields => (a === "all" || b === "all" ? "all" : merge(a, b));

const intersection = (a: Fields, b: Fields): Fields =>
  a === "all" ? b : b === "all" ? a : a.filter((field) => b.includes(field));

const combined = (a: Truth, b: Truth, needs: Fields, forcedBy: Fields): Truth => ({
  needs,
  forcedBy,
  counts: merge(a.counts, b.counts),
  choices: merge(a.choices, b.choices),
  negatedChoices: merge(a.negatedChoices, b.negatedChoices),
});

export const not = ({ needs, forcedBy, counts, choices, negatedChoices }: Truth): Truth => ({
  needs: forcedBy,
  forcedBy: needs,
  counts,
  choices: negatedChoices,
  negatedChoices: choices,
});

export const and = (a: Truth, b: Truth): Truth =>
  combined(a, b, union(a.needs, b.needs), intersection(a.forcedBy, b.forcedBy));

const or = (a: Truth, b: Truth): Truth => not(and(not(a), not(b)));

/** A value that is one of the two, and we cannot tell which. */
const oneOf = (a: Truth, b: Truth): Truth =>
  combined(a, b, intersection(a.needs, b.needs), intersection(a.forcedBy, b.forcedBy));

export const requiredBy = ({ needs }: Truth): readonly NodeOrigin[] => (needs === "all" ? [] : needs);

/** What is asked of a value: that it is true, or that it is 0. */
type Question = "true" | "zero";

/** How `x OPERATOR literal` reads as a question, and whether the answer is turned round. */
const COMPARISONS = new Map<string, readonly [Question, boolean]>([
  ["== true", ["true", false]],
  ["!= false", ["true", false]],
  ["== false", ["true", true]],
  ["!= true", ["true", true]],
  ["== 0", ["zero", false]],
  ["<= 0", ["zero", false]],
  ["< 1", ["zero", false]],
  ["!= 0", ["zero", true]],
  ["> 0", ["zero", true]],
  [">= 1", ["zero", true]],
]);

const mirrored = (operator: string) => operator.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<"));

class Reasoner {
  private readonly answers = { true: new Map<Cell, Truth>(), zero: new Map<Cell, Truth>() };

  constructor(
    private readonly unit: Unit,
    private cellsLeft = Infinity,
  ) {}

  get gaveUp(): boolean {
    return this.cellsLeft < 0;
  }

  ask(question: Question, passage: Passage, expression: Expression | undefined, depth: number): Truth {
    if (!expression || depth > DEEPEST) return UNDECIDED;
    if (expression.kind === "path") {
      const path = pathOf(expression);
      if (!path || !namesWholeCell(this.unit, passage, path)) return UNDECIDED;
      return this.askAll(question, cellsNamedBy(this.unit, passage, path), depth);
    }
    const truth = (part: Expression | undefined) => this.ask("true", passage, part, depth + 1);
    const decided = question === "true" ? this.logic(passage, expression, truth, depth) : undefined;
    if (decided) return decided;
    const counts = childrenOf(expression).reduce((all, child) => merge(all, truth(child).counts), UNDECIDED.counts);
    return { ...UNDECIDED, counts };
  }

  private logic(passage: Passage, expression: Expression, truth: (part?: Expression) => Truth, depth: number) {
    if (expression.kind === "literal" && typeof expression.value === "boolean") {
      return expression.value ? ALWAYS : not(ALWAYS);
    }
    if (expression.kind === "unary" && expression.operator === "!") return not(truth(expression.operand));
    if (expression.kind === "call" && expression.name.text === "if") {
      const [test = UNDECIDED, yes = UNDECIDED, no = UNDECIDED] = expression.args.map(truth);
      return or(and(test, yes), and(not(test), no));
    }
    if (expression.kind !== "binary") return undefined;
    const { operator, left, right } = expression;
    if (operator === "&&") return and(truth(left), truth(right));
    if (operator === "||") {
      const either = or(truth(left), truth(right));
      return { ...either, choices: merge(either.choices, [{ passage, expression }]) };
    }
    const [value, literal, sign] =
      left.kind === "literal" ? [right, left, mirrored(operator)] : [left, right, operator];
    const isComparable = literal.kind === "literal" && typeof literal.value !== "string";
    const [question, turned] = (isComparable && COMPARISONS.get(`${sign} ${literal.value}`)) || [];
    const answer = question && this.ask(question, passage, value, depth + 1);
    return answer && turned ? not(answer) : answer;
  }

  private askAll(question: Question, cells: readonly Cell[], depth: number): Truth {
    const [first = UNDECIDED, ...others] = cells.map((cell) => this.askCell(question, cell, depth + 1));
    return others.reduce(oneOf, first);
  }

  private askCell(question: Question, cell: Cell, depth: number): Truth {
    const answers = this.answers[question];
    if (answers.has(cell) || depth > DEEPEST || this.cellsLeft-- <= 0) return answers.get(cell) ?? UNDECIDED;
    // A cell that depends on its own earlier value finds this.
    answers.set(cell, UNDECIDED);
    const answer = this.answerOf(question, cell, depth);
    answers.set(cell, answer);
    return answer;
  }

  private answerOf(question: Question, cell: Cell, depth: number): Truth {
    const { origin, expression } = cell;
    if (expression) return this.ask(question, expression, expressionOf(expression.text).expression, depth + 1);
    if (!origin) {
      const sources = sourcesOf(this.unit, cell);
      const cells = sources.map((source) => source.cell);
      return sources.every(({ exact }) => exact) ? this.askAll(question, cells, depth) : UNDECIDED;
    }
    if (!isNodeOrigin(origin)) return UNDECIDED;
    const slot = slotOfCell(this.unit, cell);
    if (question === "true") return slot?.type === "bool" ? { ...UNDECIDED, needs: [origin] } : UNDECIDED;
    return isNumberField(slot) ? { ...UNDECIDED, needs: [origin], counts: [origin] } : UNDECIDED;
  }
}

const reasonerOf = query((unit: Unit) => new Reasoner(unit.pinned()));

/** What is known of an expression passage, or of a part of it. */
export function truthOf(unit: Unit, passage: Passage, part = expressionOf(passage.text).expression): Truth {
  const alone = new Reasoner(unit, MOST_CELLS_ALONE);
  const truth = alone.ask("true", passage, part, 0);
  return alone.gaveUp ? reasonerOf(unit).ask("true", passage, part, 0) : truth;
}
