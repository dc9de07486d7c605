import { failureOf, fateOf } from "../../embedded/summary/dependencies";
import { describeArgv, describeOutput } from "../../embedded/summary/describe";
import { summarize } from "../../embedded/summary/summarize";
import type { Exit, ToolSummary } from "../../embedded/summary/summary";
import { anyOf, implies, NEVER } from "../../embedded/summary/values/conditions";
import { toData } from "../../embedded/summary/values/snapshots";
import { dictionary, constant, numberOf, siteOf } from "../../embedded/summary/values/values";
import { argvOfCommand, placeOfCommand } from "../../flow/tools/runs";
import { codeLanguageOf } from "../../flow/tools/summary";
import { hasPostcondition } from "../../flow/tools/tool";
import type { ToolBody } from "../../model/bodies";
import { toJsonData } from "../../model/values/json-data";
import type { BodyRendering } from "../../render/body";
import type { World } from "../../shell/types";
import { assumptionsOf } from "../assumptions";
import type { ExitReport, RunReport } from "../report";
import type { Reporter } from "./reporter";

const MOST_LISTED = 50;

const distinct = <Entry>(entries: readonly Entry[]): Entry[] =>
  [...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values()].slice(0, MOST_LISTED);

function exitReport(reporter: Reporter, summary: ToolSummary, exit: Exit): ExitReport {
  const failed = summary.commands.filter(
    (command) => !command.inner && failureOf(command) !== NEVER && implies(exit.when, failureOf(command)),
  );
  const answer = exit.output.kind === "object" ? toData(exit.output.answer) : undefined;
  return {
    succeeds: exit.succeeds,
    status: numberOf(exit.status),
    output: describeOutput(exit),
    answer: answer === undefined ? undefined : toJsonData(answer),
    failed: [
      ...new Set(
        failed.map((command) => argvOfCommand(command).slice(0, 2).join(" ").replaceAll("\0", "…") || "a program"),
      ),
    ],
    at: reporter.place(siteOf(exit.calls.at(-1) ?? exit.at)),
  };
}

/** What a rendered body does. Undefined for one that is all shell and is given no `commands`: the shell model shows that. */
export function runReport(
  reporter: Reporter,
  body: ToolBody,
  { text, data }: BodyRendering,
  world: World,
): RunReport | undefined {
  const language = codeLanguageOf(body);
  if (language === "shell" && world.commands.size === 0 && !/python|node/.test(text.text)) return undefined;
  const environment = dictionary(Object.fromEntries([...data].map(([name, value]) => [name, constant(value)])));
  const summary = summarize(
    { code: { text, gaps: [] }, interpreter: body.language, environment },
    language,
    assumptionsOf(world),
  );
  const { commands, exits, unread } = summary;
  const isScripted = language !== "shell" || commands.some(({ inner }) => inner === "python" || inner === "javascript");
  if (!isScripted && world.commands.size === 0) return undefined;

  const [first] = exits;
  if (first && exits.every(({ succeeds }) => succeeds === false) && !hasPostcondition(body.node)) {
    // With values that are made up, a tool may be right to refuse them.
    const severity = world.commands.size > 0 ? "error" : "info";
    reporter.note(
      severity,
      `With these values, ${body.node.name} fails: no run of it ends with status 0.`,
      siteOf(first.at),
    );
  }
  const everyRun = anyOf(exits.map(({ when }) => when));
  const started = commands.filter(
    ({ parent, inner }) => isScripted && (language !== "shell" || parent) && inner !== "shell",
  );
  return {
    commands: distinct(
      started.map((command) => ({
        argv: describeArgv(command.argv),
        runs: implies(everyRun, command.when) && !command.repeats ? "always" : "maybe",
        failure: fateOf(summary, command),
        at: reporter.place(siteOf(placeOfCommand(command))),
      })),
    ),
    exits: distinct(exits.map((exit) => exitReport(reporter, summary, exit))),
    unread: distinct(unread.map(({ what, at }) => ({ what, at: reporter.place(siteOf(at)) }))),
  };
}
