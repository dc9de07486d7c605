import { query } from "../../incremental/query";
import type { Command, Exit, Origin, Read, ToolSummary, Use } from "./summary";
import { oneOf, truthOf } from "./values/choices";
import { and, anyOf, canBoth, type Condition, given, NEVER, not, without } from "./values/conditions";
import { type Entry, isNumeric, partsOf, type Source, type Value } from "./values/values";

// Questions about a summary. They are worked out when they are asked.

/** What a source rests on directly: as data, and through the conditions that pick between values. */
function sourcesOf(source: Source): readonly Source[] {
  switch (source.kind) {
    case "condition":
      return source.size === 0 ? [] : [...source.atom.from, source.yes, source.no];
    case "unknown":
      return source.from;
    case "choice":
      return [...partsOf(source), ...source.options.map(({ when }) => when)];
    case "list":
      return [...partsOf(source), ...source.items.map(({ when }) => when)];
    case "object":
      return [...partsOf(source), ...[...source.entries.values()].map(({ when }) => when)];
    case "cell":
      return source.escaped ? [source.value, source.escaped] : [source.value];
    case "text":
    case "encoded":
      return partsOf(source);
    default:
      return [];
  }
}

const ORIGINS = new Set(["reference", "environment", "status", "output", "file", "network", "system", "unread"]);

const isOrigin = (source: Source): source is Origin => ORIGINS.has(source.kind);

/** With `data`, conditions are not followed. With `code`, nor is text that was quoted, or turned into a number. */
type Through = "all" | "data" | "code";

function isFollowed(source: Source, through: Through): boolean {
  if (through === "all" || source.kind === "condition") return through === "all";
  return (
    through === "data" ||
    source.kind !== "unknown" ||
    !(source.quoted || isNumeric(source.type) || source.type === "boolean")
  );
}

/** Everything that some sources rest on, themselves included. */
export function closureOf(sources: readonly Source[], through: Through = "all"): ReadonlySet<Source> {
  const found = new Set(sources);
  for (const source of found) {
    if (isFollowed(source, through)) for (const next of sourcesOf(source)) found.add(next);
  }
  return found;
}

/** Where a value or a condition comes from. A command's output is an origin: its arguments are not followed. */
export const originsOf = (source: Source, through: Through = "all"): Origin[] =>
  [...closureOf([source], through)].filter(isOrigin);

/** When the tool may end with status 0. */
export const successOf = query(({ exits }: ToolSummary): Condition =>
  anyOf(exits.filter(({ succeeds }) => succeeds !== false).map(({ when }) => when)),
);

/** One key of the answer, over all exits that may have status 0. */
export interface Field {
  /** Each exit that has it, with its value and its place there. */
  readonly entries: readonly (Entry & { readonly exit: Exit; readonly truthy: Condition })[];
  /** All its values as one. */
  readonly value: Value;
  /** When the tool succeeds and the key is surely there. */
  readonly present: Condition;
  /** When, besides, it is not false, zero, null or empty. */
  readonly truthy: Condition;
  /** When the tool may succeed with an answer that may hold the key, though we do not see it. */
  readonly hidden: Condition;
}

export const fieldsOf = query((summary: ToolSummary): ReadonlyMap<string, Field> => {
  const exits = summary.exits.filter(({ succeeds }) => succeeds !== false);
  const keys = exits.flatMap(({ output }) => (output.kind === "object" ? [...output.answer.entries.keys()] : []));
  return new Map([...new Set(keys)].map((key) => [key, fieldIn(exits, key)]));
});

function fieldIn(exits: readonly Exit[], key: string): Field {
  const entries = exits.flatMap((exit) => {
    const entry = exit.output.kind === "object" ? exit.output.answer.entries.get(key) : undefined;
    if (!entry) return [];
    const when = and(exit.when, entry.when);
    return [{ ...entry, when, exit, truthy: and(when, truthOf(entry.value)) }];
  });
  const present = anyOf(entries.map(({ when }) => when));
  const open = exits.filter(({ output }) =>
    output.kind === "object" ? output.answer.more : output.kind === "unknown",
  );
  return {
    entries,
    value: oneOf(entries.map(({ when, value }) => ({ when: given(when, present), value }))),
    present,
    truthy: anyOf(entries.map(({ truthy }) => truthy)),
    hidden: without(anyOf(open.map(({ when }) => when)), present),
  };
}

/** When a command is started and fails. */
export const failureOf = (command: Command): Condition => and(command.when, not(command.succeeds));

/**
 * What becomes of a command's failure. It `stops` the tool, or can, with a status that is not 0; or it reaches the
 * `answer`; or it is `handled`: tested, printed or passed on; or nothing looks at it, and it is `lost`.
 */
export type Fate = "stops" | "answer" | "handled" | "lost" | "unknown";

/** The commands on whose status, or on whose output, some sources rest. */
function commandsBehind(sources: readonly Source[]): Record<"status" | "output", ReadonlySet<Command>> {
  const found = { status: new Set<Command>(), output: new Set<Command>() };
  for (const source of closureOf(sources))
    if (source.kind === "status" || source.kind === "output") found[source.kind].add(source.command);
  return found;
}

/** Every run takes some exit, so a condition need only tell the exits apart. */
const amongExits = (summary: ToolSummary, condition: Condition) =>
  given(condition, anyOf(summary.exits.map(({ when }) => when)));

export const behindStatus = query((summary: ToolSummary) => commandsBehind([amongExits(summary, successOf(summary))]));

export const behindAnswer = query((summary: ToolSummary) => {
  const success = successOf(summary);
  const fields = [...fieldsOf(summary).values()].flatMap(({ value, present }) => [value, given(present, success)]);
  const unknowns = summary.exits.flatMap(({ output, succeeds, prints }) =>
    succeeds && output.kind === "unknown" ? prints.filter(({ command }) => !command) : [],
  );
  return commandsBehind([...fields, ...unknowns.map(({ value }) => value)]);
});

const behindUses = query((summary: ToolSummary) =>
  commandsBehind([
    ...summary.uses.map(({ value }) => value),
    ...summary.commands.map(({ when }) => amongExits(summary, when)),
  ]),
);

export const behindTests = query(({ uses }: ToolSummary) =>
  commandsBehind(uses.flatMap(({ kind, value }) => (kind === "test" ? value : []))),
);

export function fateOf(summary: ToolSummary, command: Command): Fate {
  if (command.inner || failureOf(command) === NEVER) return "unknown";
  if (behindStatus(summary).status.has(command)) return "stops";
  if (behindAnswer(summary).status.has(command)) return "answer";
  if (behindUses(summary).status.has(command) || !canBoth(command.when, successOf(summary))) return "handled";
  return summary.unread.length > 0 ? "unknown" : "lost";
}

const dataOf = query(({ value }: Use) => closureOf([value], value.kind === "choice" ? "all" : "data"));

/** The uses that the value of a read reaches. */
export function usesOf(summary: ToolSummary, read: Read): Use[] {
  const origins = originsOf(read.value, "data");
  return summary.uses.filter((use) => origins.some((origin) => dataOf(use).has(origin)));
}
