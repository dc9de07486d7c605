import { masked } from "../embedded/code";
import { runsUnseenCode } from "../embedded/shell/consumers";
import type { Shell } from "../embedded/shell/shell";
import type { Command, ShellNode } from "../embedded/shell/tree";
import { query } from "../incremental/query";
import { toolBodiesOf, type ToolBody } from "../model/bodies";
import type { BotNode, Signature } from "../model/graph";
import { nodeOf } from "../model/signature";
import type { Unit } from "../model/unit";
import { lastAtMost } from "../text/search";
import type { Site } from "../text/site";
import type { Span } from "../text/span";
import { gates } from "./guards";
import { outputFieldsOf } from "./roles";
import { type Emitter, emittersOf, mayPrintUnseen, printedFieldsOf } from "./tools/emitters";
import { lostAssignmentsOf } from "./tools/lost-assignments";
import { programsOf } from "./tools/runs";
import { isTestCommand, siblingOf } from "./tools/status";
import { shellOfBody, toolFactsOf } from "./tools/tool";

// The ways in which a tool's verdict can be true although nothing was shown to pass.

const FARTHEST_PAIR = 120;

interface Setting extends Span {
  readonly name: string;
  readonly value: boolean;
}

/** Each `name: true`, `name=False` and the like, outside comments. */
const settingsIn = query((body: ToolBody): readonly Setting[] => {
  const comments = programsOf(body)
    .slice(0, 1)
    .flatMap((program) => ("shell" in program ? program.shell : program.script).comments);
  const found = masked(body.text.text, comments, " ").matchAll(
    /\b(\w+)[\\"'\]]*\s*[:=][\s"']*(?:([Tt]rue)|[Ff]alse)\b/g,
  );
  return [...found].map(({ 0: all, 1: name = "", 2: yes, index }) => ({
    name: name.toLowerCase(),
    value: yes !== undefined,
    start: index,
    end: index + all.length,
  }));
});

/** The value that a verdict gets along with a skip: that of the nearest setting, on the same line if there is one. */
function verdictBeside(text: string, skip: Setting, verdicts: readonly Setting[]): boolean | undefined {
  const candidates = verdicts.flatMap(({ start, end, value }) => {
    const between = text.slice(Math.min(end, skip.end), Math.max(start, skip.start));
    const inOtherBranch = /^(?:(?!\bif\b).)*\b(?:else|elif)\b|;;/s.test(between);
    if (between.length > FARTHEST_PAIR || /[{}]/.test(between) || inOtherBranch) return [];
    return { value, distance: between.length + (between.includes("\n") ? FARTHEST_PAIR : 0) };
  });
  return candidates.toSorted((a, b) => a.distance - b.distance)[0]?.value;
}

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
  const settings = settingsIn(body);
  const verdicts = settings.filter(({ name }) => name === verdict.toLowerCase());
  for (const skip of settings) {
    const flag = skip.value && flags.find(({ name }) => name.toLowerCase() === skip.name);
    if (!flag || gates(unit, tool, flag.name)) continue;
    const before = lastAtMost(verdicts, skip.start, ({ start }) => start);
    const around = verdicts.slice(Math.max(0, before), before + 2);
    if (verdictBeside(body.text.text, skip, around)) return { skipped: flag.name, site: body.text.site(skip) };
  }
  return undefined;
}

const mayEndShell = (command: Command) => runsUnseenCode(command) || /^(?:trap|exec)$/.test(command.name ?? "");

/** Something else may print the answer, or the text may end without one. */
const mayAnswerOtherwise = query((shell: Shell): boolean => {
  const answers = new Set<unknown>(emittersOf(shell).flatMap(({ command, isJson }) => (isJson ? [command] : [])));
  const last = shell.root.statements.at(-1);
  return (
    mayPrintUnseen(shell) ||
    shell.unknown.length > 0 ||
    !alwaysRuns(shell.root, answers) ||
    (last !== undefined && isTestCommand(last)) ||
    shell.nodes.some((node) => node.kind === "parameter" && node.operator?.endsWith("?")) ||
    shell.commands.some((command) =>
      command.name === "exit" ? !answers.has(siblingOf(command, -1)) : mayEndShell(command),
    )
  );
});

/** Every way through a node runs one of these commands. */
function alwaysRuns(node: ShellNode, commands: ReadonlySet<unknown>): boolean {
  const runs = (part: ShellNode) => alwaysRuns(part, commands);
  switch (node.kind) {
    case "list":
      return node.statements.some(runs);
    case "group":
    case "subshell":
    case "case-arm":
      return runs(node.body);
    case "if":
      return node.branches.length > node.conditions.length && node.branches.every(runs);
    case "case":
      return node.arms.every(runs) && node.arms.some(({ patterns }) => patterns.some(({ value }) => value === "*"));
    case "and-or":
      return node.operators.at(-1) === "||" && node.operands.slice(-2).every(runs);
    default:
      return commands.has(node);
  }
}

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
export function weaknessOf(unit: Unit, signature: Signature, verdict: string): string | undefined {
  if (passingSkipOf(unit, signature, verdict)) return "is also true when the check is skipped";
  const tool = nodeOf(unit, signature);
  if (constantVerdictOf(tool, verdict)) return "is always true";
  return losesAssignment(tool) ? "rests on an assignment that a subshell loses" : undefined;
}
