import type { Slot } from "../../../model/types";
import { isList, isNumber, isObject, type Value, wholeNumber } from "../../../model/values/value";
import { type Arithmetic, isComparison, type Lambda, walkExpression } from "../../../syntax/expressions/expression";
import { allows } from "../../values/shapes";
import { LONGEST_CHOICE } from "../limits";
import type { Choice } from "../terms";

// Values worth trying. None has to be right: the solver evaluates what comes of each.

const exact = (number: number): Value => wholeNumber(number) ?? number;

/** The value, and one on each side of it. */
export function around(value: Value | undefined): Value[] {
  if (typeof value === "bigint") return [value, value + 1n, value - 1n];
  if (typeof value === "number") {
    const step = Number.isInteger(value) ? 1 : Math.min(1, Math.abs(value) / 10);
    return [value, value + step, value - step].map(exact);
  }
  if (typeof value === "string") return [value, "x", "", `${value}x`];
  return typeof value === "boolean" ? [value, !value] : [null, 1n, "x"];
}

/** What one operand must be for `wanted` to come out, given the other. */
export function operandsFor(operator: Arithmetic, isLeft: boolean, other: Value | undefined, wanted: Value): Value[] {
  if (!isNumber(wanted)) return [wanted];
  const [result, known] = [Number(wanted), isNumber(other) ? Number(other) : 0];
  const operand = {
    "+": result - known,
    "-": isLeft ? result + known : known - result,
    "*": result / known,
    "/": isLeft ? result * known : known / result,
    "%": result,
  }[operator];
  return Number.isFinite(operand) ? [...new Set([operand, Math.ceil(operand), Math.floor(operand)])].map(exact) : [];
}

/** A list, a text and an object of that length. */
export function ofLength(wanted: Value): Value[] {
  const length = isNumber(wanted) ? Math.max(0, Math.ceil(Number(wanted))) : Infinity;
  if (length > LONGEST_CHOICE) return [];
  const list = Array.from({ length }, (): Value => new Map());
  return [list, "x".repeat(length), new Map(list.map((item, index) => [`x${index}`, item]))];
}

/** `holder` with another value at `key`. */
export function withMember(holder: Value | undefined, key: Value | undefined, member: Value): Value[] {
  if (typeof key === "string") return [new Map([...(isObject(holder) ? holder : []), [key, member]])];
  const index = Number(wholeNumber(key) ?? -1);
  if (index < 0 || index > LONGEST_CHOICE) return [];
  const items = isList(holder) ? holder : [];
  const length = Math.max(items.length, index + 1);
  return [Array.from({ length }, (_, at) => (at === index ? member : (items[at] ?? member)))];
}

/** An item that a lambda is likely to accept: each part that it reads is what it is compared with, or else true. */
export function itemFor({ body }: Lambda): Value {
  const parts = new Map<object, { readonly path: readonly string[]; readonly value: Value }>();
  for (const node of walkExpression(body)) {
    const isCompared = node.kind === "binary" && isComparison(node.operator);
    const operands = isCompared ? [node.left, node.right] : [node];
    const literal = operands.find((operand) => operand.kind === "literal")?.value ?? true;
    const side = isCompared ? ["==", ">", "<"].indexOf(node.operator === "!=" ? ">" : node.operator) : 0;
    for (const operand of operands) {
      if (operand.kind !== "path" || !operand.local || parts.has(operand)) continue;
      const path = operand.segments.slice(1).map(({ text }) => text);
      parts.set(operand, { path, value: around(literal)[side] ?? literal });
    }
  }
  return [...parts.values()].reduce<Value>((item, { path, value }) => withPath(item, path, value), new Map());
}

/** `holder` with another value at a path of keys. */
export function withPath(holder: Value | undefined, path: readonly string[], value: Value): Value {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const members = new Map(isObject(holder) ? holder : []);
  return members.set(key, withPath(members.get(key), rest, value));
}

/** The examples that a var or a field can hold, then every word of its enum or both bools. */
export function valuesFor({ slot, name, only }: Choice, examples: readonly Value[]): Value[] {
  const possible = only?.();
  if (possible) return [...possible];
  if (!slot) return examples.filter((example) => name !== undefined || isObject(example));
  const own = slot.type === "bool" ? [true, false] : slot.type === "string" ? (slot.values ?? []) : [];
  return [...new Set([...examples.map((example) => fitted(example, slot)), ...own])].filter((v) => v !== undefined);
}

function fitted(example: Value, slot: Slot): Value | undefined {
  const isWord = (value: Value) => typeof value === "string" && allows(slot, value);
  switch (slot.type) {
    case "int":
      return wholeNumber(example);
    case "float":
      return isNumber(example) ? Number(example) : undefined;
    case "string":
    case "file":
      return isWord(example) ? example : undefined;
    case "string[]":
      return isList(example) ? example.map((item) => (isWord(item) ? item : (slot.values?.[0] ?? "x"))) : undefined;
    case "json":
      return example ?? undefined;
    default:
      return undefined;
  }
}
