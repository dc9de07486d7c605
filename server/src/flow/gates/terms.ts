import { query } from "../../incremental/query";
import { alikeRecords } from "../../text/alike";
import { evaluate } from "../../model/evaluate/evaluate";
import type { Passage } from "../../model/passages";
import { holderNamedBy, type Path, publishersOf } from "../../model/resolve";
import { fieldOf, type Slot, varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { drill, type Value } from "../../model/values/value";
import { childrenOf, type Expression, expressionOf, pathsOf } from "../../syntax/expressions/expression";
import { loneReference } from "../../syntax/strings/template";

// Expressions whose paths are resolved, so that they mean the same wherever they were written.

/** A var, or one field of what a node was last given or last answered. */
export interface Field {
  readonly kind: "field";
  readonly side: "var" | "input" | "output";
  /** Empty for a var. */
  readonly node: string;
  readonly name: string;
  readonly rest: readonly string[];
  readonly slot?: Pick<Slot, "type" | "values">;
}

export interface Formula {
  readonly kind: "formula";
  readonly expression: Expression;
  /** By path. */
  readonly reads: ReadonlyMap<Expression, Term>;
  readonly passage?: Passage;
}

export type Term =
  Field | Formula | { readonly kind: "constant"; readonly value: Value } | { readonly kind: "unknown" };

export const UNKNOWN: Term = { kind: "unknown" };

export const constant = (value: Value): Term => ({ kind: "constant", value });

/** It outlasts an edit to another field of the schema. */
const typeAt = query((unit: Unit, key: string): Field["slot"] => {
  const [side, node = "", name] = key.split(" ") as [Field["side"], string?, string?];
  const slot = side === "var" ? varOf(unit, name) : fieldOf(unit, unit.signature(node), side, name);
  return slot && { type: slot.type, values: slot.values };
}, alikeRecords);

export function fieldTerm(
  unit: Unit,
  side: Field["side"],
  node: string,
  name: string,
  rest: Field["rest"] = [],
): Field {
  const slot = typeAt(unit, `${side} ${node} ${name}`);
  return { kind: "field", side, node, name, rest, slot: rest.length === 0 ? slot : undefined };
}

export function termAt(unit: Unit, scope: Parameters<typeof holderNamedBy>[1], path: Path): Term {
  const target = holderNamedBy(unit, scope, path);
  if (target.kind === "var") return target.name ? fieldTerm(unit, "var", "", target.name, target.rest) : UNKNOWN;
  if ((target.kind !== "input" && target.kind !== "output") || !target.node || !target.field) return UNKNOWN;
  const isShared = path.namespace === "artifacts" && publishersOf(unit).get(path.path[0] ?? "")?.length !== 1;
  return isShared ? UNKNOWN : fieldTerm(unit, target.kind, target.node.name, target.field, target.rest);
}

/** Of an expression or a `with` value. */
export function termOf(unit: Unit, passage: Passage): Term {
  if (passage.place === "mapping") {
    const lone = loneReference(passage.text);
    return lone
      ? termAt(unit, passage, lone)
      : passage.text.text.includes("{{")
        ? UNKNOWN
        : constant(passage.text.text);
  }
  const { expression } = expressionOf(passage.text);
  if (!expression) return UNKNOWN;
  const reads = new Map(pathsOf(expression).map((path) => [path.node, termAt(unit, passage, path)]));
  return partOf({ kind: "formula", expression, reads, passage }, expression);
}

/** The term of one of a formula's expressions. */
export function partOf(formula: Formula, expression: Expression): Term {
  if (expression.kind === "literal") return constant(expression.value);
  return expression.kind === "path" ? (formula.reads.get(expression) ?? UNKNOWN) : { ...formula, expression };
}

export const operandsOf = (formula: Formula): Term[] =>
  childrenOf(formula.expression).map((child) => partOf(formula, child));

/** The same formula, with other terms for its direct operands. It has no lambda. */
export function withOperands({ expression }: Formula, operands: readonly Term[]): Formula {
  const paths = operands.map((): Expression => ({ ...expression, kind: "path", segments: [HOLE], local: false }));
  const reads = new Map(paths.map((path, index) => [path, operands[index] as Term]));
  const [left = expression, right = expression] = paths;
  if (expression.kind === "binary") return { kind: "formula", expression: { ...expression, left, right }, reads };
  return { kind: "formula", expression: { ...expression, args: paths } as Expression, reads };
}

const HOLE = { text: "operand", start: 0, end: 0 };

/** Its fields, constants and unknowns. */
export const leavesOf = (term: Term): Term[] =>
  term.kind === "formula" ? pathsOf(term.expression).flatMap(({ node }) => leavesOf(partOf(term, node))) : [term];

export const fieldsIn = (term: Term): Field[] => leavesOf(term).filter((leaf) => leaf.kind === "field");

export function substituted(term: Term, replace: (field: Field) => Term): Term {
  if (term.kind !== "formula") return term.kind === "field" ? replace(term) : term;
  const reads = pathsOf(term.expression).map(({ node }) => [node, substituted(partOf(term, node), replace)] as const);
  return { ...term, reads: new Map(reads) };
}

/** What lies at `rest` inside a term. */
export function memberOf(term: Term, rest: readonly string[]): Term {
  if (rest.length === 0) return term;
  if (term.kind === "constant") return constant(drill(term.value, rest) ?? null);
  return term.kind === "field" ? { ...term, rest: [...term.rest, ...rest], slot: undefined } : UNKNOWN;
}

/** Undefined where the engine's evaluation fails, or a field has no value. */
export function valueOf(term: Term, read: (field: Field) => Value | undefined): Value | undefined {
  if (term.kind !== "formula")
    return term.kind === "field" ? read(term) : term.kind === "constant" ? term.value : undefined;
  return evaluate(term.expression, ({ node }) => valueOf(partOf(term, node), read)).value;
}

/** Two terms with one key have one value. A term with a lambda or an unknown has none. */
export function keyOf(term: Term): string | undefined {
  if (term.kind === "field") return [term.side, term.node, term.name, ...term.rest].join(" ");
  if (term.kind === "unknown") return undefined;
  if (term.kind === "constant") return `${typeof term.value} ${JSON.stringify(String(term.value))}`;
  const { expression } = term;
  if (expression.kind === "object" || (expression.kind === "call" && expression.lambda)) return undefined;
  const name =
    "operator" in expression ? expression.operator : "name" in expression ? expression.name.text : expression.kind;
  const operands = operandsOf(term).map(keyOf);
  return operands.includes(undefined)
    ? undefined
    : `${name}${expression.kind === "field" ? expression.field.text : ""}(${operands.join(",")})`;
}
