import { type Shell, shellOf } from "../../embedded/shell/shell";
import type { Command } from "../../embedded/shell/tree";
import { query } from "../../incremental/query";
import { isShell, toolBodiesOf, type ToolBody } from "../../model/bodies";
import type { BotNode } from "../../model/graph";
import { propertyOf, textAt } from "../../syntax/properties";
import { type Argv, checkCommandOf, isScan, landingCommandOf } from "./commands";
import { canFailBody, exitsNonZero, type Run, runsOf } from "./runs";
import { forcedSuccessOf, isTested, usesErrexit } from "./status";

/** A run that we know by name: `go test`, `git push`. */
export interface NamedRun extends Run {
  readonly name: string;
}

/** What a tool's text says that it does. A node of another kind does none of it. */
export interface ToolFacts {
  /** Its `command:` or `script:`. */
  readonly body?: ToolBody;
  readonly runs: readonly Run[];
  /** The first command that commits, pushes or merges, or opens a pull request. */
  readonly commit?: NamedRun;
  readonly checks: readonly NamedRun[];
  /** A check, or a postcondition, whose failure can fail the node. */
  readonly liveCheck?: string;
  /** It has a live check, or tests the status of a check, and so may hold back its own commit. */
  readonly heedsCheck: boolean;
  /** It has a live check, a postcondition, `set -e` or a non-zero `exit`. */
  readonly canFailByItself: boolean;
  readonly scans: readonly Run[];
}

const named = (runs: readonly Run[], nameOf: (argv: Argv) => string | undefined): NamedRun[] =>
  runs.flatMap((run) => {
    const name = nameOf(run.argv);
    return name === undefined ? [] : [{ ...run, name }];
  });

export const checksOf = query((body: ToolBody): readonly NamedRun[] => named(runsOf(body), checkCommandOf));

/** The body as a shell reads it. Undefined for Python, JavaScript and the name of a built-in tool. */
export const shellOfBody = (body: ToolBody | undefined): Shell | undefined =>
  body && isShell(body) && !body.namesTool ? shellOf(body.text) : undefined;

export const hasPostcondition = (node: BotNode): boolean => propertyOf(node, "postcondition") !== undefined;

/** With a postcondition, the status of the command counts for nothing. */
function liveCheckOf(node: BotNode, checks: readonly NamedRun[]): string | undefined {
  const postcondition = toolBodiesOf(node).find(({ field }) => field === "postcondition");
  if (!postcondition) return checks.find(({ program, command }) => canFailBody(program, command))?.name;
  const canFail = textAt(node, "policy") !== "best_effort" && !forcedSuccessOf(shellOf(postcondition.text));
  return canFail ? "its postcondition" : undefined;
}

export const toolFactsOf = query((node: BotNode): ToolFacts => {
  const bodies = toolBodiesOf(node);
  const body = bodies.find(({ field }) => field !== "postcondition");
  const runs = body ? runsOf(body) : [];
  const checks = body ? checksOf(body) : [];
  const liveCheck = liveCheckOf(node, checks);
  const shell = shellOfBody(body);
  const exits = (shell !== undefined && usesErrexit(shell)) || (body !== undefined && exitsNonZero(body));
  return {
    body,
    runs,
    commit: named(runs, landingCommandOf)[0],
    checks,
    liveCheck,
    heedsCheck: liveCheck !== undefined || checks.some(({ command }) => !command || isTested(command)),
    canFailByItself: liveCheck !== undefined || hasPostcondition(node) || exits,
    scans: bodies.flatMap(runsOf).filter(({ argv, command }) => isScan(argv) && !(command && readsPipe(command))),
  };
});

/** `rg` after a `|` filters text, and searches no files. */
const readsPipe = (command: Command) =>
  command.name === "rg" && command.parent?.kind === "pipeline" && command.parent.stages[0] !== command;
