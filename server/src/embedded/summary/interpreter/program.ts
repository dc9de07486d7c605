import { LRUCache } from "lru-cache";
import { lazy } from "../../../text/lazy";
import type { Span } from "../../../text/span";
import type { Code } from "../../code";
import { type Form, maskOf, type Variable } from "./form";

/** A name where it stands in the text. */
export interface Occurrence extends Span {
  readonly name: string;
  /** A `definition` is a declaration, a parameter, an import or, in Python, any assignment. */
  readonly role: "definition" | "write" | "read";
  /** Absent for a name of the top level, and for one that nothing binds. */
  readonly variable?: Variable;
  /** It does no harm here if nothing binds it, as after `typeof` or before `except NameError`. */
  readonly guarded?: boolean;
}

export interface Definition extends Span {
  readonly kind: "function" | "class";
  readonly name: string;
  readonly nameSpan: Span;
}

/** One statement of the top level, read by itself. Offsets are in its text. */
export interface Chunk {
  readonly text: string;
  /** Absent if it does not parse. */
  readonly body?: Form;
  /** What it does before the program's first statement: JavaScript's function declarations. */
  readonly hoisted?: Form;
  /** Its body where nothing follows it, so that what it starts is as good as awaited. */
  readonly asLast?: Form;
  /** In the order of the text. */
  readonly occurrences: readonly Occurrence[];
  readonly definitions: readonly Definition[];
  /** The names of the top level that it binds, and the first use of each that it does not. */
  readonly binds: readonly string[];
  readonly needs: readonly Occurrence[];
  /** It may bind names that do not show, as a star import does. */
  readonly dynamic: boolean;
}

export interface PlacedChunk {
  readonly start: number;
  readonly chunk: Chunk;
}

/** A Python or JavaScript program. */
export interface Program {
  readonly code: Code;
  readonly chunks: readonly PlacedChunk[];
  readonly isBuiltin: (name: string) => boolean;
}

export function maskedText({ text, gaps }: Code): string {
  let result = "";
  for (const { start, end } of gaps) result += text.text.slice(result.length, start) + maskOf(end - start);
  return result + text.text.slice(result.length);
}

type ChunkParts = Omit<Chunk, "binds" | "needs">;

export function chunkOf(parts: ChunkParts): Chunk {
  const outer = parts.occurrences.filter(({ variable }) => !variable);
  const binds = new Set(outer.filter(({ role }) => role !== "read").map(({ name }) => name));
  const needs = outer.filter(({ name, guarded }) => !guarded && !binds.has(name));
  return { ...parts, binds: [...binds], needs: [...new Map(needs.reverse().map((use) => [use.name, use])).values()] };
}

export const brokenChunk = (text: string): Chunk => chunkOf({ text, occurrences: [], definitions: [], dynamic: true });

const CACHED_CHARACTERS = 3_000_000;

/** Reads a chunk only if its text has not been read lately, so an edit reads one statement again. */
export function cachedByText<Result extends object>(read: (text: string) => Result): (text: string) => Result {
  const cache = lazy(
    () => new LRUCache<string, Result>({ maxSize: CACHED_CHARACTERS, sizeCalculation: (_, text) => text.length + 20 }),
  );
  return (text) => {
    const known = cache().get(text);
    if (known) return known;
    // A slice would keep the whole program alive.
    const own = structuredClone(text);
    const result = read(own);
    cache().set(own, result);
    return result;
  };
}
