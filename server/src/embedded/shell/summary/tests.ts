import { asked, isEqual, isOrdered } from "../../summary/interpreter/comparisons";
import { truthOf, whenever } from "../../summary/values/choices";
import { allOf, ALWAYS, anyOf, certain, type Condition, maybe, NEVER, not } from "../../summary/values/conditions";
import { sketchOf } from "../../summary/values/texts";
import { type Located, stringOf, type Value } from "../../summary/values/values";
import { integerOf } from "./state";

// `test`, `[[ ]]` and the patterns of `case`.

const ORDERS: Readonly<Record<string, string>> = { "-lt": "<", "-gt": ">", "-le": "<=", "-ge": ">=" };

const isSameText = (a: Value, b: Value): Condition =>
  whenever(a, (left) =>
    whenever(b, (right) => {
      const [number, other] = left.kind === "encoded" ? [left, right] : [right, left];
      if (number.kind !== "encoded" || number.format !== "display" || other.kind !== "constant")
        return isEqual(left, right);
      return /^(?:0|-?[1-9]\d*)$/.test(stringOf(other) ?? "") ? isEqual(number.value, integerOf(other)) : NEVER;
    }),
  );

/** `isLiteral` is for a pattern that is all in quotes. */
export function matches(subject: Value, pattern: Value, isLiteral: boolean): Condition {
  const glob = stringOf(pattern);
  if (isLiteral || (glob !== undefined && !/[*?[(\\]/.test(glob))) return isSameText(subject, pattern);
  if (glob === "*") return ALWAYS;
  if (glob === undefined) return maybe([subject, pattern]);
  const expression = /[[(\\]/.test(glob)
    ? undefined
    : new RegExp(
        `^${glob
          .replace(/[$+.^{|})\]]/g, "\\$&")
          .replaceAll("?", ".")
          .replaceAll("*", ".*")}$`,
        "s",
      );
  return whenever(subject, (single) =>
    expression && single.kind === "constant"
      ? certain(expression.test(String(single.value)))
      : asked(single, `matches ${glob}`),
  );
}

function splitAt(words: readonly Value[], separator: RegExp): Value[][] {
  const groups: Value[][] = [[]];
  for (const word of words) {
    if (separator.test(stringOf(word) ?? "")) groups.push([]);
    else groups.at(-1)?.push(word);
  }
  return groups;
}

/** In `[[ ]]`, `isPattern` says which words are not all in quotes. */
export function holds(words: readonly Value[], at: Located, isPattern?: (word: Value) => boolean): Condition {
  const texts = words.map((word) => sketchOf(word, "\0"));
  const [first, second, third] = words;
  if (texts.includes("(")) return maybe([...words, { kind: "file", at }]);
  for (const [separator, combine] of [
    [/^(?:\|\||-o)$/, anyOf],
    [/^(?:&&|-a)$/, allOf],
  ] as const) {
    const groups = words.length > 2 ? splitAt(words, separator) : [];
    if (groups.length > 1) return combine(groups.map((group) => holds(group, at, isPattern)));
  }
  if (!first || !second) return first ? truthOf(first) : NEVER;
  if (texts[0] === "!") return not(holds(words.slice(1), at, isPattern));
  if (!third)
    return texts[0] === "-n"
      ? truthOf(second)
      : texts[0] === "-z"
        ? not(truthOf(second))
        : maybe([second, { kind: "file", at }]);
  const operator = words.length === 3 ? (texts[1] ?? "") : "";
  const order = ORDERS[operator];
  if (order) return isOrdered(order, integerOf(first), integerOf(third));
  if (!/^(?:[!=]?=|-eq|-ne)$/.test(operator))
    return maybe([...words, ...(operator.startsWith("-") ? [{ kind: "file", at } as const] : [])]);
  const isSame = operator.startsWith("-")
    ? isEqual(integerOf(first), integerOf(third))
    : matches(first, third, !isPattern?.(third));
  return operator === "!=" || operator === "-ne" ? not(isSame) : isSame;
}
