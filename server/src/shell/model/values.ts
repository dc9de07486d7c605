import { fitsInteger } from "../../model/values/value";
import { getOrAdd } from "../../text/collections";
import { lazy } from "../../text/lazy";
import type { UnknownWord } from "../types";

/*
 * A value is a string with one character for each byte, as in a shell. Characters above 255 are left over to stand
 * for unknown text, so joining, copying and printing need no special case for a partly known value.
 */

/** Any text, or none. */
export const UNKNOWN = "\u0100";
/** Unknown, but not empty and free of blanks, as a number is. All odd stand-ins are of this sort. */
export const SOLID = "\u0101";

const STAND_IN = /[\u0100-\uffff]/;
const NOT_ASCII = /[\x80-\uffff]+/g;
const MOST_LABELS = 20_000;

/** True, false, or undefined for "cannot be known". */
export type Truth = boolean | undefined;

export const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);
export const both = (a: Truth, b: Truth): Truth => (a === false || b === false ? false : a && b);
export const anyOf = (a: Truth, b: Truth): Truth => not(both(not(a), not(b)));

/** Words, of which only the first may be known. */
export interface WordList {
  readonly items: readonly string[];
  /** Any number of unknown words follow. */
  readonly open: boolean;
}

export const isKnown = (value: string): boolean => !STAND_IN.test(value);
export const allKnown = ({ items, open }: WordList): boolean => !open && items.every(isKnown);
export const isSolid = (character: string): boolean => character >= UNKNOWN && character.charCodeAt(0) % 2 === 1;
export const knownPrefix = (value: string): string => value.split(STAND_IN, 1)[0] ?? "";

export function isEmpty(value: string): Truth {
  for (const character of value) if (character < UNKNOWN || isSolid(character)) return false;
  return value === "" ? true : undefined;
}

export function areEqual(a: string, b: string): Truth {
  if (a === "" || b === "") return isEmpty(a + b);
  const [startA, startB] = [knownPrefix(a), knownPrefix(b)];
  if (startA === a && startB === b) return a === b;
  return (startA !== a && startB.startsWith(startA)) || (startB !== b && startA.startsWith(startB)) ? undefined : false;
}

const encoder = lazy(() => new TextEncoder());
const decoder = lazy(() => new TextDecoder("utf-8", { ignoreBOM: true }));

export const toBytes = (text: string): string =>
  text.replace(NOT_ASCII, (run) => Array.from(encoder().encode(run), (byte) => String.fromCharCode(byte)).join(""));

export const fromBytes = (bytes: string): string =>
  bytes.replace(NOT_ASCII, (run) => decoder().decode(Uint8Array.from(run, (byte) => byte.charCodeAt(0))));

const UTF8_CHARACTER = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|./gs;

export const charactersOf = (value: string, utf8: boolean): string[] =>
  utf8 ? (value.match(UTF8_CHARACTER) ?? []) : value.split("");

/** A decimal integer that fits in 64 bits, as builtins read one. */
export function integerOf(value: string): bigint | undefined {
  const digits = /^[ \t\n]*([-+]?\d{1,40})[ \t]*$/.exec(value)?.[1];
  const number = digits === undefined ? undefined : BigInt(digits);
  return number !== undefined && fitsInteger(number) ? number : undefined;
}

/** Remembers which expansion each piece of unknown text came from, to show it. */
export class Labels {
  private readonly indexes = new Map<string, number>();
  private readonly sources = ["…"];

  /** Marks the unknown text in a value that has no source yet. */
  mark(value: string, source: () => string): string {
    return value.replace(/[\u0100\u0101]/g, (standIn) => {
      if (this.sources.length >= MOST_LABELS) return standIn;
      const text = source();
      const index = getOrAdd(this.indexes, text, () => this.sources.push(text) - 1);
      return String.fromCharCode(standIn.charCodeAt(0) + 2 * index);
    });
  }

  show(value: string, source: string): string | UnknownWord {
    if (isKnown(value)) return fromBytes(value);
    const pieces = value.match(/[\u0100-\uffff]|[^\u0100-\uffff]+/g) ?? [];
    if (!pieces.some(isKnown)) return { unknown: source };
    const sourceOf = (standIn: string) => this.sources[(standIn.charCodeAt(0) - UNKNOWN.charCodeAt(0)) >> 1] ?? source;
    const parts = pieces.map((piece) => (isKnown(piece) ? fromBytes(piece) : { unknown: sourceOf(piece) }));
    return { unknown: source, parts };
  }
}
