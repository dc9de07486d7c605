import { writesOf } from "../../embedded/shell/variables";
import type { Command, EnvironmentRead, ToolSummary } from "../../embedded/summary/summary";
import { type Located, siteOf } from "../../embedded/summary/values/values";
import { argvOfCommand } from "../../flow/tools/runs";
import { summaryOf } from "../../flow/tools/summary";
import type { ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import { contains, sliceOf } from "../../text/span";
import { nearest } from "../../text/words";
import { bodySuggestion, put, putAt } from "../edits/body";
import { changesIn } from "../edits/located";
import { commandTool, withVar } from "../examples";
import { defineRule } from "../rule";

/** Names that a host or the engine sets, or that interpreters and common programs read by themselves. */
const WELL_KNOWN =
  /^(?:(?:ITERION|GIT|GH|GITHUB|GITLAB|CI|LC|XDG|NODE|NPM|AWS|SSL|SSH|DOCKER|CARGO)(?:_|$)|PYTHON|GO[A-Z]+$)|^(?:PATH|HOME|USER|PWD|LANG|TZ|TERM|SHELL|TMPDIR|HOSTNAME|NO_COLOR|DEBUG)$|_PROXY$/i;

const example = (body: string) => withVar('target: string = "a"', commandTool(body));
const reading = (name: string) => `python3 -I -c "import os; print(os.environ['${name}'])"`;

/** An inner program, with what it reads of its environment and what its command gives it in vain. */
interface Exchange {
  readonly command: Command;
  readonly reads: readonly (EnvironmentRead & { readonly name: string })[];
  readonly unread: readonly { readonly name: string; readonly at: Located }[];
}

function exchangesIn(summary: ToolSummary): Exchange[] {
  return summary.commands.flatMap((command) => {
    if (!command.syntax || (command.inner !== "python" && command.inner !== "javascript")) return [];
    const all = summary.reads.filter(
      (read): read is EnvironmentRead => read.kind === "environment" && read.within === command,
    );
    const program = sliceOf(command.at.text.text, {
      start: command.syntax.command.words[0]?.start ?? 0,
      end: command.at.text.text.length,
    });
    // A read in code that no run gets to is not in the summary.
    const isNamed = (name: string) => new RegExp(String.raw`\b${name}\b`).test(program);
    const isSeen = all.every(({ name }) => name !== undefined) && summary.unread.length === 0;
    const unread = [...command.environment.entries].flatMap(([name, { at }]) =>
      isSeen && at?.text === command.at.text && contains(command.at, at) && !isNamed(name) && !WELL_KNOWN.test(name)
        ? { name, at }
        : [],
    );
    return {
      command,
      unread,
      reads: all.flatMap(({ name, ...read }) => (name === undefined ? [] : { name, ...read })),
    };
  });
}

/** Something else in the bot names it, such as a secret's `env:` or a sandbox's. */
const isDeclared = (unit: Unit, name: string) =>
  unit.files.some(({ text }) => new RegExp(String.raw`^[ \t]*${name}:|\benv: *"?${name}\b`, "m").test(text));

function mismatchesIn(unit: Unit, body: ToolBody) {
  return (body.namesTool ? [] : exchangesIn(summaryOf(body))).flatMap(({ command, reads, unread }) =>
    [...new Map(reads.toReversed().map((read) => [read.name, read])).values()].flatMap((read) => {
      if (read.setAt || command.environment.more || WELL_KNOWN.test(read.name) || !command.syntax) return [];
      const assigned = writesOf(command.syntax.shell)
        .get(read.name)
        ?.find(({ node }) => node.start < command.at.start);
      const near = nearest(
        read.name,
        unread.map(({ name }) => name),
      );
      const startsOthers = summaryOf(body).commands.some(({ parent }) => parent === command);
      const meant = unread.find(({ name }) => name === near) ?? (startsOthers ? undefined : unread[0]);
      return (assigned ?? meant) && !isDeclared(unit, read.name)
        ? { command, read, meant: assigned ? undefined : meant }
        : [];
    }),
  );
}

export const environmentMismatch = defineRule({
  id: "program/environment-mismatch",
  severity: "warning",
  certainty: "decided",
  summary: "An inline program reads an environment variable that its command does not give it.",
  why: "A shell variable reaches a program only if it is exported, or assigned in front of the command. Under any other name the program gets its default, or stops with `KeyError`.",
  mend: "Assign it in front of the command, under the name that the program reads.",
  examples: () => ({
    flagged: [
      example(`TARGET={{vars.target}} ${reading("TRAGET")}`),
      example(`TARGET={{vars.target}}; ${reading("TARGET")}`),
    ],
    quiet: [
      example(`TARGET={{vars.target}} ${reading("TARGET")}`),
      example(`export TARGET={{vars.target}}; ${reading("TARGET")}`),
      example(reading("API_URL")),
    ],
  }),
  checkBody(body, report, unit) {
    for (const { command, read, meant } of mismatchesIn(unit, body)) {
      const { name, at } = read;
      const start = at.text.text.indexOf(name, at.start);
      const isWritten = start >= 0 && start < at.end;
      report({
        at: siteOf(at),
        message: meant
          ? `Nothing sets ${name}, while ${argvOfCommand(command)[0]} is given ${meant.name} and never reads it.`
          : `The body sets ${name} but does not export it, so ${argvOfCommand(command)[0]} does not get it.`,
        related: meant && [{ at: siteOf(meant.at), label: `${meant.name} is set here` }],
        remedies: () =>
          meant
            ? bodySuggestion(
                body,
                `Read ${meant.name}`,
                "The program gets the value that is passed.",
                isWritten
                  ? changesIn(body, at.text, [put({ start, end: start + name.length }, meant.name)])
                  : undefined,
              )
            : bodySuggestion(
                body,
                `Pass ${name} to the program`,
                "The program gets the shell's value.",
                command.at.text === body.text ? [putAt(command.at.start, `${name}=$${name} `)] : undefined,
              ),
      });
    }
  },
});

export const unreadValue = defineRule({
  id: "program/unread-value",
  severity: "hint",
  certainty: "decided",
  summary: "A value is passed to an inline program that never reads it.",
  why: "Nothing breaks, but the reference must still have a value, and a reader takes it to matter.",
  mend: "Read it, or remove the assignment.",
  examples: () => ({
    flagged: [example(`TARGET={{vars.target}} python3 -I -c "print(1)"`)],
    quiet: [
      example(`TARGET={{vars.target}} ${reading("TARGET")}`),
      example(`TARGET={{vars.target}} python3 -I -c "import os; os.system('make')"`),
    ],
  }),
  checkBody(body, report, unit) {
    if (body.namesTool) return;
    const summary = summaryOf(body);
    for (const { command, unread } of exchangesIn(summary)) {
      if (summary.commands.some(({ parent }) => parent === command)) continue;
      for (const { name, at } of unread) {
        if (mismatchesIn(unit, body).some(({ meant }) => meant?.name === name)) continue;
        report({ at: siteOf(at), message: `${argvOfCommand(command)[0]} never reads ${name}.` });
      }
    }
  },
});
