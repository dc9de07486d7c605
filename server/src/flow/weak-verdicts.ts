import { UNKNOWN } from "../embedded/shell/invocation";
import type { Shell } from "../embedded/shell/shell";
import { type ToolBody, toolBodiesOf } from "../model/bodies";
import type { BotNode } from "../model/graph";
import type { Unit } from "../model/unit";
import { memo } from "../text/memo";
import type { Site } from "../text/site";
import { gates } from "./guards";
import { outputFieldsOf } from "./roles";
import { destinationOf, type Emitter, emittersOf, printedFieldsOf } from "./tools/emitters";
import { lostAssignmentsOf } from "./tools/lost-assignments";
import { programArgvOf, siblingOf } from "./tools/status";
import { shellOfBody, toolFactsOf } from "./tools/tool";

// The ways in which a tool's verdict can be true although nothing was shown to pass.

const FARTHEST_PAIR = 120;

/** Each `name: true` and `name=True`, with a number that is the same for those with no brace between them. */
const truthsIn = memo(({ text }: ToolBody) => {
  let stretch = 0;
  return [...text.text.matchAll(/[{}]|\b(\w+)[\\"'\]]*\s*[:=][\s"']*[Tt]rue\b/g)].flatMap(
    ({ 0: all, 1: name, index }) => {
      if (name === undefined) stretch++;
      return name === undefined ? [] : [{ name: name.toLowerCase(), stretch, start: index, end: index + all.length }];
    },
  );
});

export interface PassingSkip {
  /** The field that says so, which no condition reads. */
  readonly skipped: string;
  readonly site: Site;
}

/** Where a tool reports that it skipped its check and, in the same breath, that the check passed. */
export function passingSkipOf(unit: Unit, tool: BotNode, verdict: string): PassingSkip | undefined {
  const { body } = toolFactsOf(tool);
  const flags = outputFieldsOf(unit, tool).filter(({ name, type }) => type === "bool" && /(?:^|_)skipped$/.test(name));
  if (!body || flags.length === 0) return undefined;
  const truths = truthsIn(body);
  for (const [index, skip] of truths.entries()) {
    const flag = flags.find(({ name }) => name.toLowerCase() === skip.name);
    if (!flag || gates(unit, tool, flag.name)) continue;
    const paired = truths
      .slice(Math.max(0, index - FARTHEST_PAIR), index + FARTHEST_PAIR)
      .some(
        ({ name, stretch, start, end }) =>
          name === verdict.toLowerCase() &&
          stretch === skip.stretch &&
          Math.max(start - skip.end, skip.start - end) <= FARTHEST_PAIR,
      );
    if (paired) return { skipped: flag.name, site: body.text.site(skip) };
  }
  return undefined;
}

/** Something else may print the answer, or the text may end without one. */
const mayAnswerOtherwise = memo((shell: Shell): boolean => {
  const answers = new Set<unknown>(emittersOf(shell).flatMap(({ command, isJson }) => (isJson ? [command] : [])));
  const printsUnknown = emittersOf(shell).some(({ printed }) => printed?.text.text.trimStart().startsWith(UNKNOWN));
  return (
    printsUnknown ||
    shell.unknown.length > 0 ||
    shell.commands.some((command) => {
      if (command.name === "exit") return !answers.has(siblingOf(command, -1));
      if (/^(?:trap|exec|eval)$/.test(command.name ?? "")) return true;
      return (
        /^(?:echo|printf|cat|jq)$/.test(programArgvOf(command)[0] ?? "") && destinationOf(shell, command) === "function"
      );
    })
  );
});

/** The command that prints a verdict as `true` whatever happened before it. */
export function constantVerdictOf(tool: BotNode, verdict: string): Emitter | undefined {
  const { body, canFailByItself } = toolFactsOf(tool);
  const shell = shellOfBody(body);
  if (!shell || canFailByItself) return undefined;
  const answers = emittersOf(shell).filter(({ isJson }) => isJson);
  if (!answers.every(({ printed }) => printed && printedFieldsOf(printed)?.get(verdict) === true)) return undefined;
  const unconditional = answers.find(({ command }) => command.parent === shell.root);
  const answer = unconditional ?? (answers.length > 1 ? answers[0] : undefined);
  return answer && !mayAnswerOtherwise(shell) ? answer : undefined;
}

const losesAssignment = (tool: BotNode) =>
  toolBodiesOf(tool).some((body) => {
    const shell = shellOfBody(body);
    return shell !== undefined && lostAssignmentsOf(shell).length > 0;
  });

/** Why a tool's verdict proves little, as the end of a sentence about it. Undefined if we know of no reason. */
export function weaknessOf(unit: Unit, tool: BotNode, verdict: string): string | undefined {
  if (passingSkipOf(unit, tool, verdict)) return "is also true when the check is skipped";
  if (constantVerdictOf(tool, verdict)) return "is always true";
  return losesAssignment(tool) ? "rests on an assignment that a subshell loses" : undefined;
}
