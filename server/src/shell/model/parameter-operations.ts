import type {
  ParameterCaseOperation,
  ParameterOperation,
  ParameterReplaceOperation,
  ParameterSliceOperation,
  Word,
} from "unbash";
import { evaluate } from "./arithmetic";
import { quoteForBash, unescape } from "./escapes";
import type { Machine } from "./machine";
import type { Parameter } from "./parameters";
import { compilePattern, matchEnds, type Pattern, reversed } from "./patterns";
import { charactersOf, isEmpty, isKnown, SOLID, UNKNOWN } from "./values";
import { elementsOf, lookUp, nextIndex, recased } from "./variables";
import { expandToPattern, expandToText, expandWord } from "./words";

/** Changes a known value. Undefined when the change itself is unknown. */
type Change = ((value: string) => string) | undefined;

/** `${x#…}`, `${x/…}`, `${x:…}`, `${x^}` and `${x@…}`. */
export function applyOperation(m: Machine, parameter: Parameter, operation: ParameterOperation): Parameter {
  const { items, open, list } = parameter;
  if (operation.type === "Slice" && (list || items.length > 0 || open)) return slice(m, parameter, operation);
  if (items.length === 0 && !open) return list && !m.bash ? { ...parameter, items: [""] } : parameter;
  // bash does not expand the pattern when there is nothing to remove it from.
  const skipped =
    m.bash && operation.type === "Remove" && !list
      ? isEmpty(items[0] ?? UNKNOWN)
      : items.length > 0
        ? false
        : undefined;
  if (skipped) return parameter;
  let change = undefined as Change;
  m.when(skipped === undefined ? undefined : true, () => (change = changeOf(m, operation)));
  if (list && !m.bash && (open || items.length > 1)) return removeOnce(parameter, operation.operator, change);
  return { ...parameter, items: items.map((item) => (change && isKnown(item) ? change(item) : UNKNOWN)) };
}

/** dash trims `$@` as one text. Only a short match at its very start or end is sure to stay within an item. */
function removeOnce(parameter: Parameter, operator: string, change: Change): Parameter {
  const { items, open } = parameter;
  const index = operator === "#" ? 0 : -1;
  const item = items.at(index) ?? UNKNOWN;
  const changed = change && !open && operator.length === 1 && isKnown(item) ? change(item) : item;
  return changed === item
    ? { ...parameter, items: [], open: true }
    : { ...parameter, items: items.with(index, changed) };
}

function changeOf(m: Machine, operation: ParameterOperation): Change {
  switch (operation.type) {
    case "Remove": {
      const pattern = patternOf(m, operation.operand);
      return pattern && ((value) => remove(m, value, pattern, operation.operator));
    }
    case "Replace":
      return replacing(m, operation);
    case "CaseModification":
      return recasing(m, operation);
    case "Transform":
      return transforming(m, operation.operand.text);
    default:
      return undefined;
  }
}

function patternOf(m: Machine, word: Word, ignoreCase?: boolean): Pattern | undefined {
  const text = expandToPattern(m, word);
  return isKnown(text) ? compilePattern(m, text, { ignoreCase }) : undefined;
}

/** The lengths, ascending, of the beginnings or the endings of a text that match. */
const matchLengths = (m: Machine, pattern: Pattern, text: string[], fromEnd: boolean) =>
  fromEnd ? matchEnds(m, reversed(pattern), text.toReversed(), [0]) : matchEnds(m, pattern, text, [0]);

function remove(m: Machine, value: string, pattern: Pattern, operator: string): string {
  const text = charactersOf(value, m.utf8);
  m.budget.scan(text.length);
  const fromEnd = operator.startsWith("%");
  const length = matchLengths(m, pattern, text, fromEnd).at(operator.length === 1 ? 0 : -1) ?? 0;
  return (fromEnd ? text.slice(0, text.length - length) : text.slice(length)).join("");
}

