import type { BotEdge } from "../../../model/graph";
import { json } from "../../../model/values/format";
import { isObject, type Value, type ValueObject } from "../../../model/values/value";
import { excerpt } from "../../../text/words";
import { Allowance, TRIES_FOR_A_VISIT } from "../limits";
import type { Decision, Scenario, Trace } from "../trace";
import { type Changes, type Filter, type Requirement, solve } from "./solver";

/** How many of the decisions before a visit the solver tries to keep as they were. */
const DECISIONS_KEPT = 200;

/** The edge's own gate is open, and every gate before it is shut. */
function requirementsFor({ gates, fansOut }: Decision, edge: BotEdge | undefined): Requirement[] | undefined {
  const index = gates.findIndex((gate) => gate.edge === edge);
  const own = gates[index]?.tests.map((test) => ({ tests: [test], passes: true }));
  const rivals = fansOut ? [] : gates.slice(0, index).map(({ tests }) => ({ tests, passes: false }));
  return own && [...own, ...rivals];
}

export interface Steering {
  readonly scenario: Scenario;
  readonly changes: Changes;
  /** The decisions on the way to the visit are known to stay as they were. */
  readonly keepsTheWay: boolean;
}

/** A scenario that follows a trace up to one of its decisions, and takes another edge there. */
export function steer(
  trace: Trace,
  index: number,
  edge: BotEdge,
  searchTries: Allowance,
  allows?: Filter,
): Steering | undefined {
  const decision = trace.decisions[index];
  const wanted = decision && requirementsFor(decision, edge);
  return wanted && steerTo(trace, index, wanted, searchTries, allows);
}

/** A scenario that follows a trace up to one of its decisions, and meets other requirements there. */
export function steerTo(
  trace: Trace,
  index: number,
  wanted: readonly Requirement[],
  searchTries: Allowance,
  allows?: Filter,
): Steering | undefined {
  const decision = trace.decisions[index];
  const attempt = (requirements: readonly Requirement[]) => {
    const tries = new Allowance(TRIES_FOR_A_VISIT);
    const changes = solve(requirements, tries, allows);
    searchTries.spend(1 + TRIES_FOR_A_VISIT - tries.left);
    return changes;
  };
  const alone = decision && attempt(wanted);
  if (!alone) return undefined;
  const earlier = trace.decisions.slice(Math.max(0, index - DECISIONS_KEPT), index);
  const together = attempt([...wanted, ...earlier.flatMap((one) => requirementsFor(one, one.taken) ?? [])]);
  const changes = together ?? alone;
  return { scenario: changed(trace, decision.step, changes), changes, keepsTheWay: together !== undefined };
}

/** From `step` on, each node keeps giving the answer that it gave last. */
function changed({ scenario, visits }: Trace, step: number, changes: Changes): Scenario {
  const counts = new Map<string, number>();
  for (const { node } of visits.slice(0, step)) counts.set(node, (counts.get(node) ?? 0) + 1);
  const vars = new Map(scenario.vars);
  const answers = new Map<string, ValueObject[]>();
  for (const [node, laid] of scenario.answers) answers.set(node, laid.slice(0, Math.max(1, counts.get(node) ?? 0)));

  for (const [{ answer, name }, value] of changes) {
    if (!answer) {
      if (name !== undefined) vars.set(name, value);
      continue;
    }
    const laid = answers.get(answer.node) ?? [];
    const length = counts.get(answer.node) ?? 0;
    const visitByVisit = Array.from({ length }, (_, visit) => laid[visit] ?? laid.at(-1) ?? new Map<string, Value>());
    const fields = name !== undefined ? new Map([[name, value]]) : isObject(value) ? value : [];
    visitByVisit[answer.visit] = new Map([...(visitByVisit[answer.visit] ?? []), ...fields]);
    answers.set(answer.node, visitByVisit);
  }
  return { ...scenario, vars, answers };
}

/** What a scenario sets apart from its bias, for a reader. */
export function choicesIn({ vars, answers }: Scenario): string[] {
  const shown = (value: Value) => excerpt(json(value));
  const choices = [...vars].map(([name, value]) => `vars.${name} = ${shown(value)}`);
  for (const [node, laid] of answers) {
    for (const [visit, fields] of laid.entries()) {
      for (const [name, value] of fields) {
        const before = laid[visit - 1]?.get(name);
        if (before !== undefined && json(before) === json(value)) continue;
        choices.push(`outputs.${node}.${name} = ${shown(value)}${visit > 0 ? ` from visit ${visit + 1}` : ""}`);
      }
    }
  }
  return choices;
}
