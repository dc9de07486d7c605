import { type Shell, shellOf } from "../../embedded/shell/shell";
import { behindStatus } from "../../embedded/summary/dependencies";
import { query } from "../../incremental/query";
import { isShell, toolBodiesOf, type ToolBody } from "../../model/bodies";
import type { BotNode } from "../../model/graph";
import { propertyOf, textAt } from "../../syntax/properties";
import { type Argv, checkCommandOf, isScan, landingCommandOf } from "../heuristics/commands";
import { failsOnPurpose, fateIn, type Run, runsOf } from "./runs";
import { summaryOf } from "./summary";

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

/** Its failure, or what it prints, can make the body fail. */
export function isLive(body: ToolBody, { command }: Run): boolean {
  const { status, output } = behindStatus(summaryOf(body));
  return status.has(command) || output.has(command);
}

export const alwaysPasses = (body: ToolBody): boolean => summaryOf(body).exits.every(({ succeeds }) => succeeds);

export const hasPostcondition = (node: BotNode): boolean => propertyOf(node, "postcondition") !== undefined;

/** With a postcondition, the status of the command counts for nothing. */
function liveCheckOf(node: BotNode, body: ToolBody | undefined, checks: readonly NamedRun[]): string | undefined {
  const postcondition = toolBodiesOf(node).find(({ field }) => field === "postcondition");
  if (!postcondition) return checks.find((check) => body && isLive(body, check))?.name;
  const canFail = textAt(node, "policy") !== "best_effort" && !alwaysPasses(postcondition);
  return canFail ? "its postcondition" : undefined;
}

export const toolFactsOf = query((node: BotNode): ToolFacts => {
  const bodies = toolBodiesOf(node);
  const body = bodies.find(({ field }) => field !== "postcondition");
  const runs = body ? runsOf(body) : [];
  const checks = body ? checksOf(body) : [];
  const liveCheck = liveCheckOf(node, body, checks);
  return {
    body,
    runs,
    commit: named(runs, landingCommandOf)[0],
    checks,
    liveCheck,
    heedsCheck: liveCheck !== undefined || checks.some(({ command }) => body && fateIn(body, command) !== "lost"),
    canFailByItself: liveCheck !== undefined || hasPostcondition(node) || (body !== undefined && failsOnPurpose(body)),
    // `rg` after a `|` filters text, and searches no files.
    scans: bodies
      .flatMap(runsOf)
      .filter(({ argv, command }) => isScan(argv) && !(argv[0] === "rg" && command.stdin?.kind === "unknown")),
  };
});
