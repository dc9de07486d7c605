import type { Arithmetic, Comparison } from "../../syntax/expressions/expression";
import { trimSpace } from "../../syntax/strings/template";
import { compareBytes } from "../../text/utf8";
import { plain } from "../values/format";
import { fitsInteger, isList, isNumber, isObject, kindOf, type Value, wholeNumber } from "../values/value";

/** Why an operator or a function has no result. The evaluator adds the place. */
export class EvaluationFault extends Error {}

const FALSE_TEXTS = ["", "false", "no", "0"];

export function isTruthy(value: Value): boolean {
  if (typeof value === "string") return !FALSE_TEXTS.includes(trimSpace(value).toLowerCase());
  if (isList(value)) return value.length > 0;
  if (isObject(value)) return value.size > 0;
  return isNumber(value) ? Number(value) !== 0 : value === true;
}

function equals(left: Value, right: Value): boolean {
  if (!isNumber(left) || !isNumber(right)) return left === right && !isList(left) && !isObject(left);
  const [a, b] = [wholeNumber(left), wholeNumber(right)];
  return a !== undefined && b !== undefined ? a === b : Number(left) === Number(right);
}

export function compare(operator: Comparison, left: Value, right: Value): boolean {
  if (operator === "==" || operator === "!=") return equals(left, right) === (operator === "==");
  if (isNumber(left) && isNumber(right)) return isOrdered(operator, Number(left), Number(right));
  if (typeof left === "string" && typeof right === "string") return isOrdered(operator, compareBytes(left, right), 0);
  throw new EvaluationFault(`${operator} needs two numbers or two strings, not ${kindOf(left)} and ${kindOf(right)}.`);
}

const isOrdered = (operator: "<" | "<=" | ">" | ">=", a: number, b: number) =>
  ({ "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b })[operator];

export function calculate(operator: Arithmetic, left: Value, right: Value): Value {
  if (!isNumber(left) || !isNumber(right)) {
    const joins = (value: Value) => typeof value === "string" || isNumber(value);
    if (operator === "+" && joins(left) && joins(right)) return plain(left) + plain(right);
    throw new EvaluationFault(`${operator} cannot take ${kindOf(left)} and ${kindOf(right)}.`);
  }
  if ((operator === "/" || operator === "%") && Number(right) === 0) throw new EvaluationFault("The divisor is zero.");
  const [a, b] = [wholeNumber(left), wholeNumber(right)];
  if (a !== undefined && b !== undefined) {
    const result = INTEGER_OPERATIONS[operator](a, b);
    if (!fitsInteger(result)) throw new EvaluationFault(`${a} ${operator} ${b} does not fit a 64-bit integer.`);
    return result;
  }
  if (operator === "%") throw new EvaluationFault(`% needs whole numbers, not ${plain(left)} and ${plain(right)}.`);
  const [x, y] = [Number(left), Number(right)];
  return { "+": x + y, "-": x - y, "*": x * y, "/": x / y }[operator];
}

const INTEGER_OPERATIONS: Record<Arithmetic, (a: bigint, b: bigint) => bigint> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};

export function negate(value: Value): Value {
  if (!isNumber(value)) throw new EvaluationFault(`- needs a number, not ${kindOf(value)}.`);
  return typeof value === "bigint" ? BigInt.asIntN(64, -value) : -value;
}

export function subscript(target: Value, index: Value): Value {
  if (target === null) return null;
  if (isObject(target)) {
    if (typeof index !== "string") throw new EvaluationFault(`An object's key is a string, not ${kindOf(index)}.`);
    return target.get(index) ?? null;
  }
  if (!isList(target)) throw new EvaluationFault(`Only a list or an object can be indexed, not ${kindOf(target)}.`);
  const position = wholeNumber(index);
  if (position === undefined) throw new EvaluationFault(`A list's index is a whole number, not ${kindOf(index)}.`);
  return target[Number(position)] ?? null;
}
