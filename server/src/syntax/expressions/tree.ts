import type { Span } from "../../text/span";
import type { Segment } from "../strings/template";

// Spans are offsets in the expression's text: `mappedText.site(node)` finds a node in the file.
// A node's span leaves out parentheses around the node itself, and takes in those around its operands.

export interface LiteralExpression extends Span {
  readonly kind: "literal";
  /** An integer is a bigint, and a float a number. */
  readonly value: string | bigint | number | boolean;
}

export interface PathExpression extends Span {
  readonly kind: "path";
  readonly segments: readonly [Segment, ...Segment[]];
  /** It starts with the parameter of an enclosing lambda. */
  readonly local: boolean;
}

export interface UnaryExpression extends Span {
  readonly kind: "unary";
  /** `not` is given as `!`. */
  readonly operator: "!" | "-";
  readonly operand: Expression;
}

export const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="] as const;
export type Comparison = (typeof COMPARISONS)[number];
export type Arithmetic = "+" | "-" | "*" | "/" | "%";
export type BinaryOperator = "||" | "&&" | Comparison | Arithmetic;

export interface BinaryExpression extends Span {
  readonly kind: "binary";
  /** `or` and `and` are given as `||` and `&&`. */
  readonly operator: BinaryOperator;
  readonly operatorSpan: Span;
  readonly left: Expression;
  readonly right: Expression;
}

/** `target[index]`. */
export interface IndexExpression extends Span {
  readonly kind: "index";
  readonly target: Expression;
  readonly index: Expression;
}

/** `.field` after anything but a path, as in `people[0].name`. */
export interface FieldExpression extends Span {
  readonly kind: "field";
  readonly target: Expression;
  readonly field: Segment;
}

export interface ListExpression extends Span {
  readonly kind: "list";
  readonly items: readonly Expression[];
}

export interface ObjectExpression extends Span {
  readonly kind: "object";
  readonly entries: readonly { readonly key: Segment; readonly value: Expression }[];
}

export interface Lambda extends Span {
  readonly parameters: readonly Segment[];
  readonly body: Expression;
}

export interface CallExpression extends Span {
  readonly kind: "call";
  readonly name: Segment;
  /** Without the lambda. */
  readonly args: readonly Expression[];
  /** The last argument of `map`, `filter` and `reduce`. */
  readonly lambda?: Lambda;
}

export type Expression =
  | LiteralExpression
  | PathExpression
  | UnaryExpression
  | BinaryExpression
  | IndexExpression
  | FieldExpression
  | ListExpression
  | ObjectExpression
  | CallExpression;

export interface ExpressionError extends Span {
  /** `arity` is the engine's C138 and spans the call. The others are its C040 and span a token. */
  readonly problem: "syntax" | "unknown-function" | "arity";
  /** A whole sentence that says what was expected. */
  readonly message: string;
  /** Text that the author most likely meant in place of the span. */
  readonly meant?: string;
}

export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "literal":
    case "path":
      return [];
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "index":
      return [expression.target, expression.index];
    case "field":
      return [expression.target];
    case "list":
      return expression.items;
    case "object":
      return expression.entries.map((entry) => entry.value);
    case "call":
      return expression.lambda ? [...expression.args, expression.lambda.body] : expression.args;
  }
}

/** The expression and everything in it, each node before its children, in source order. */
export function* walkExpression(root: Expression): Iterable<Expression> {
  const pending = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    for (const child of childrenOf(next).toReversed()) pending.push(child);
  }
}

export const isComparison = (operator: string): operator is Comparison =>
  (COMPARISONS as readonly string[]).includes(operator);
