import { query } from "../../incremental/query";
import type { BotEdge } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { alikeRecords } from "../../text/alike";
import { groupBy } from "../../text/collections";
import { writerNamesOf } from "../roles";
import { type Conduct, conductOf } from "./conduct";
import { type Arrival, Explorer, type Policy, type Stance } from "./explorer";
import { landingsOf } from "./landings";
import { logicOf, unlessTooComplex } from "./logic";
import type { Move } from "./moves";
import { type Objections, objectionsOf } from "./objections";
import { inSequence } from "./parallel";

/** All that is known of a workflow's gates. Grades and findings are questions put to it. */
export interface Gates {
  readonly explorer: Explorer;
  readonly objections: Objections;
  readonly writers: ReadonlySet<string>;
  readonly start: Arrival;
  /** By node, the runs that get to it from the entry, whatever is answered. */
  readonly reached: ReadonlyMap<string, readonly Arrival[]>;
}

const sequenceOf = query(
  (unit: Unit) => {
    const logic = logicOf(unit);
    return logic && unlessTooComplex(() => inSequence(unit, logic.moves));
  },
  (a, b) => alikeRecords(a?.moves, b?.moves) && alikeRecords(a?.escapes, b?.escapes),
);

/** Any loop is taken to be spendable, though a run may have no way to spend it. Ways that spend none come first. */
export const isUnspent = ({ spent }: Move): boolean => spent.length === 0;

/** Undefined if the workflow has no entry, or is too large or too tangled to follow. */
export const gatesOf = query((unit: Unit): Gates | undefined => {
  const [logic, objections, sequence, { entry }] = [logicOf(unit), objectionsOf(unit), sequenceOf(unit), unit];
  if (!logic || !objections || !sequence || entry === undefined) return undefined;
  const conducts = new Map<string, Conduct>();
  for (const name of logic.moves.keys()) {
    const conduct = conductOf(unit, name);
    if (!conduct) return undefined;
    conducts.set(name, conduct);
  }
  return unlessTooComplex(() => {
    const explorer = new Explorer(logic, sequence, conducts, landingsOf(unit));
    const start = explorer.start(entry);
    const arrivals = [isUnspent, undefined].flatMap(
      (crosses) => explorer.explore([start], { stanceOf: () => "any", crosses }).arrivals,
    );
    return {
      explorer,
      objections,
      writers: writerNamesOf(unit),
      start,
      reached: groupBy([start, ...arrivals], ({ node }) => node),
    };
  });
});

/** How each kind of judge is taken to answer. One that is left out is not passed. */
export type Stances = Partial<Record<NonNullable<Conduct["judge"]>, Stance>>;

export const CHECKS_FAIL: Stances = { check: "objecting", person: "any", model: "any" };

/** Follows a writer's work until the next writer takes it over. */
export const followingWork = ({ explorer, writers }: Gates, stances: Stances): Policy => ({
  stanceOf(name, isStart) {
    const judge = explorer.conducts.get(name)?.judge;
    return writers.has(name) && !isStart ? undefined : judge ? stances[judge] : "any";
  },
});

export const atWriters = ({ writers, reached }: Gates): Arrival[] =>
  [...writers].flatMap((name) => reached.get(name) ?? []);

export interface Step {
  readonly move: Move;
  /** How the node that it leaves has answered. */
  readonly stance: Stance;
}

/** A run in which bad work lands. */
export interface Way {
  /** From the entry to the last writer. */
  readonly before: readonly Step[];
  /** The last writer, or with none the entry. */
  readonly writer: string;
  readonly after: readonly Step[];
  readonly landing: string;
}

/** The work is that of the last writer, or of the last before `commit`. */
export function wayTo({ writers, start }: Gates, landing: Arrival, commit?: Move): Way {
  const steps: Step[] = [];
  for (let at: Arrival | undefined = landing; at?.move; at = at.previous)
    steps.push({ move: at.move, stance: at.stance ?? "any" });
  steps.reverse();
  const end = commit ? steps.findLastIndex(({ move }) => move === commit) + 1 : steps.length;
  const split = Math.max(
    0,
    steps.slice(0, end).findLastIndex(({ move }) => writers.has(move.from)),
  );
  const after = steps.slice(split);
  return { before: steps.slice(0, split), writer: after[0]?.move.from ?? start.node, after, landing: landing.node };
}

export const namesOn = ({ writer, after }: Way): string[] => [writer, ...after.map(({ move }) => move.to)];

export const edgesOn = ({ after }: Way): BotEdge[] =>
  after.flatMap(({ move }) => [move.edge, move.launch].filter((edge) => edge !== undefined));
