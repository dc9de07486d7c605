import { contentsOf } from "../values/cells";
import { derived, truthOf, whenever } from "../values/choices";
import { ALWAYS, and, certain, type Condition, maybe, NEVER, not, without } from "../values/conditions";
import {
  type Constant,
  isNullish,
  isNumeric,
  numberOf,
  type Single,
  stringOf,
  typeOf,
  unknown,
  type Value,
  type ValueType,
} from "../values/values";

/** A question about a value that has the same answer each time. */
export const asked = (value: Value, question: string): Condition =>
  truthOf(derived(value, question, () => unknown("boolean", [value])));

/** Python's `True` is also 1. */
const family = (type: ValueType | undefined) => (isNumeric(type) || type === "boolean" ? "number" : type);

/** When two values are equal, with no conversion. With `nullish`, null and undefined are one. */
export const isEqual = (a: Value, b: Value, nullish = false): Condition =>
  whenever(a, (left) => whenever(b, (right) => equalSingles(left, right, nullish)));

function equalSingles(a: Single, b: Single, nullish: boolean): Condition {
  if (a.kind === "constant" && b.kind === "constant") {
    if (typeof a.value !== typeof b.value && family(typeOf(a)) === "number" && family(typeOf(b)) === "number") {
      return Number(a.value) === Number(b.value) ? maybe() : NEVER;
    }
    return certain(a.value === b.value || (nullish && isNullish(a) && isNullish(b)));
  }
  if (a.kind === "constant") return equalsConstant(b, a, nullish);
  if (b.kind === "constant") return equalsConstant(a, b, nullish);
  const [left, right] = [family(typeOf(a)), family(typeOf(b))];
  return left && right && left !== right ? NEVER : maybe([a, b]);
}

function equalsConstant(value: Single, known: Constant, nullish: boolean): Condition {
  const type = typeOf(value);
  if (value.kind === "encoded" && value.format === "bytes") return NEVER;
  if (value.kind === "function" || (value.kind === "library" && isNullish(known))) return NEVER;
  if (type && family(type) !== family(typeOf(known))) return NEVER;
  if (value.kind === "library") return maybe();
  const isSameType = type === typeOf(known) || (isNumeric(type) && isNumeric(typeOf(known)));
  if (type && isSameType && !known.value) return not(truthOf(value));
  if (type === "boolean" && known.value === true) return truthOf(value);
  const start = value.kind === "text" ? stringOf(value.parts[0]) : undefined;
  if (start && !stringOf(known)?.startsWith(start)) return NEVER;
  const matches = asked(
    value,
    nullish && isNullish(known) ? "is nullish" : `is ${typeof known.value} ${String(known.value)}`,
  );
  return known.value ? and(matches, truthOf(value)) : without(matches, truthOf(value));
}

/** When `a` is less than `b`. */
export const isLess = (a: Value, b: Value): Condition =>
  whenever(a, (left) =>
    whenever(b, (right) => {
      const [low, high] = [numberOf(left), numberOf(right)];
      if (low !== undefined && high !== undefined) return certain(low < high);
      if (low === 0 && right.kind === "unknown" && right.counts) return truthOf(right);
      if (high === 1 && left.kind === "unknown" && left.counts) return not(truthOf(left));
      if (high !== undefined) return asked(left, `below ${high}`);
      return low === undefined ? maybe([left, right]) : asked(right, `above ${low}`);
    }),
  );

/** `<`, `>`, `<=` or `>=`. Where either may be no number at all, as JavaScript's `NaN` is, the last two stand alone. */
export function isOrdered(operator: string, a: Value, b: Value): Condition {
  if (operator === "<") return isLess(a, b);
  if (operator === ">") return isLess(b, a);
  if (typeOf(a) !== "integer" || typeOf(b) !== "integer") {
    const [low, high] = operator === "<=" ? [numberOf(a), numberOf(b)] : [numberOf(b), numberOf(a)];
    return low === undefined || high === undefined ? maybe([a, b]) : certain(low <= high);
  }
  return not(operator === "<=" ? isLess(b, a) : isLess(a, b));
}

/** When a string holds another. */
export function holdsText(whole: Value, part: Value): Condition {
  const sought = stringOf(part);
  const text = stringOf(whole);
  if (sought === undefined) return maybe([whole, part]);
  if (text !== undefined) return certain(text.includes(sought));
  if (whole.kind === "text" && whole.parts.some((piece) => stringOf(piece)?.includes(sought))) return ALWAYS;
  const contents = contentsOf(whole);
  return sought === "" ? maybe([whole]) : and(asked(contents, `holds ${sought}`), truthOf(contents));
}
