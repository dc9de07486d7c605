import { ALWAYS, and, NEVER } from "../../embedded/summary/values/conditions";
import { query } from "../../incremental/query";
import type { BotEdge } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { guardOf } from "../guards";
import { isNodeOrigin } from "../origins";
import { rolesOf, writerNamesOf } from "../roles";
import type { Arrival, Policy, Reach } from "./explorer";
import { commitNamesOf, discardsOf, landingsOf } from "./landings";
import { unlessTooComplex } from "./logic";
import { canMove } from "./objections";
import { questionsIn } from "./questions";
import {
  atWriters,
  CHECKS_FAIL,
  followingWork,
  type Gates,
  gatesOf,
  isUnspent,
  namesOn,
  type Stances,
  type Way,
  wayTo,
} from "./ways";

/** Weakest first. */
export const GRADES = ["Open", "Instructed", "Checked", "Enforced"] as const;
export type Grade = (typeof GRADES)[number];

export const rankOf = (grade: Grade): number => GRADES.indexOf(grade);

/** Work that lands under a grade's stances has that grade at most. */
const STANCES: Readonly<Record<Grade, Stances>> = {
  Open: { model: "objecting" },
  Instructed: { model: "any" },
  Checked: CHECKS_FAIL,
  Enforced: { check: "any", person: "any", model: "any" },
};

/** A check that bad work does not get past. */
export interface Hold {
  readonly tool: string;
  /** Absent where the tool fails the run, or holds back its own push. */
  readonly edge?: BotEdge;
}

export interface Graded {
  readonly grade: Grade;
  /** For Enforced, a way that good work takes. Where the search was cut short, it has no steps. */
  readonly way: Way;
  readonly isCutShort?: boolean;
  /** For Enforced. */
  readonly holds: readonly Hold[];
  /** For Enforced: the nodes that good work may pass. */
  readonly passed: readonly string[];
}

export interface Strength {
  /** In file order. A writer whose work always meets another writer, or never lands, has none. */
  readonly writers: ReadonlyMap<string, Graded>;
  readonly weakest?: Graded;
}

/** The tool whose verdict the edge needs, unless it is stale. */
export function checkNeededBy({ explorer: { logic, conducts } }: Gates, edge: BotEdge): string | undefined {
  const moves = logic.moves.get(edge.from)?.filter((move) => move.edge === edge) ?? [];
  const tools = moves
    .flatMap(({ when }) => questionsIn(logic, logic.expanded(when)))
    .map(({ fields }) => fields[0]?.node ?? "");
  return tools.find((tool) => {
    const conduct = conducts.get(tool);
    return (
      conduct?.judge === "check" &&
      conduct.failed !== NEVER &&
      !moves.some((move) => canMove(logic, move, conduct.failed))
    );
  });
}

function holdsAgainst(gates: Gates, bad: readonly Arrival[], good: Reach): Hold[] {
  const { explorer } = gates;
  const toLanding = new Set(good.landed.map(({ node }) => node));
  const edges = good.arrivals.flatMap(({ move }) => move ?? []);
  for (const name of toLanding) for (const { from, to } of edges) if (to === name) toLanding.add(from);
  const holds = new Map<unknown, Hold>();
  for (const { node } of bad) {
    const conduct = explorer.conducts.get(node);
    const holdsOwnPush = conduct?.lands !== NEVER && conduct?.landsObjecting === NEVER;
    if (!toLanding.has(node) || gates.writers.has(node)) continue;
    if (conduct?.judge === "check" && (conduct.objecting === NEVER || holdsOwnPush)) holds.set(node, { tool: node });
    for (const { edge, to } of conduct?.objecting === NEVER ? [] : (explorer.sequence.moves.get(node) ?? [])) {
      const tool = edge && toLanding.has(to) && !gates.writers.has(to) ? checkNeededBy(gates, edge) : undefined;
      if (tool) holds.set(edge, { tool, edge });
    }
  }
  return [...holds.values()];
}

/** The nodes that a way is best shown with, and best shown without. */
interface Emphasis {
  readonly telling: ReadonlySet<string>;
  readonly doubtful: ReadonlyMap<string, unknown>;
}

/** Of the ways that land under a policy, one that is plain to see: it commits or pushes, and nothing may undo it. */
function mostTelling(
  gates: Gates,
  starts: readonly Arrival[],
  policy: Policy,
  { telling, doubtful }: Emphasis,
): Way | undefined {
  const sure: Policy = {
    stanceOf: (name, isStart) => (doubtful.has(name) ? undefined : policy.stanceOf(name, isStart)),
    crosses: policy.crosses,
  };
  const reach = gates.explorer.explore(starts, sure);
  const beyond = gates.explorer.explore(
    reach.arrivals.filter(({ node }) => telling.has(node)),
    sure,
  );
  const landed = [...beyond.landed, ...reach.landed];
  const landing = landed.find(({ node }) => node !== "done") ?? landed[0];
  return landing && wayTo(gates, landing);
}

function spendsNoLoop(arrival: Arrival): boolean {
  for (let at: Arrival | undefined = arrival; at?.move; at = at.previous) if (!isUnspent(at.move)) return false;
  return true;
}

