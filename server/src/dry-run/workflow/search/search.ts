import { query } from "../../../incremental/query";
import type { BotEdge } from "../../../model/graph";
import { iterationsOf } from "../../../model/resolve";
import { getOrAdd } from "../../../text/collections";
import {
  Allowance,
  PATH_STEPS,
  SEARCH_STEPS,
  SEARCH_TRIES,
  SEARCH_WALKS,
  type Steps,
  WALKS_FOR_A_GOAL,
} from "../limits";
import { deathsOf, type WalkedBot, type Scenario, type Test, type Trace, type Walk } from "../trace";
import { isBounded } from "../walk/loops";
import { canAnswer, summaryIn } from "../walk/tool-answers";
import { walk } from "../walk/walk";
import { steer, steerTo } from "./steering";

export interface TitledWalk extends Walk {
  readonly title: string;
}

/** Of a node's visits on one path, this many of the first and of the last are tried. */
const VISITS_TRIED = 16;

/** The indexes of a trace's decisions, by node. */
export const decisionsIn = query((trace: Trace) => {
  const byNode = new Map<string, number[]>();
  for (const [index, { node }] of trace.decisions.entries()) getOrAdd(byNode, node, () => []).push(index);
  return byNode;
});

/** Looks for the paths that the two passes miss: each edge not yet taken, each skip, and each bounded loop at its cap. */
export class Search {
  /** The passes, then each walk that met something new. */
  readonly walks: TitledWalk[] = [];
  readonly edges = new Set<BotEdge>();
  /** For a loop that was not taken to its cap, how the last attempt ended. */
  readonly loopsBelowCap = new Map<string, string>();

  private readonly spentLoops = new Set<string>();
  private readonly skipped = new Set<string>();
  private readonly deaths = new Set<string>();
  /** For each edge, how many of `walks` were tried as a start, and how many walks it may still cost. */
  private readonly attempts = new Map<BotEdge, { starts: number; readonly walks: Allowance }>();
  private readonly bounds = {
    walks: new Allowance(SEARCH_WALKS),
    steps: new Allowance(SEARCH_STEPS),
    tries: new Allowance(SEARCH_TRIES),
  };

  constructor(
    private readonly program: WalkedBot,
    passes: readonly TitledWalk[],
  ) {
    for (const pass of passes) {
      this.learn(pass);
      this.walks.push(pass);
    }
  }

  /** The bound that is used up, if one is. */
  get stopped(): string | undefined {
    const { walks, steps, tries } = this.bounds;
    if (walks.left <= 0) return `The search stopped at its bound of ${SEARCH_WALKS} walks.`;
    if (steps.left <= 0) return `The search stopped at its bound of ${SEARCH_STEPS} steps.`;
    return tries.left <= 0 ? `The search stopped at its bound of ${SEARCH_TRIES} values tried.` : undefined;
  }

  /** A new path is a new start for every edge, so this goes round until no path is added. Loops, which cost more, come last. */
  *run(): Steps<void> {
    const { unit } = this.program;
    for (let known = 0; known < this.walks.length && !this.stopped;) {
      known = this.walks.length;
      for (const edge of unit.edges) yield* this.reach(edge);
      for (const { trace } of this.walks.slice()) yield* this.skipEach(trace);
      if (known < this.walks.length) continue;
      for (const [name, edges] of iterationsOf(unit).loop) yield* this.takeToCap(name, edges);
    }
  }

  private *reach(edge: BotEdge): Steps<void> {
    if (this.edges.has(edge)) return;
    const attempt = getOrAdd(this.attempts, edge, () => ({ starts: 0, walks: new Allowance(WALKS_FOR_A_GOAL) }));
    const starts = this.walks.slice(attempt.starts);
    attempt.starts = this.walks.length;
    let gambles = 0;
    for (const { trace } of starts) {
      const visits = decisionsIn(trace).get(edge.from) ?? [];
      for (const index of new Set([...visits.slice(0, VISITS_TRIED), ...visits.slice(-VISITS_TRIED)])) {
        if (this.edges.has(edge) || this.stopped || attempt.walks.left <= 0) return;
        yield;
        const steering = steer(trace, index, edge, this.bounds.tries);
        // Values that upset the way there may still get there by another, but seldom do.
        if (!steering || (!steering.keepsTheWay && gambles++ > 0)) continue;
        attempt.walks.spend();
        yield* this.try(steering.scenario, `to take ${edge.from} -> ${edge.to}`);
      }
    }
  }

