import { query } from "../../../incremental/query";
import { lastAtMost } from "../../../text/search";
import type { Span } from "../../../text/span";
import type { Definition, Occurrence, Program } from "./program";

// What the names of a program mean. Offsets here are in the whole program.

const moved = <Spanned extends Span>(span: Spanned, by: number): Spanned => ({
  ...span,
  start: span.start + by,
  end: span.end + by,
});

export const topLevelNamesOf = query(({ chunks }: Program): ReadonlySet<string> => {
  const names = new Set<string>();
  for (const { chunk } of chunks) for (const name of chunk.binds) names.add(name);
  return names;
});

/** Whether the program may have names that do not show. */
export const isDynamic = query(({ chunks }: Program): boolean => chunks.some(({ chunk }) => chunk.dynamic));

/** Each use of a name that no scope, import or builtin defines. */
export const unboundNamesOf = query((program: Program): readonly Occurrence[] => {
  if (isDynamic(program)) return [];
  const bound = topLevelNamesOf(program);
  const isUnbound = ({ name }: Occurrence) => !bound.has(name) && !program.isBuiltin(name);
  return program.chunks
    .filter(({ chunk }) => chunk.needs.some(isUnbound))
    .flatMap(({ start, chunk }) =>
      chunk.occurrences
        .filter((use) => !use.variable && !use.guarded && isUnbound(use))
        .map((use) => moved(use, start)),
    );
});

/** The name at an offset, or just before it. */
export function occurrenceAt({ chunks }: Program, offset: number): Occurrence | undefined {
  const placed = chunks[lastAtMost(chunks, offset, ({ start }) => start)];
  if (!placed) return undefined;
  const { occurrences } = placed.chunk;
  const found = occurrences[lastAtMost(occurrences, offset - placed.start, ({ start }) => start)];
  return found && offset - placed.start <= found.end ? moved(found, placed.start) : undefined;
}

/** Every occurrence of the same variable as the name at an offset, in order. */
export function referencesAt(program: Program, offset: number): Occurrence[] {
  const target = occurrenceAt(program, offset);
  if (!target) return [];
  // Two chunks of the same text share their variables.
  const own = program.chunks[lastAtMost(program.chunks, offset, ({ start }) => start)];
  return (target.variable && own ? [own] : program.chunks).flatMap(({ start, chunk }) =>
    chunk.occurrences
      .filter(({ name, variable }) => name === target.name && variable === target.variable)
      .map((use) => moved(use, start)),
  );
}

/** The functions and classes, each before those inside it. */
export const definitionsOf = ({ chunks }: Program): Definition[] =>
  chunks.flatMap(({ start, chunk }) =>
    chunk.definitions.map((found) => ({ ...moved(found, start), nameSpan: moved(found.nameSpan, start) })),
  );
