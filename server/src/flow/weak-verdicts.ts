import { failureOf, fieldsOf, originsOf, successOf } from "../embedded/summary/dependencies";
import { allOf, implies, NEVER } from "../embedded/summary/values/conditions";
import { type Located, numberOf, siteOf, typeOf } from "../embedded/summary/values/values";
import type { BotNode, Signature } from "../model/graph";
import { nodeOf } from "../model/signature";
import type { Unit } from "../model/unit";
import type { Site } from "../text/site";
import { query } from "../incremental/query";
import { conductOf } from "./gates/conduct";
import { logicOf } from "./gates/logic";
import { objectionsOf } from "./gates/objections";
import type { Question } from "./gates/questions";
import { gates, namedVerdictsOf } from "./guards";
import { outputFieldsOf } from "./roles";
import { failsOnPurpose, type Run } from "./tools/runs";
import { checkNameOf, commandOf, isUnreadable } from "./tools/observations";
import type { ToolSummary } from "../embedded/summary/summary";
import { summaryAssuming, summaryOf } from "./tools/summary";
import { hasPostcondition, toolFactsOf } from "./tools/tool";

// The ways in which a tool's verdict can be true although nothing was shown to pass.

export interface PassingSkip {
  /** The field that says so, which no condition reads. */
  readonly skipped: string;
  readonly site: Site;
}

/** Where a tool reports that it skipped its check and, in the same breath, that the check passed. */
export function passingSkipOf(unit: Unit, tool: Signature, verdict: string): PassingSkip | undefined {
  const flags = outputFieldsOf(unit, tool).filter(({ name, type }) => type === "bool" && /(?:^|_)skipped$/.test(name));
  const body = flags.length > 0 ? toolFactsOf(nodeOf(unit, tool)).body : undefined;
  if (!body) return undefined;
  const fields = fieldsOf(summaryOf(body));
  const passes = fields.get(verdict)?.truthy ?? NEVER;
  for (const { name } of flags.filter((flag) => !gates(unit, tool, flag.name))) {
    const skip = fields.get(name)?.entries.find(({ truthy }) => truthy !== NEVER && implies(truthy, passes));
    if (skip) return { skipped: name, site: siteOf(skip.at ?? skip.exit.at) };
  }
  return undefined;
}

/** Where a tool prints a verdict as `true`, or the status of a check as 0, whatever happened before it. */
export function constantVerdictOf(tool: BotNode, verdict: string): { at: Located; value: true | 0 } | undefined {
  const { body, checks } = toolFactsOf(tool);
  if (!body || hasPostcondition(tool) || failsOnPurpose(body)) return undefined;
  const summary = summaryOf(body);
  const field = fieldsOf(summary).get(verdict);
  const [first] = field?.entries ?? [];
  if (!field || !first) return undefined;
  const isTrue = typeOf(field.value) === "boolean" && implies(successOf(summary), field.truthy);
  const isZero = checks.length > 0 && numberOf(field.value) === 0 && implies(successOf(summary), field.present);
  if (!isTrue && !isZero) return undefined;
  const endsOtherwise = summary.exits.some(
    ({ succeeds, cause }) => succeeds === undefined || (!succeeds && cause === "end"),
  );
  return endsOtherwise ? undefined : { at: first.at ?? first.exit.at, value: isTrue || 0 };
}

const fieldNamesIn = (questions: readonly Question[]) =>
  questions.flatMap(({ fields }) => fields.map(({ name }) => name));

/** The fields of a tool that gate as verdicts: by what they rest on, or as a suspicion by their names. */
export const gatingVerdictsOf = query((unit: Unit, tool: BotNode): readonly string[] => {
  const asked = logicOf(unit)?.questions.get(tool.name) ?? [];
  const turnsAway =
    toolFactsOf(tool).checks.length > 0 ? asked.filter((one) => objectionsOf(unit)?.byQuestion.has(one)) : [];
  const observed = asked.length > 0 ? (conductOf(unit, tool.name)?.verdicts ?? []) : [];
  return [...new Set([...namedVerdictsOf(unit, tool), ...fieldNamesIn([...observed, ...turnsAway])])];
});

/** A linter's 1 may mean findings that are counted otherwise. No program is well with all of these. */
const FAILURES = [1, 2, 127];

/** The one program that a tool runs, if the verdicts can all be true whatever status it ends with. */
export function unheededProgramOf(tool: BotNode, verdicts: readonly string[]): Run | undefined {
  const { body, runs } = toolFactsOf(tool);
  const [run, ...others] = runs.filter(({ command }) => checkNameOf(command) ?? isUnreadable(command));
  if (!body || !run || verdicts.length === 0 || hasPostcondition(tool) || others.length > 0) return undefined;
  const isProgram = (at: Located) => at.start === run.command.at.start && at.text.text === run.command.at.text.text;
  const passesIn = (summary: ToolSummary) => {
    const command = summary.commands.find(({ at }) => isProgram(at));
    const truths = verdicts.map((name) => fieldsOf(summary).get(name)?.truthy ?? NEVER);
    return command !== undefined && allOf([failureOf(command), ...truths]) !== NEVER;
  };
  const summary = summaryOf(body);
  const origins = verdicts.flatMap((name) => originsOf(fieldsOf(summary).get(name)?.value ?? NEVER));
  const isHeard =
    run.command.stdout === "file" ||
    origins.some((origin) => origin.kind === "unread" || (origin.kind === "output" && origin.command === run.command));
  // Where the status is not looked at at all, the verdict may come from a report, and other rules speak.
  if (isHeard || !origins.some((origin) => commandOf(origin) === run.command) || !passesIn(summary)) return undefined;
  const ending = (status: number) =>
    summaryAssuming(body, { command: (_, at) => (isProgram(at) ? { status } : undefined) });
  return FAILURES.every((status) => passesIn(ending(status))) ? run : undefined;
}
