import { query } from "../../incremental/query";
import type { Command, Exit, Origin, Read, ToolSummary, Use } from "./summary";
import { oneOf, truthOf } from "./values/choices";
import { ALWAYS, and, anyOf, canBoth, type Condition, given, implies, NEVER, not, without } from "./values/conditions";
import { type Entry, optionsOf, partsOf, type Source, type Value } from "./values/values";

// Questions about a summary. They are worked out when they are asked.

/** What a source rests on directly: as data, and through the conditions that pick between values. */
function sourcesOf(source: Source): readonly Source[] {
  switch (source.kind) {
    case "condition":
      return source.height === 0 ? [] : [...source.atom.from, source.yes, source.no];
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

/** Everything that some sources rest on, themselves included. With `data`, conditions are not followed. */
export function closureOf(sources: readonly Source[], through: "data" | "all" = "all"): ReadonlySet<Source> {
  const found = new Set(sources);
  for (const source of found) {
    if (through === "all" || source.kind !== "condition") for (const next of sourcesOf(source)) found.add(next);
  }
  return found;
}

/** Where a value or a condition comes from. A command's output is an origin: its arguments are not followed. */
export const originsOf = (source: Source, through: "data" | "all" = "all"): Origin[] =>
  [...closureOf([source], through)].filter(isOrigin);

/** When the tool may end with status 0. */
export const successOf = query(({ exits }: ToolSummary): Condition =>
  anyOf(exits.filter(({ succeeds }) => succeeds !== false).map(({ when }) => when)),
);

/** One key of the answer, over all exits that may have status 0. */
export interface Field {
  /** Each exit that has it, with its value and its place there. */
  readonly entries: readonly (Entry & { readonly exit: Exit })[];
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
    return entry ? [{ ...entry, when: and(exit.when, entry.when), exit }] : [];
  });
  const present = anyOf(entries.map(({ when }) => when));
  const open = exits.filter(({ output }) =>
    output.kind === "object" ? output.answer.more : output.kind === "unknown",
  );
  return {
    entries,
    value: oneOf(entries.map(({ when, value }) => ({ when: given(when, present), value }))),
    present,
    truthy: anyOf(entries.map(({ when, value }) => and(when, truthOf(value)))),
    hidden: without(anyOf(open.map(({ when }) => when)), present),
  };
}

/** Whether each exit that may have status 0 prints an object whose keys are all known. */
export const hasKnownKeys = ({ exits }: ToolSummary): boolean =>
  exits.every(({ succeeds, output }) => succeeds === false || (output.kind === "object" && !output.answer.more));

export interface Dependency {
  readonly origin: Origin;
  /** `control` if the origin only decides which value is taken. */
  readonly by: "data" | "control";
  /** For a status, what the field is whenever that command runs and fails, if that is always the same. */
  readonly onFailure?: "truthy" | "falsy";
}

export const dependenciesOf = query(({ value, present, truthy }: Field): readonly Dependency[] => {
  const data = new Set(originsOf(value, "data"));
  const found = new Map<unknown, Dependency>();
  for (const origin of new Set([...data, ...originsOf(value)])) {
    const key = origin.kind === "status" ? origin.command : origin;
    const failed = origin.kind === "status" ? and(present, failureOf(origin.command)) : NEVER;
    const onFailure = implies(failed, truthy) ? "truthy" : canBoth(failed, truthy) ? undefined : "falsy";
    const by = data.has(origin) ? "data" : "control";
    if (!found.has(key)) found.set(key, failed === NEVER ? { origin, by } : { origin, by, onFailure });
  }
  return [...found.values()];
});

/** When a command is started and fails. */
export const failureOf = (command: Command): Condition => and(command.when, not(command.succeeds));

/**
 * What becomes of a command's failure. It `stops` the tool with a status that is not 0; or it reaches the `answer`; or
 * it is `handled`: tested, printed or passed on; or nothing looks at it, and it is `lost`.
 */
export type Fate = "stops" | "answer" | "handled" | "lost" | "unknown";

const answerSources = query((summary: ToolSummary) =>
  closureOf(
    [...fieldsOf(summary).values()].flatMap(({ value, present }) => [value, given(present, successOf(summary))]),
  ),
);

const usedSources = query(({ uses, exits }: ToolSummary) =>
  closureOf([...uses.map(({ value }) => value), ...exits.flatMap(({ when, status }) => [when, status])]),
);

export function fateOf(summary: ToolSummary, command: Command): Fate {
  const failure = failureOf(command);
  if (failure === NEVER || command.succeeds === NEVER) return "unknown";
  if (!canBoth(failure, successOf(summary))) return canBoth(command.when, successOf(summary)) ? "stops" : "handled";
  const statuses = originsOf(command.succeeds);
  const reaches = (sources: ReadonlySet<Source>) => statuses.some((origin) => sources.has(origin));
  if (command.inner) return reaches(answerSources(summary)) ? "answer" : "unknown";
  if (reaches(answerSources(summary))) return "answer";
  if (reaches(usedSources(summary))) return "handled";
  return summary.unread.length > 0 ? "unknown" : "lost";
}

/** Whether what a command prints goes into the answer, or decides it. */
export const outputReachesAnswer = (summary: ToolSummary, command: Command): boolean =>
  optionsOf(command.output).some(({ value }) => value.kind !== "constant" && answerSources(summary).has(value));

const dataOf = query(({ value }: Use) => closureOf([value], value.kind === "choice" ? "all" : "data"));

/** The uses that the value of a read reaches. */
export function usesOf(summary: ToolSummary, read: Read): Use[] {
  const origins = originsOf(read.value, "data");
  return summary.uses.filter((use) => origins.some((origin) => dataOf(use).has(origin)));
}

/** The exits that can be taken where a condition holds, such as `failureOf(command)`. */
export const exitsWhen = (summary: ToolSummary, condition: Condition = ALWAYS): Exit[] =>
  summary.exits.filter(({ when }) => canBoth(when, condition));
