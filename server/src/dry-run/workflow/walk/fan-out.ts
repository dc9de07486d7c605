import { branchBodyOf, conflictOf, type KnownAtLaunch, leadingWritersOf } from "../../../flow/parallel-writers";
import { joinOf } from "../../../model/branches";
import type { BotNode } from "../../../model/graph";
import { routerModeOf } from "../../../model/routers";
import type { Value } from "../../../model/values/value";
import { expandVarText } from "../../../render/vars";
import { textAt } from "../../../syntax/properties";
import { listOf } from "../../../text/words";
import type { Steps } from "../limits";
import { objectTerm, type Term } from "../terms";
import type { Ending } from "../trace";
import { type Arrival, arrivalBy } from "./inputs";
import { type BranchPlan, branchPlans } from "./routers";
import { type Run, Stop } from "./run";
import type { Strand } from "./strand";

/** Walks a strand to `until`, and gives the arrival there. Undefined if it reached `done` first. */
export type Follower = (strand: Strand, start: Arrival, until?: string) => Steps<Arrival | undefined>;

type Outcome = { readonly id: string } & (
  { readonly strand: Strand; readonly arrival?: Arrival; readonly failure?: undefined } | { readonly failure: Ending }
);

/** Of the failures of a fan-out, the first of these kinds decides how the walk ends. */
const GRAVEST_FIRST = ["death", "ceiling", "deliberate"];

/** Walks each branch to its end, one after another, and joins them. Undefined if the run has finished. */
export function* fanOut(trunk: Strand, router: BotNode, follow: Follower): Steps<Arrival | undefined> {
  const { unit, trace } = trunk.run;
  const isEach = routerModeOf(router) === "fan_out_each";
  const plans = branchPlans(trunk, router);
  const launched = isEach ? unit.outgoing(router.name).slice(0, 1) : plans.map(({ edge }) => edge);
  const join = joinOf(unit, router, launched);
  const [first] = launched;
  if (!first) {
    const detail = `No edge leaves ${router.name}.`;
    return trunk.run.stop({ end: "death", code: "NO_OUTGOING_EDGE", node: router.name, detail });
  }
  if (plans.length === 0 && join === undefined) {
    trace.edges.push(first);
    return arrivalBy(first);
  }

  const bodies = launched.map((edge) => branchBodyOf(unit, edge, join));
  if (plans.length > 1) checkWriters(trunk.run, router, bodies);
  const outcomes = new Map<string, Outcome>();
  for (const plan of plans) outcomes.set(plan.id, yield* walkBranch(trunk, plan, join, outcomes, follow));

  const failures = [...outcomes.values()].flatMap(({ id, failure }) => (failure ? [{ id, failure }] : []));
  const arrivals = [...outcomes.values()].flatMap((outcome) => (outcome.failure ? [] : (outcome.arrival ?? [])));
  const goesOn = join !== undefined && textAt(unit.nodes.get(join), "await") === "best_effort";
  const rank = ({ end }: Ending) => GRAVEST_FIRST.indexOf(end);
  const [fatal] = failures
    .map(({ failure }) => failure)
    .filter(({ code }) => !goesOn || code === "BUDGET_EXCEEDED")
    .sort((a, b) => rank(a) - rank(b));
  if (fatal) throw new Stop(fatal);
  const allDone = plans.length > 0 && failures.length + arrivals.length === 0;
  if (join === undefined || (allDone && (goesOn || isEach))) return undefined;

  const body = new Set(bodies.flat());
  merge(trunk, router, body, outcomes.values());
  if (failures.length > 0) trunk.outputs.set(join, failedBranches(failures));
  const silent = unit.incoming(join).filter(({ from }) => body.has(from) && !trunk.outputs.has(from));
  return { node: join, by: [...new Set(arrivals.flatMap(({ by }) => by))], silent };
}

/** As in the engine's dry run, a var decides a backend or a fallback only if every var has a value of its own. */
function knownAtLaunch({ unit, vars, shapedVars, launch }: Run): KnownAtLaunch {
  const valueOf = (name: string) => vars.members?.get(name)?.value;
  const isDecided = shapedVars.size === 0 && [...unit.vars.keys()].every((name) => valueOf(name) !== undefined);
  return {
    variable: (name) => (isDecided ? valueOf(name) : undefined),
    expand: (text) => expandVarText(text, (name) => launch.environment.get(name)),
  };
}

function checkWriters(run: Run, router: BotNode, bodies: readonly string[][]): void {
  const conflict = conflictOf(run.unit, router, bodies, knownAtLaunch(run));
  if (!conflict) return;
  const writers = leadingWritersOf(conflict);
  const names = listOf(writers.map(({ node }) => node.name));
  const who = writers.length === 1 ? `several copies of ${names}` : names;
  const causes = writers.map(({ node, cause }) => `${node.name} ${cause}`).join("; ");
  const detail = `${router.name} would run ${who} in parallel branches, and the engine lets only one branch write to the workspace: ${causes}.`;
  const doubt = conflict.isUndecided ? "Give every var a value to settle which backends are used." : undefined;
  run.stop({ end: "death", code: "WORKSPACE_SAFETY", node: router.name, detail, doubt });
}

function* walkBranch(
  trunk: Strand,
  { id, edge, routerOutput, needs = [] }: BranchPlan,
  join: string | undefined,
  earlier: ReadonlyMap<string, Outcome>,
  follow: Follower,
): Steps<Outcome> {
  const { run } = trunk;
  const inherited = needs.map((needed) => earlier.get(needed)?.failure).find(Boolean);
  if (inherited) return { id, failure: inherited };
  run.charge(edge.from, {}, 1);
  const strand = trunk.branch();
  if (routerOutput) strand.outputs.set(edge.from, routerOutput);
  run.trace.edges.push(edge);
  try {
    return { id, strand, arrival: yield* follow(strand, arrivalBy(edge), join) };
  } catch (stop) {
    if (!(stop instanceof Stop) || stop.ending.end === "timed_out") throw stop;
    if (stop.ending.end === "death") run.trace.deadBranches.push({ branch: id, ending: stop.ending });
    return { id, failure: stop.ending };
  }
}

/** What successful branches produced replaces what an earlier fan-out left. Of several copies, the last wins. */
function merge(trunk: Strand, router: BotNode, body: ReadonlySet<string>, outcomes: Iterable<Outcome>): void {
  const before = trunk.branch();
  for (const name of body) if (name !== router.name) trunk.outputs.delete(name);
  for (const outcome of outcomes) {
    if (outcome.failure) continue;
    for (const store of ["outputs", "artifacts"] as const) {
      for (const [name, term] of outcome.strand[store]) {
        const isOwn = store === "artifacts" || name !== router.name;
        if (isOwn && term !== before[store].get(name)) trunk[store].set(name, term);
      }
    }
  }
}

function failedBranches(failures: readonly { id: string; failure: Ending }[]): Term {
  const value = failures
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map(({ id, failure }): Value => new Map(Object.entries({ branch_id: id, error: failure.detail })));
  return objectTerm(new Map([["_failed_branches", { value }]]));
}
