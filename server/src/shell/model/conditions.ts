import { compute } from "./arithmetic";
import type { Machine } from "./machine";
import { isSet, readReference } from "./parameters";
import { areEqual, isEmpty, isKnown, not, type Truth } from "./values";

/* What `test` and `[[ ]]` have in common. */

const COMPARISONS = new Map([
  ["-eq", "=="],
  ["-ne", "!="],
  ["-lt", "<"],
  ["-le", "<="],
  ["-gt", ">"],
  ["-ge", ">="],
]);

export const comparesNumbers = (operator: string): boolean => COMPARISONS.has(operator);

export const compareNumbers = (operator: string, a: bigint | undefined, b: bigint | undefined): Truth =>
  a === undefined || b === undefined ? undefined : compute(COMPARISONS.get(operator) ?? "", a, b) === true;

export const isUnary = (m: Machine, operator = ""): boolean =>
  (m.bash ? /^-[abcdefghknoprstuvwxzGLNORS]$/ : /^-[bcdefghknprstuwxzGLOS]$/).test(operator);

export const isBinary = (m: Machine, operator = ""): boolean =>
  comparesNumbers(operator) || /^(?:!?=|[<>]|-nt|-ot|-ef)$/.test(operator) || (m.bash && operator === "==");

/** The host's files are unknown, `/dev/null` aside. */
export function testUnary(m: Machine, operator: string, operand: string): Truth {
  if (operator === "-z") return isEmpty(operand);
  if (operator === "-n") return not(isEmpty(operand));
  if (!isKnown(operand)) return undefined;
  if (operator === "-o") return m.state.option(operand);
  if (operator === "-v") return isSet(readReference(m, operand) ?? { items: [], open: false });
  if (operand === "") return false;
  return operand === "/dev/null" && !/[GNO]/.test(operator) ? /[acerw]/.test(operator) : undefined;
}

export function compareTexts(operator: string, a: string, b: string): Truth {
  if (operator === "=" || operator === "==") return areEqual(a, b);
  if (operator === "!=") return not(areEqual(a, b));
  if (operator.startsWith("-") || !isKnown(a + b)) return undefined;
  return operator === "<" ? a < b : a > b;
}
