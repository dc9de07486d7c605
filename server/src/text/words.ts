import { distance } from "fastest-levenshtein";
import { lineEndAt } from "./lines";

const LONGEST_NAME_COMPARED = 128;

/** The candidate that a misspelt or half-typed name most likely meant, if any is close enough. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_NAME_COMPARED) return undefined;
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(name.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= bestDistance) continue;
    const found = typoDistance(wanted, candidate.toLowerCase());
    if (found < bestDistance && found < name.length) [best, bestDistance] = [candidate, found];
  }
  return best;
}

/** Edit distance, but two swapped letters are one slip. */
function typoDistance(a: string, b: string): number {
  const edits = distance(a, b);
  const sorted = (text: string) => [...text].sort().join("");
  return edits === 2 && a.length === b.length && sorted(a) === sorted(b) ? 1 : edits;
}

/** `a`, `a or b`, `a, b or c`. */
export function listOf(words: readonly string[], conjunction: "and" | "or" = "and"): string {
  if (words.length < 2) return words.join("");
  return `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

export const count = (n: number, one: string, many = `${one}s`): string => `${n} ${n === 1 ? one : many}`;

/** The first line of a text, cut to fit in a message. */
export function excerpt(text: string, limit = 60): string {
  const start = text.slice(0, Math.min(lineEndAt(text, 0), limit * 2 + 2));
  const kept = /[\ud800-\udbff]/.test(start) ? [...start].slice(0, limit).join("") : start.slice(0, limit);
  return kept.length < text.length ? `${kept}…` : kept;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A sentence to follow a message, with the space before it. Empty if there is no guess. */
export const didYouMean = (meant: string | undefined): string => (meant === undefined ? "" : ` Did you mean ${meant}?`);

/** `stem`, or else the first of `stem_2`, `stem_3` and so on that is free. */
export function freeName(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = `${stem}_${number}`;
  return name;
}
