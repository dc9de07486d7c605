import {
  allOf,
  ALWAYS,
  and,
  type Atom,
  atomsOf,
  canBoth,
  type Condition,
  NEVER,
  or,
  projected,
  same,
  TooComplex,
  without,
} from "../../embedded/summary/values/conditions";
import { getOrAdd, groupBy } from "../../text/collections";
import type { Conduct } from "./conduct";
import type { Landing } from "./landings";
import type { Assignment, Logic } from "./logic";
import type { Move } from "./moves";
import type { Sequence } from "./parallel";
import { domainOf, outcomeFor } from "./questions";

/** Runs that come to a node by the same moves. */
export interface Arrival {
  readonly node: string;
  /** What may hold before the node runs, of the predicates that still matter. */
  readonly state: Condition;
  readonly previous?: Arrival;
  readonly move?: Move;
  /** How the node before it answered. */
  readonly stance?: Stance;
}

/** Which of a node's answers are followed. */
export type Stance = "any" | "objecting" | "failed";

export interface Policy {
  /** Undefined where runs are not followed further. */
  stanceOf(name: string, isStart: boolean): Stance | undefined;
  crosses?(move: Move): boolean;
}

export interface Reach {
  /** Nearest first, without the starts. */
  readonly arrivals: readonly Arrival[];
  /** Those at which the work lands. */
  readonly landed: readonly Arrival[];
}

const MOST_LIVE_MARKS = 1_000_000;

/** Follows all runs at once, as sets of states. It throws `TooComplex` past its bounds. */
export class Explorer {
  /** By node, the predicates that something may read before they are set again. */
  private readonly live = new Map<string, Set<Atom>>();

  constructor(
    readonly logic: Logic,
    readonly sequence: Sequence,
    readonly conducts: ReadonlyMap<string, Conduct>,
    readonly landings: ReadonlyMap<string, Landing>,
  ) {
    this.markLive();
  }

  /** Before any node has answered. */
  start(entry: string): Arrival {
    const vars = domainOf(this.logic.questions.get("") ?? []);
    const unanswered = this.absent((_, atom) => this.live.get(entry)?.has(atom) === true);
    return { node: entry, state: this.kept(and(vars, unanswered), entry) };
  }

  explore(starts: readonly Arrival[], policy: Policy): Reach {
    const arrivals: Arrival[] = [];
    const landed: Arrival[] = [];
    const seen = new Map<string, Condition>();
    const visit = (arrival: Arrival, isStart: boolean) => {
      const { node } = arrival;
      const stance = policy.stanceOf(node, isStart);
      if (!stance) return;
      if (this.landsAt(arrival, stance)) landed.push(arrival);
      const answered = this.run(arrival, stance);
      const escape = this.conducts.get(node)?.judge === "check" && this.sequence.escapes.get(node);
      const steps = (this.sequence.moves.get(node) ?? []).map((move) => [move, answered] as const);
      for (const [move, before] of escape ? [...steps, [escape, arrival.state] as const] : steps) {
        if (policy.crosses?.(move) === false) continue;
        const known = seen.get(move.to) ?? NEVER;
        const state = without(this.cross(move, before), known);
        if (state === NEVER) continue;
        seen.set(move.to, or(known, state));
        arrivals.push({ node: move.to, state, previous: arrival, move, stance });
      }
    };
    for (const start of starts) visit(start, true);
    for (const arrival of arrivals) visit(arrival, false);
    return { arrivals, landed };
  }

  /** The states after the node has answered. */
  run({ node, state }: Arrival, stance: Stance): Condition {
    const computed = this.logic.computed.get(node);
    if (computed) return assigned(state, computed);
    const others = this.logic.questions.has(node) ? this.forget(state, "output", [node]) : state;
    return and(others, this.conducts.get(node)?.[stance] ?? ALWAYS);
  }

  /** The states in which the move's target is reached. */
  cross(move: Move, before: Condition): Condition {
    const { when, skipped, from, to } = move;
    let state = this.forget(and(before, when), "input", [from]);
    if (skipped)
      state = and(
        this.forget(state, "output", skipped),
        this.absent((node) => skipped.includes(node)),
      );
    return state === NEVER ? NEVER : this.kept(assigned(state, this.givenBy(move)), to);
  }

  private landsAt({ node, state }: Arrival, stance: Stance): boolean {
    const conduct = this.conducts.get(node);
    if (node === "done" || !conduct) return this.landings.has(node);
    return canBoth(state, stance === "any" ? conduct.lands : conduct.landsObjecting);
  }

  private givenBy({ edge, launch, to }: Move): readonly Assignment[] {
    const by = launch ?? edge;
    return (by?.to === to && this.logic.mapped.get(by)) || [];
  }

  private forget(state: Condition, side: "input" | "output", nodes: readonly string[]): Condition {
    return projected(state, (atom) => {
      const predicate = this.logic.predicates.get(atom);
      return predicate?.side !== side || !nodes.includes(predicate.node);
    });
  }

  private kept(state: Condition, node: string): Condition {
    return projected(state, (atom) => this.live.get(node)?.has(atom) === true);
  }

  /** What holds of nodes that have no answer. */
  private absent(isWanted: (node: string, atom: Atom) => boolean): Condition {
    const predicates = [...this.logic.predicates.values()].filter(
      ({ side, node, holds }) => side === "output" && isWanted(node, holds.atom),
    );
    return outcomeFor(predicates, ({ side }) => (side === "var" ? undefined : null));
  }

  private markLive(): void {
    const { logic, sequence } = this;
    const all = [...[...sequence.moves.values()].flat(), ...sequence.escapes.values()];
    const movesInto = groupBy(all, ({ to }) => to);
    const marks: [string, Atom][] = [];
    const mark = (node: string, atom: Atom) => {
      const live = getOrAdd(this.live, node, () => new Set());
      if (live.has(atom) || !logic.predicates.has(atom)) return;
      if (marks.push([node, atom]) > MOST_LIVE_MARKS) throw new TooComplex();
      live.add(atom);
    };
    const markAfter = (node: string, atom: Atom) => {
      const predicate = logic.predicates.get(atom);
      if (predicate?.side !== "output" || predicate.node !== node) mark(node, atom);
    };
    const valuesIn = (assignments: readonly Assignment[]) => assignments.map(([, value]) => value);
    for (const move of all)
      for (const atom of [move.when, ...valuesIn(this.givenBy(move))].flatMap(atomsOf)) markAfter(move.from, atom);
    for (const [node, computed] of logic.computed)
      for (const atom of valuesIn(computed).flatMap(atomsOf)) mark(node, atom);
    for (const [node, relayed] of logic.relayed) for (const atom of relayed.flatMap(atomsOf)) markAfter(node, atom);
    for (const [node, atom] of marks)
      if (logic.predicates.get(atom)?.side !== "input")
        for (const { from } of movesInto.get(node) ?? []) markAfter(from, atom);
  }
}

function assigned(state: Condition, assignments: readonly Assignment[]): Condition {
  if (assignments.length === 0) return state;
  const atoms = new Set(assignments.map(([{ holds }]) => holds.atom));
  const others = projected(state, (atom) => !atoms.has(atom));
  return allOf([others, ...assignments.map(([{ holds }, value]) => same(holds, value))]);
}