function gradeFrom(gates: Gates, starts: readonly Arrival[], emphasis: Emphasis): Graded | undefined {
  let weaker: readonly Arrival[] = [];
  for (const grade of GRADES) {
    const policy = followingWork(gates, STANCES[grade]);
    const reach = gates.explorer.explore(starts, policy);
    const [landing] = reach.landed;
    if (landing) {
      const early = starts.filter(spendsNoLoop);
      const way =
        mostTelling(gates, early, { ...policy, crosses: isUnspent }, emphasis) ??
        mostTelling(gates, starts, policy, emphasis) ??
        wayTo(gates, landing);
      if (grade !== "Enforced") return { grade, way, holds: [], passed: [] };
      const passed = [...new Set(reach.arrivals.map(({ node }) => node))];
      return { grade, way, holds: holdsAgainst(gates, [...starts, ...weaker], reach), passed };
    }
    weaker = reach.arrivals;
  }
  return undefined;
}

const cutShort = (writer: string): Graded => ({
  grade: "Open",
  way: { before: [], writer, after: [], landing: "done" },
  isCutShort: true,
  holds: [],
  passed: [],
});

function graded(gates: Gates | undefined, name: string, grade: (gates: Gates) => Graded | undefined) {
  const result = gates && unlessTooComplex(() => [grade(gates)]);
  return result ? result[0] : cutShort(name);
}

/** A model whose answer may keep someone else's work from being shipped. */
function gatekeeperOf(unit: Unit): string | undefined {
  const before = unit.ancestors([...landingsOf(unit).keys()].filter((name) => name !== "done"));
  return [...before].find((name) => rolesOf(unit).get(name) === "reviewer");
}

export const strengthOf = query((unit: Unit): Strength => {
  const gates = gatesOf(unit);
  const doubtful = discardsOf(unit);
  // A gate that no longer sends work to its fixer must not gain by that.
  const wired = unit.descendants([unit.entry ?? ""]);
  const unreached = (node: string) => (wired.has(node) ? [{ node, state: ALWAYS }] : []);
  const names = [...writerNamesOf(unit)].filter((name) => unit.outgoing(name).length > 0);
  const writers = new Map(
    names.flatMap((name) => {
      const own = graded(gates, name, (known) =>
        gradeFrom(known, known.reached.get(name) ?? unreached(name), { telling: commitNamesOf(unit), doubtful }),
      );
      return own ? [[name, own] as const] : [];
    }),
  );
  const reviewer = writerNamesOf(unit).size === 0 ? gatekeeperOf(unit) : undefined;
  if (reviewer)
    return {
      writers,
      weakest: graded(gates, reviewer, (known) =>
        gradeFrom(known, [known.start], { telling: new Set([reviewer]), doubtful }),
      ),
    };
  const order = ({ grade, way }: Graded) =>
    4 * rankOf(grade) + 2 * Number(namesOn(way).some((name) => doubtful.has(name))) + Number(way.landing === "done");
  return { writers, weakest: [...writers.values()].sort((a, b) => order(a) - order(b))[0] };
});

/** What most stands in the way on one edge. */
export type EdgeGate =
  | { readonly by: "failure" | "verdict" | "stale-verdict" | "measurement" | "person" | "model"; readonly node: string }
  | { readonly by: "nothing" };

/** The edges that bad work can take. */
const crossedByBadWork = query((unit: Unit): ReadonlySet<BotEdge | undefined> => {
  const gates = gatesOf(unit);
  const crossed =
    gates &&
    unlessTooComplex(() => {
      const { explorer } = gates;
      const policy = followingWork(gates, CHECKS_FAIL);
      const starts = atWriters(gates);
      const left = [
        ...starts,
        ...explorer.explore(starts, policy).arrivals.filter(({ node }) => !gates.writers.has(node)),
      ];
      return left.flatMap((arrival) => {
        const state = explorer.run(arrival, policy.stanceOf(arrival.node, true) ?? "any");
        return (explorer.sequence.moves.get(arrival.node) ?? []).filter(({ when }) => and(state, when) !== NEVER);
      });
    });
  return new Set(crossed ? crossed.map(({ edge }) => edge) : unit.edges);
});

export function gateOf(unit: Unit, edge: BotEdge): EdgeGate {
  const gates = gatesOf(unit);
  const [source, target] = [edge.from, edge.to].map((name) => gates?.explorer.conducts.get(name));
  if (source?.judge === "check" && source.objecting === NEVER) return { by: "failure", node: edge.from };
  if (target?.judge === "check" && target.lands !== NEVER && target.landsObjecting === NEVER)
    return { by: "failure", node: edge.to };
  const tool = gates && unlessTooComplex(() => checkNeededBy(gates, edge));
  if (tool) return { by: crossedByBadWork(unit).has(edge) ? "stale-verdict" : "verdict", node: tool };
  const deciders = guardOf(unit, edge).origins.filter(isNodeOrigin);
  const [person, model] = ["human", "model"].map((wanted) => deciders.find(({ kind }) => kind === wanted)?.node.name);
  if (person) return { by: "person", node: person };
  if (source?.judge === "check") return { by: "measurement", node: edge.from };
  return model ? { by: "model", node: model } : { by: "nothing" };
}

export const GRADE_OF_GATE: Readonly<Record<EdgeGate["by"], Grade>> = {
  failure: "Enforced",
  verdict: "Enforced",
  "stale-verdict": "Checked",
  measurement: "Checked",
  person: "Checked",
  model: "Instructed",
  nothing: "Open",
};