  /** A skipped node answers with empty fields, which no shape has, so it may go where nothing else leads. */
  private *skipEach(trace: Trace): Steps<void> {
    for (const [node, term] of trace.skips) {
      const [index] = decisionsIn(trace).get(node) ?? [];
      if (this.skipped.has(node) || index === undefined || this.stopped) continue;
      const isSkipped: Test = { term, passes: (value) => value === true, passing: [true], failing: [] };
      const steering = steerTo(trace, index, [{ tests: [isSkipped], passes: true }], this.bounds.tries);
      if (!steering?.keepsTheWay) continue;
      this.skipped.add(node);
      yield* this.try(steering.scenario, `with ${node} skipped`);
    }
  }

  private *takeToCap(name: string, edges: readonly BotEdge[]): Steps<void> {
    const isOwn = (edge: BotEdge | undefined) => edge !== undefined && edges.includes(edge);
    const clause = edges[0]?.syntax.loop;
    if (!clause || !isBounded(clause) || this.spentLoops.has(name) || this.loopsBelowCap.has(name)) return;
    const start = this.walks.find(({ trace }) => trace.edges.some(isOwn));
    if (!start) return;

    let { trace } = start;
    let index = trace.decisions.findIndex(({ taken }) => isOwn(taken));
    let why = "No values were found that keep it going.";
    const loopsToCap = new Set([...trace.scenario.loopsToCap, name]);
    for (let round = 0; round < WALKS_FOR_A_GOAL && !this.stopped; round++) {
      const [from, at] = [trace, index];
      const steering = edges.map((edge) => steer(from, at, edge, this.bounds.tries)).find((one) => one?.keepsTheWay);
      if (!steering) break;
      const scenario = { ...steering.scenario, loopsToCap: new Set(loopsToCap) };
      const result = yield* this.try(scenario, `to take the loop ${name} to its cap`);
      if (this.spentLoops.has(name)) return;
      trace = result.trace;
      index = trace.decisions.findLastIndex(({ gates }) => gates.some(({ edge }) => isOwn(edge)));
      const last = trace.decisions[index];
      const shut = last?.gates.flatMap(({ edge, tests }) => (isOwn(edge) ? tests : [])).find((test) => test.obstacle);
      why = shut ? `First ${shut.obstacle}.` : `First the path ends. ${result.ending.detail}`;
      // Another loop on the same cycle may have to go further too.
      for (const other of trace.loopsCutShort) loopsToCap.add(other);
      if (isOwn(last?.taken) && trace.loopsCutShort.size === 0) break;
    }
    this.loopsBelowCap.set(name, this.stopped ?? why);
  }

  private *try(scenario: Scenario, title: string): Steps<Walk> {
    const steps = new Allowance(PATH_STEPS);
    const result = yield* walk(this.program, scenario, steps);
    this.bounds.walks.spend();
    this.bounds.steps.spend(PATH_STEPS - steps.left);
    if (this.isPossible(scenario) && this.learn(result)) this.walks.push({ ...result, title });
    return result;
  }

  /** No tool is made to give fields that it never gives together. */
  private isPossible({ answers }: Scenario): boolean {
    const { unit, sources } = this.program;
    return [...answers].every(([name, visits]) => {
      const node = unit.nodes.get(name);
      const summary = node && summaryIn(sources.given, node);
      return !summary || visits.every((answer) => canAnswer(summary, answer));
    });
  }

  /** Whether the walk met an edge, a cap or a death that none before it did. */
  private learn(result: Walk): boolean {
    const known = () => this.edges.size + this.spentLoops.size + this.deaths.size;
    const before = known();
    for (const edge of result.trace.edges) this.edges.add(edge);
    for (const name of result.trace.loopsSpent) {
      this.spentLoops.add(name);
      this.loopsBelowCap.delete(name);
    }
    for (const { end, node, detail } of deathsOf(result)) if (end === "death") this.deaths.add(`${node} ${detail}`);
    return known() > before;
  }
}
