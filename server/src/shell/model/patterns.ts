import type { Machine } from "./machine";
import { charactersOf, fromBytes, isKnown, type Truth } from "./values";

type Element =
  | { readonly kind: "one"; test(character: string): boolean }
  | { readonly kind: "star" }
  | { readonly kind: "group"; readonly operator: string; readonly choices: readonly Pattern[] };

export type Pattern = readonly Element[];

const CLASSES = new Map([
  ["alnum", /[\p{L}\d]/u],
  ["alpha", /\p{L}/u],
  ["blank", /[ \t]/],
  ["cntrl", /\p{Cc}/u],
  ["digit", /\d/],
  ["graph", /[^\p{Cc} ]/u],
  ["lower", /\p{Ll}/u],
  ["print", /\P{Cc}/u],
  ["punct", /[\p{P}\p{S}]/u],
  ["space", /[ \t-\r]/],
  ["upper", /\p{Lu}/u],
  ["xdigit", /[\da-f]/i],
]);

/** Makes text match only itself, in a pattern or a regular expression. */
export const escapePattern = (text: string): string => text.replace(/[!-/:-@[-^{-~]/g, "\\$&");

export interface PatternOptions {
  readonly extended?: boolean;
  readonly ignoreCase?: boolean;
}

/** Reads a known pattern, in which a backslash quotes the next character. */
export function compilePattern(m: Machine, text: string, options: PatternOptions = {}): Pattern {
  const { extended = m.state.option("extglob"), ignoreCase } = options;
  const fold = (character: string) => (ignoreCase && character < "\x80" ? character.toLowerCase() : character);
  const characters = charactersOf(text, m.utf8);
  const pattern: Element[] = [];
  for (let at = 0; at < characters.length; at++) {
    let character = characters[at] as string;
    const opensGroup = extended && characters[at + 1] === "(" && "?*+@!".includes(character);
    const group = opensGroup ? choicesAt(m, characters, at + 2) : undefined;
    const bracket = character === "[" ? bracketAt(m, characters, at + 1, fold) : undefined;
    if (group) {
      const choices = group.choices.map((choice) => m.budget.nested(() => compilePattern(m, choice, options)));
      pattern.push({ kind: "group", operator: character, choices });
    } else if (bracket) pattern.push({ kind: "one", test: bracket.test });
    else if (character === "*") pattern.push({ kind: "star" });
    else if (character === "?") pattern.push({ kind: "one", test: () => true });
    else {
      if (character === "\\") character = characters[++at] ?? character;
      pattern.push({ kind: "one", test: (found) => fold(found) === fold(character) });
    }
    at = (group ?? bracket)?.close ?? at;
  }
  return pattern;
}

function choicesAt(m: Machine, characters: readonly string[], start: number) {
  m.budget.scan(characters.length - start);
  const choices: string[] = [];
  for (let at = start, from = start, depth = 0; at < characters.length; at++) {
    const character = characters[at];
    if (character === "\\") at++;
    else if (character === "(") depth++;
    else if (character === ")" && depth > 0) depth--;
    else if (depth === 0 && (character === "|" || character === ")")) {
      choices.push(characters.slice(from, at).join(""));
      from = at + 1;
      if (character === ")") return { choices, close: at };
    }
  }
  return undefined;
}

function bracketAt(m: Machine, characters: readonly string[], start: number, fold: (character: string) => string) {
  const negated = characters[start] === "!" || (characters[start] === "^" && m.bash);
  const tests: ((character: string) => boolean)[] = [];
  let at = start + Number(negated);
  const member = () => (characters[at] === "\\" ? characters[(at += 2) - 1] : characters[at++]) ?? "";
  while (at < characters.length) {
    m.budget.scan(2);
    if (characters[at] === "]" && tests.length > 0) {
      return { close: at, test: (character: string) => tests.some((test) => test(character)) !== negated };
    }
    const name = characters[at] === "[" ? /^\[:(\w+):\]/.exec(characters.slice(at, at + 12).join(""))?.[1] : undefined;
    const members = name && CLASSES.get(name);
    if (members) {
      tests.push((character) => (character.length > 1 || character < "\x80") && members.test(fromBytes(character)));
      at += name.length + 4;
      continue;
    }
    const low = member();
    const isRange = characters[at] === "-" && characters[at + 1] !== "]";
    if (isRange) at++;
    const high = isRange ? member() : low;
    tests.push((character) => fold(low) <= fold(character) && fold(character) <= fold(high));
  }
  return undefined;
}

export const reversed = (pattern: Pattern): Pattern =>
  pattern.map((item) => (item.kind === "group" ? { ...item, choices: item.choices.map(reversed) } : item)).reverse();

/** Every index, ascending, at which a match from one of `starts` can end. It never backtracks. */
export function matchEnds(
  m: Machine,
  pattern: Pattern,
  text: readonly string[],
  starts: readonly number[],
): readonly number[] {
  let ends = starts;
  for (const element of pattern) {
    const [first] = ends;
    if (first === undefined) break;
    if (element.kind === "star") ends = range(first, text.length);
    else if (element.kind === "group") ends = groupEnds(m, element.operator, element.choices, text, ends);
    else ends = ends.filter((at) => matchesOne(element.test, text[at])).map((at) => at + 1);
    m.budget.scan(ends.length + 1);
  }
  return ends;
}

const matchesOne = (test: (character: string) => boolean, character: string | undefined): boolean =>
  character !== undefined && character < "\u0100" && test(character);

const range = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, n) => first + n);

function groupEnds(
  m: Machine,
  operator: string,
  choices: readonly Pattern[],
  text: readonly string[],
  starts: readonly number[],
): number[] {
  const once = (from: readonly number[]) => choices.flatMap((choice) => matchEnds(m, choice, text, from));
  const ends = new Set(operator === "?" || operator === "*" ? starts : []);
  if (operator === "!") {
    for (const start of starts) {
      m.budget.scan(text.length);
      const matched = new Set(once([start]));
      for (const end of range(start, text.length)) if (!matched.has(end)) ends.add(end);
    }
  }
  for (let from = operator === "!" ? [] : starts; from.length > 0;) {
    const fresh = [...new Set(once(from))].filter((end) => !ends.has(end)).sort((a, b) => a - b);
    for (const end of fresh) ends.add(end);
    from = operator === "*" || operator === "+" ? fresh : [];
  }
  return [...ends].sort((a, b) => a - b);
}

/** Whether a whole value matches. A partly known one matches for sure when stars cover all that is unknown. */
export function matches(m: Machine, patternText: string, value: string, extended?: boolean): Truth {
  const ignoreCase = m.state.option("nocasematch");
  if (!isKnown(patternText) || ignoreCase === undefined) return undefined;
  const text = charactersOf(value, m.utf8);
  const found =
    matchEnds(m, compilePattern(m, patternText, { extended, ignoreCase }), text, [0]).at(-1) === text.length;
  return isKnown(value) ? found : (found && !patternText.includes("!(")) || undefined;
}

/** Whether a word would be matched against file names. */
export function isGlob(m: Machine, text: string): boolean {
  const bare = text.replace(/\\./gs, "_");
  const open = bare.indexOf("[");
  if (/[*?]/.test(bare) || (open >= 0 && bare.includes("]", open + 2))) return true;
  return m.state.option("extglob") !== false && /[+@!]\(/.test(bare);
}
