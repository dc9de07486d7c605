import type { Unit } from "../../model/unit";
import { listOf } from "../../text/words";
import { couldWrite, rolesOf } from "../roles";
import type { EdgeGate, Graded, Hold } from "./grades";
import { skippedCheckOn, staleCheckAt, storyOf, verdictNamesOf } from "./story";
import { type Gates, gatesOf, namesOn } from "./ways";

// Gate strength in words.

const conductIn = (unit: Unit, name: string) => gatesOf(unit)?.explorer.conducts.get(name);

export function edgeReason(unit: Unit, gate: EdgeGate): string | undefined {
  switch (gate.by) {
    case "failure":
      return `${gate.node} lets no work past if ${conductIn(unit, gate.node)?.check ?? "its check"} fails.`;
    case "verdict":
      return `It needs a pass from ${gate.node}.`;
    case "stale-verdict":
      return `It needs a pass from ${gate.node}, but work that was not checked can get one.`;
    case "measurement":
      return `${gate.node} checks the work, but this edge does not need a pass.`;
    case "person":
      return `A person decides, at ${gate.node}.`;
    case "model":
      return `It rests on the word of ${gate.node}.`;
    case "nothing":
      return undefined;
  }
}

export interface Explanation {
  readonly reason: string;
  /** What would raise the grade. */
  readonly advice?: string;
  /** How bad work lands. */
  readonly story?: string;
  /** For Enforced: what holds each way to a landing point, and what that takes for granted. */
  readonly holds?: readonly string[];
  readonly trusted?: readonly string[];
}

const holdIn = (unit: Unit, { tool, edge }: Hold) =>
  edge
    ? `${edge.from} -> ${edge.to} needs a pass from ${tool}.`
    : (edgeReason(unit, { by: "failure", node: tool }) as string);

function trustedIn(unit: Unit, { holds, passed }: Graded): string[] {
  const verdicts = [...new Set(holds.map(({ tool }) => tool))].flatMap((tool) => {
    const conduct = conductIn(unit, tool);
    const fields = conduct ? verdictNamesOf({ ...conduct, verdicts: conduct.trusted }) : [];
    if (fields.length > 0)
      return `It is taken on trust that ${listOf(fields.map((field) => `${tool}.${field}`))} can tell bad work.`;
    return conduct?.runsKnownCheck ? [] : `It is taken on trust that ${tool} fails for bad work.`;
  });
  const bystanders = passed.flatMap((name) => {
    if (rolesOf(unit).get(name) === "publisher")
      return `${name} is taken only to publish, though it could run anything.`;
    const couldEdit = couldWrite(unit, name) || unit.signature(name)?.kind === "subbot";
    return couldEdit ? `${name} is taken to change no file, though it could.` : [];
  });
  return [...verdicts, ...bystanders];
}

function weaknessOf(unit: Unit, gates: Gates, { grade, way }: Graded): Pick<Explanation, "reason" | "advice"> {
  const { writer, landing, after } = way;
  const judging = (judge: string) => namesOn(way).filter((name) => conductIn(unit, name)?.judge === judge);
  const [check, person, models] = [judging("check").at(-1), judging("person").at(-1), [...new Set(judging("model"))]];
  const stale = after.map((_, index) => staleCheckAt(gates, way, index)).find(Boolean);
  const spent = after.flatMap(({ move }) => move.spent)[0]?.syntax.loop?.name.text;
  const addCheck = `Put a tool that fails for bad work, such as the tests, between ${writer} and ${landing}.`;
  if (stale)
    return {
      reason: `${stale} does not run again after ${writer}, so its result is old.`,
      advice: `Send ${writer} back through ${stale}.`,
    };
  if (grade === "Checked" && check && !person) {
    const whenSpent = {
      reason: `${check} checks the work, but when ${spent} is spent, work that fails goes on.`,
      advice: `Send the run to fail when ${spent} is spent.`,
    };
    if (spent) return whenSpent;
    if (skippedCheckOn(gates, way) === check)
      return {
        reason: `${check} can pass the work without running its check.`,
        advice: `Let ${check} pass only when its check has run and passed.`,
      };
    return {
      reason: `${check} checks the work, but its failure does not stop it.`,
      advice: `Let ${check} exit non-zero for bad work, or require its pass on every edge from there to ${landing}.`,
    };
  }
  if (person) return { reason: `A person decides, at ${person}.`, advice: addCheck };
  if (grade === "Instructed") {
    const last = models.at(-1) ?? writer;
    return {
      reason: `Only a model's word, at ${conductIn(unit, last)?.speaker ?? last}, stands in the way.`,
      advice: addCheck,
    };
  }
  return {
    reason: spent ? `Nothing stands in the way once ${spent} is spent.` : "Nothing stands in the way.",
    advice: addCheck,
  };
}

export function explanationOf(unit: Unit, graded: Graded): Explanation {
  const gates = gatesOf(unit);
  if (!gates || graded.isCutShort)
    return {
      reason:
        "The search was cut short, so no gate is proven: the workflow has no entry, too many conditions, or parallel branches that share nodes.",
    };
  if (graded.grade !== "Enforced") {
    const { writer } = graded.way;
    const weakness = weaknessOf(unit, gates, graded);
    return gates.reached.has(writer)
      ? { ...weakness, story: storyOf(unit, graded.way) }
      : { ...weakness, reason: `${weakness.reason} But as the conditions stand, no run gets to ${writer}.` };
  }
  const [holds, trusted] = [graded.holds.map((hold) => holdIn(unit, hold)), trustedIn(unit, graded)];
  return {
    reason: [holds[0] ?? "No way to a landing point is open to work that fails its checks.", ...trusted].join(" "),
    holds,
    trusted,
  };
}