function replacing(m: Machine, operation: ParameterReplaceOperation): Change {
  const { operator } = operation;
  const pattern = patternOf(m, operation.pattern, m.state.option("nocasematch"));
  const segments = expandWord(m, operation.replacement, {});
  if (!pattern) return undefined;
  const ampersands = m.state.option("patsub_replacement");
  const replacement = (found: string[]) => {
    const fill = (token: string) => (token === "&" ? found.join("") : token.charAt(1));
    m.budget.bytes(
      segments.reduce((size, { text }) => size + text.length * (text.includes("&") ? found.length : 1), 0),
    );
    return segments
      .map(({ kind, text }) => (kind === "quoted" || !ampersands ? text : text.replace(/\\[\\&]|&/g, fill)))
      .join("");
  };
  return (value) => {
    const text = charactersOf(value, m.utf8);
    if (operator === "/#" || operator === "/%") {
      const length = matchLengths(m, pattern, text, operator === "/%").at(-1);
      if (length === undefined) return value;
      const start = operator === "/%" ? text.length - length : 0;
      return text.toSpliced(start, length, replacement(text.slice(start, start + length))).join("");
    }
    if (pattern.length === 0) return value;
    if (value === "") return matchEnds(m, pattern, text, [0]).length > 0 ? replacement([]) : value;
    let result = "";
    for (let at = 0; at < text.length;) {
      const end = matchEnds(m, pattern, text, [at]).at(-1);
      if (end !== undefined) result += replacement(text.slice(at, end));
      if (end !== undefined && operator === "/") return result + text.slice(end).join("");
      if (end === undefined || end === at) result += text[at++];
      else at = end;
    }
    return result;
  };
}

function recasing(m: Machine, { operator, operand }: ParameterCaseOperation): Change {
  const pattern = operand ? patternOf(m, operand) : [];
  if (!pattern) return undefined;
  const chosen = (character: string, index: number) =>
    (index === 0 || operator.length === 2) &&
    (pattern.length === 0 || matchEnds(m, pattern, [character], [0]).includes(1));
  return (value) => {
    m.budget.scan(value.length * 16);
    return charactersOf(value, m.utf8)
      .map((character, index) =>
        chosen(character, index) ? recased(m, character, operator.startsWith("^")) : character,
      )
      .join("");
  };
}

function transforming(m: Machine, letter: string): Change {
  if (letter === "Q") return (value) => quoteForBash(value, "quotes", m.utf8);
  if (letter === "E") return (value) => unescape(value, "ansi-c", m).text.split("\0", 1)[0] ?? "";
  if (letter === "U" || letter === "L") return (value) => recased(m, value, letter === "U");
  if (letter === "u") return (value) => value.replace(/^.[\x80-\xbf]*/s, (first) => recased(m, first, true));
  if (!/^[PAKak]$/.test(letter)) m.fail(`@${letter}: bad substitution`, "fatal");
  return undefined;
}

function slice(m: Machine, parameter: Parameter, operation: ParameterSliceOperation): Parameter {
  const { name, items, open, list } = parameter;
  const unknown = { ...parameter, items: [], open: true };
  const offset = evaluate(m, expandToText(m, operation.offset));
  const length = operation.length ? evaluate(m, expandToText(m, operation.length)) : null;
  const value = items[0] ?? "";
  if (open || offset === undefined || length === undefined || (!list && !isKnown(value))) {
    if (length !== null && (length === undefined || length < 0n)) m.mayFail("arithmetic");
    return unknown;
  }

  const variable = list && name !== list ? lookUp(m, name) : undefined;
  if (variable && (typeof variable.content === "string" || variable.flags.includes("A"))) return unknown;
  const elements = variable && elementsOf(variable);
  const units = !list ? charactersOf(value, m.utf8) : elements ? items : [SOLID, ...items];
  m.budget.scan(units.length);
  const size = elements ? Number(nextIndex(elements)) : units.length;
  const from = Number(offset) + (offset < 0n ? size : 0);
  if (from < 0 || from > size || (elements && from === size)) return { ...parameter, items: list ? [] : [""] };
  const start = elements ? [...elements.keys()].filter((key) => Number(key) < from).length : from;
  const end = length === null ? units.length : Number(length) + (length < 0n ? size : start);
  if (end < start || (list && length !== null && length < 0n))
    m.fail(`${length}: substring expression < 0`, "arithmetic");
  const taken = units.slice(start, end);
  return { ...parameter, items: list ? taken : [taken.join("")] };
}
