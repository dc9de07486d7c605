import { closureOf, originsOf, successOf } from "../../embedded/summary/dependencies";
import type { Command, Origin, ToolSummary } from "../../embedded/summary/summary";
import { anyOf, type Condition, given } from "../../embedded/summary/values/conditions";
import { type Located, type Source, stringOf } from "../../embedded/summary/values/values";
import { query } from "../../incremental/query";
import type { ToolBody } from "../../model/bodies";
import { sliceOf } from "../../text/span";
import { asksByStatus, checkCommandOf, isAction, isUnknownProgram, landingCommandOf } from "../heuristics/commands";
import { FAILS_ON_PURPOSE, SHELL_TEST, MERGE_REQUEST, WRITES_FILE } from "../heuristics/words";
import { argvOfCommand } from "./runs";
import { summaryOf } from "./summary";

// What a tool looks at, and what it does to the work.

export const checkNameOf = (command: Command): string | undefined => checkCommandOf(argvOfCommand(command));

const acts = (command: Command) => checkNameOf(command) === undefined && isAction(argvOfCommand(command));

export const isUnreadable = (command: Command): boolean =>
  !command.inner && checkNameOf(command) === undefined && isUnknownProgram(argvOfCommand(command));

export const commandOf = (origin: Origin): Command | undefined => ("command" in origin ? origin.command : undefined);

const textAt = (at: Located) => sliceOf(at.text.text, at);

/** The files, replies, statuses and outputs that something rests on. How an action went is none of them. */
export const observationsBehind = (source: Source): Origin[] =>
  originsOf(source).filter((origin) =>
    "command" in origin ? !acts(origin.command) : /^(?:file|network|unread)$/.test(origin.kind),
  );

export const changesSomething = (body: ToolBody): boolean =>
  summaryOf(body).commands.some(acts) || WRITES_FILE.test(body.text.text);

/** The body fails for what it sees, and not only because a program, a `cd` or the opening of a file breaks down. */
export const failsOnObservation = query((body: ToolBody): boolean => {
  const summary = summaryOf(body);
  const status = given(successOf(summary), anyOf(summary.exits.map(({ when }) => when)));
  const tests = FAILS_ON_PURPOSE.test(body.text.text) ? summary.uses.filter(({ kind }) => kind === "test") : [];
  const tested = closureOf(tests.map(({ value }) => value));
  return observationsBehind(status).some((origin) => {
    if (origin.kind === "status") return asksByStatus(argvOfCommand(origin.command));
    if (origin.kind === "output") return tested.has(origin) || SHELL_TEST.test(body.text.text);
    if (!("at" in origin) || origin.kind === "unread" || /^cd\b/.test(textAt(origin.at))) return false;
    return tested.has(origin) || SHELL_TEST.test(textAt(origin.at));
  });
});

/** Something that takes work out of the working tree. */
export interface Shipment {
  /** Such as `git push`. */
  readonly name: string;
  readonly when: Condition;
  /** All that decides whether it happens. */
  readonly sources: readonly Source[];
}

const asksToMerge = (source: Source) =>
  source.kind === "object"
    ? [...source.entries.keys()].some((key) => MERGE_REQUEST.test(key))
    : source.kind === "constant" && stringOf(source)?.endsWith("/merge") === true;

export const shipmentsIn = query(({ commands, uses, exits }: ToolSummary): readonly Shipment[] => {
  const callsForge = (command: Command) =>
    /^(?:curl|gh|glab)$/.test(argvOfCommand(command)[0] ?? "") &&
    argvOfCommand(command).some((word) => word.endsWith("/merge"));
  const run = commands.flatMap((command) => {
    const name = landingCommandOf(argvOfCommand(command)) ?? (callsForge(command) ? "a merge request" : undefined);
    return name === undefined ? [] : { name, when: command.when, sources: [command.when] };
  });
  const requested = uses
    .filter(({ kind, value }) => kind === "request" && [...closureOf([value], "data")].some(asksToMerge))
    .map(({ value }) => ({ name: "a merge request", when: anyOf(exits.map(({ when }) => when)), sources: [value] }));
  return [...run, ...requested];
});
