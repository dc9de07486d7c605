import { isName } from "../../tree";
import { ifsOf } from "../fields";
import { DEFAULT_IFS } from "../inherited";
import type { Machine } from "../machine";
import { allKnown, integerOf, isKnown, UNKNOWN } from "../values";
import { assign, isReadonly, keyOf, storeList } from "../variables";
import { type Builtin, misuse, optionsOf } from "./builtin";

/** Assigns to `name` or `name[subscript]`. False when the text is neither, or the variable is readonly. */
export function assignReference(m: Machine, reference: string, value: string): boolean {
  if (!isKnown(reference)) {
    m.runUnknownCode();
    return true;
  }
  const [, name = reference, subscript] = (m.bash && /^(\w+)\[(.+)\]$/s.exec(reference)) || [];
  if (!isName(name) || isReadonly(m, name)) return false;
  assign(m, { name, key: subscript === undefined ? undefined : keyOf(m, name, subscript) }, value);
  return true;
}

interface Line {
  /** One entry for each character; one that a backslash protects keeps the backslash. */
  readonly characters: readonly string[];
  readonly complete: boolean;
  readonly rest: string;
}

/** Undefined when unknown text comes before the end of the line. */
function lineOf(m: Machine, input: string, delimiter: string, raw: boolean, most: number): Line | undefined {
  const characters: string[] = [];
  let at = 0;
  let complete = most === 0;
  while (at < input.length && !complete) {
    let character = input.charAt(at++);
    if (character === "\\" && !raw) character += input.charAt(at++);
    if (!isKnown(character)) return undefined;
    if (character !== delimiter && character !== "\0" && (raw || !/^\\\n?$/.test(character)))
      characters.push(character);
    complete = character === delimiter || characters.length === most;
  }
  m.budget.scan(at * 4);
  return { characters, complete, rest: input.slice(at) };
}

const textOf = (characters: readonly string[]): string => characters.map((character) => character.at(-1)).join("");

/** Splits a line into at most `count` values, of which the last takes all that is left. */
function split(characters: readonly string[], ifs: string, count: number): string[] {
  const separates = (at: number) => characters[at]?.length === 1 && ifs.includes(characters[at]);
  const isBlank = (at: number) => separates(at) && DEFAULT_IFS.includes(characters[at] as string);
  const skipBlanks = (at: number) => {
    while (isBlank(at)) at++;
    return at;
  };
  const values: string[] = [];
  for (let start = skipBlanks(0); start < characters.length;) {
    let end = start;
    while (end < characters.length && !separates(end)) end++;
    let next = skipBlanks(end);
    if (separates(next)) next = skipBlanks(next + 1);
    if (values.length === count - 1 && next < characters.length) {
      for (end = next = characters.length; isBlank(end - 1);) end--;
    }
    values.push(textOf(characters.slice(start, end)));
    start = next;
  }
  return values;
}

const delimiterOf = (given: string | undefined): string => (given === undefined ? "\n" : given.charAt(0) || "\0");

export const read: Builtin = (m, call) => {
  const { given, operands, illegal } = optionsOf(call.items, m.bash ? "rsea:d:i:n:N:p:t:u:" : "rp:");
  if (call.open) m.runUnknownCode();
  if (illegal) return misuse(m, call, `illegal option ${illegal}`);
  if (operands.length === 0 && !m.bash) return misuse(m, call, "arg count");
  const descriptor = Number(given.get("u") ?? 0);
  const most = Number(integerOf(given.get("n") ?? "") ?? Infinity);
  const ifs = ifsOf(m);
  const countsWideCharacters = given.has("n") && m.utf8;
  const followed = allKnown(call) && isKnown(ifs) && !given.has("N") && !given.has("t") && !countsWideCharacters;
  const line = followed ? lineOf(m, m.input(descriptor), delimiterOf(given.get("d")), given.has("r"), most) : undefined;
  m.leaveInput(line?.rest ?? UNKNOWN, descriptor);

  const array = given.get("a");
  if (array !== undefined) storeList(m, array, line && split(line.characters, ifs, Infinity));
  else if (operands.length === 0) assign(m, { name: "REPLY" }, line ? textOf(line.characters) : UNKNOWN);
  else {
    const values = line && split(line.characters, ifs, operands.length);
    const refused = operands.find((name, index) => !assignReference(m, name, values ? (values[index] ?? "") : UNKNOWN));
    if (refused !== undefined) return misuse(m, call, `${refused}: cannot be assigned`, 1);
  }
  return line ? Number(!line.complete) : "unknown";
};

export const mapfile: Builtin = (m, call) => {
  const { given, operands, illegal } = optionsOf(call.items, "td:n:O:s:u:C:c:");
  if (!allKnown(call) || given.has("C")) m.runUnknownCode();
  if (illegal) return misuse(m, call, `illegal option ${illegal}`);
  const descriptor = Number(given.get("u") ?? 0);
  const input = m.input(descriptor);
  const delimiter = delimiterOf(given.get("d"));
  const followed = isKnown(input) && ![..."nOs"].some((letter) => given.has(letter));
  const kept = given.has("t") || delimiter === "\0" ? "" : delimiter;
  const lines = input.split(delimiter).map((line, index, all) => (index < all.length - 1 ? line + kept : line));
  if (lines.at(-1) === "") lines.pop();
  storeList(m, operands[0] ?? "MAPFILE", followed ? lines : undefined);
  m.leaveInput(followed ? "" : UNKNOWN, descriptor);
  return 0;
};
