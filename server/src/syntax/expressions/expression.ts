import { query } from "../../incremental/query";
import type { MappedText } from "../../text/mapped-text";
import type { Span } from "../../text/span";
import { type Namespace, NAMESPACES, type Segment } from "../strings/template";
import { ExpressionFault } from "./lexer";
import { ExpressionParser } from "./parser";
import { childrenOf, type Expression, type ExpressionError, type PathExpression, walkExpression } from "./tree";

export * from "./tree";

/** A tree or an error. It has neither for a valid chain of operators too long to analyse: say nothing about it. */
export interface ParsedExpression {
  readonly expression?: Expression;
  readonly error?: ExpressionError;
}

/** No tree that we hand out is taller, so that its readers may recurse. */
export const TALLEST_TREE = 1000;

export function parseExpression(text: string): ParsedExpression {
  try {
    const expression = new ExpressionParser(text).whole();
    return text.length > TALLEST_TREE && heightOf(expression) > TALLEST_TREE ? {} : { expression };
  } catch (fault) {
    if (fault instanceof ExpressionFault) return { error: fault.error };
    throw fault;
  }
}

export function heightOf(root: Expression): number {
  let height = 0;
  for (let level: readonly Expression[] = [root]; level.length > 0; level = level.flatMap(childrenOf)) height++;
  return height;
}

export const expressionOf = query((text: MappedText): ParsedExpression => parseExpression(text.text));

/** What a path reads from outside the expression. */
export interface ExpressionPath extends Span {
  /** `secrets` and `attachments` are given as such, though the engine refuses them here. */
  readonly namespace: Exclude<Namespace, "each">;
  /** The parts after the namespace. There are none in `keys(vars)`. */
  readonly path: readonly string[];
  /** Where each part of `path` is written. */
  readonly pathSegments: readonly Segment[];
  /** Written with no namespace: `approved` means `input.approved`. */
  readonly bare: boolean;
  readonly node: PathExpression;
}

/** Undefined for a path that starts with a lambda's parameter. */
export const pathOf = query((node: PathExpression): ExpressionPath | undefined => {
  if (node.local) return undefined;
  const named = NAMESPACES.find((name) => name === node.segments[0].text);
  const bare = named === undefined || named === "each";
  const pathSegments = bare ? node.segments : node.segments.slice(1);
  const path = pathSegments.map((segment) => segment.text);
  return { namespace: bare ? "input" : named, path, pathSegments, bare, node, start: node.start, end: node.end };
});

/** Every path that an expression reads, in source order, repeats included. */
export const pathsOf = query((expression: Expression): readonly ExpressionPath[] =>
  [...walkExpression(expression)].flatMap((node) => (node.kind === "path" && pathOf(node)) || []),
);
