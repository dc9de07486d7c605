import { sourcesOf } from "../dry-run/values/given";
import { NO_FIXTURES } from "../dry-run/workflow/fixtures";
import { Allowance, runToEnd } from "../dry-run/workflow/limits";
import { passScenario, type Trace, type WalkedBot } from "../dry-run/workflow/trace";
import { walk } from "../dry-run/workflow/walk/walk";
import { MAIN, snapshotOf } from "./bots";

export function walkedBotOf(text: string): WalkedBot {
  const snapshot = snapshotOf(text);
  const unit = snapshot.unitOf(MAIN);
  if (!unit?.workflow) throw new Error("The fixture has no workflow.");
  const header = unit.workflow.name.site;
  return { snapshot, unit, header, sources: sourcesOf({}), fixtures: NO_FIXTURES, prefix: "", parents: [] };
}

/** Walks one of `randomWorkflows`, with each node's `f` at each visit, and the var `v`. */
export function walkWith(
  program: WalkedBot,
  flags: ReadonlyMap<string, readonly boolean[]>,
  v: boolean,
  steps: number,
): Trace {
  const answers = new Map([...flags].map(([name, visits]) => [name, visits.map((f) => new Map([["f", f]]))]));
  return runToEnd(walk(program, { ...passScenario(true), vars: new Map([["v", v]]), answers }, new Allowance(steps)))
    .trace;
}
