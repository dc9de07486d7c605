import { fieldsOf, successOf } from "../embedded/summary/dependencies";
import { implies, NEVER } from "../embedded/summary/values/conditions";
import { type Located, siteOf, typeOf } from "../embedded/summary/values/values";
import { toolBodiesOf } from "../model/bodies";
import type { BotNode, Signature } from "../model/graph";
import { nodeOf } from "../model/signature";
import type { Unit } from "../model/unit";
import type { Site } from "../text/site";
import { gates } from "./guards";
import { outputFieldsOf } from "./roles";
import { lostAssignmentsOf } from "./tools/lost-assignments";
import { failsOnPurpose } from "./tools/runs";
import { summaryOf } from "./tools/summary";
import { hasPostcondition, shellOfBody, toolFactsOf } from "./tools/tool";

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

/** Where a tool prints a verdict as `true`, whatever happened before it. */
export function constantVerdictOf(tool: BotNode, verdict: string): Located | undefined {
  const { body } = toolFactsOf(tool);
  if (!body || hasPostcondition(tool) || failsOnPurpose(body)) return undefined;
  const summary = summaryOf(body);
  const field = fieldsOf(summary).get(verdict);
  const [first] = field?.entries ?? [];
  if (!field || !first || typeOf(field.value) !== "boolean" || !implies(successOf(summary), field.truthy))
    return undefined;
  const endsOtherwise = summary.exits.some(
    ({ succeeds, cause }) => succeeds === undefined || (!succeeds && cause === "end"),
  );
  return endsOtherwise ? undefined : (first.at ?? first.exit.at);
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
  if (losesAssignment(tool)) return "rests on an assignment that a subshell loses";
  return constantVerdictOf(tool, verdict) ? "is always true" : undefined;
}
