import {
  type BinaryExpression,
  type CallExpression,
  type Expression,
  type ExpressionPath,
  isComparison,
  type Lambda,
  pathOf,
} from "../../syntax/expressions/expression";
import type { Span } from "../../text/span";
import { drill, isList, type Value } from "../values/value";
import { Budget } from "./budget";
import { Arguments, BUILTINS } from "./builtins";
import { calculate, compare, EvaluationFault, isTruthy, negate, subscript } from "./operators";

export { isTruthy };

/** Gives the value at the whole of a path, or undefined if there is none. Only paths that are reached are asked for. */
export type Scope = (path: ExpressionPath) => Value | undefined;

/** The span is that of the innermost expression that failed. */
export interface EvaluationError extends Span {
  readonly message: string;
}

export type Evaluation =
  | { readonly value: Value; readonly error?: undefined }
  | { readonly value?: undefined; readonly error: EvaluationError };

export function evaluate(expression: Expression, scope: Scope): Evaluation {
  const evaluator = new Evaluator(scope);
  try {
    return { value: evaluator.value(expression) };
  } catch (fault) {
    if (!(fault instanceof EvaluationFault)) throw fault;
    const { start, end } = evaluator.current ?? expression;
    return { error: { start, end, message: fault.message } };
  }
}

class Evaluator {
  /** The innermost expression that has begun and not finished. */
  current: Expression | undefined;
  private readonly budget = new Budget();
  private readonly locals: { name: string; value: Value }[] = [];

  constructor(private readonly scope: Scope) {}

  value(expression: Expression): Value {
    const outer = this.current;
    this.current = expression;
    this.budget.step();
    const value = this.budget.admit(this.compute(expression));
    this.current = outer;
    return value;
  }

  private compute(expression: Expression): Value {
    switch (expression.kind) {
      case "literal":
        return expression.value;
      case "path": {
        const path = pathOf(expression);
        if (path) return this.scope(path) ?? null;
        const [name, ...fields] = expression.segments.map((segment) => segment.text);
        return drill(this.locals.findLast((local) => local.name === name)?.value, fields) ?? null;
      }
      case "unary":
        return expression.operator === "!" ? !this.holds(expression.operand) : negate(this.value(expression.operand));
      case "binary":
        return this.binary(expression);
      case "index":
        return subscript(this.value(expression.target), this.value(expression.index));
      case "field":
        return subscript(this.value(expression.target), expression.field.text);
      case "list":
        return expression.items.map((item) => this.value(item));
      case "object":
        return new Map(expression.entries.map(({ key, value }) => [key.text, this.value(value)]));
      case "call":
        return this.call(expression);
    }
  }

  private holds(expression: Expression): boolean {
    return isTruthy(this.operand(expression));
  }

  /** A value that an operator reads: all of it if it is a string. */
  private operand(expression: Expression): Value {
    const value = this.value(expression);
    if (typeof value === "string") this.budget.read(value);
    return value;
  }

  private binary({ operator, left, right }: BinaryExpression): Value {
    if (operator === "&&") return this.holds(left) && this.holds(right);
    if (operator === "||") return this.holds(left) || this.holds(right);
    const [a, b] = [this.operand(left), this.operand(right)];
    return isComparison(operator) ? compare(operator, a, b) : calculate(operator, a, b);
  }

  private call({ name: { text: name }, args, lambda }: CallExpression): Value {
    if (name === "if") {
      const [condition, then, otherwise] = args as [Expression, Expression, Expression];
      return this.value(this.holds(condition) ? then : otherwise);
    }
    const values = args.map((argument) => this.value(argument));
    const given = new Arguments(name, values);
    if (lambda) return this.combine(name, given, lambda);
    if (name !== "length" || !isList(values[0])) this.budget.read(values);
    const builtin = BUILTINS[name];
    if (!builtin) throw new EvaluationFault(`Botwright cannot evaluate ${name}().`);
    return builtin(given);
  }

  private combine(name: string, args: Arguments, { parameters, body }: Lambda): Value {
    const apply = (...values: Value[]) => {
      this.budget.visit();
      this.locals.push(...parameters.map(({ text }, position) => ({ name: text, value: values[position] ?? null })));
      const result = this.value(body);
      this.locals.length -= parameters.length;
      return result;
    };
    const items = args.list(0);
    if (name === "map") return items.map((item) => apply(item));
    if (name === "filter") return items.filter((item) => isTruthy(apply(item)));
    return items.reduce<Value>((total, item) => apply(total, item), args.value(1));
  }
}
