import type { Snapshot } from "../../analysis/snapshot";
import type { BotEdge } from "../../model/graph";
import type { Read } from "../../model/reads";
import type { Unit } from "../../model/unit";
import type { Value, ValueObject } from "../../model/values/value";
import type { Site } from "../../text/site";
import type { ValueSources } from "../values/given";
import type { Fixtures } from "./fixtures";
import type { FindingKind, PathEnd } from "./report";
import type { Term } from "./terms";

// What a walk is given, and what it leaves behind.

/** What all the walks of one program share. */
export interface WalkedBot {
  readonly snapshot: Snapshot;
  readonly unit: Unit;
  /** Where a finding about the program as a whole is shown. */
  readonly header: Site;
  readonly sources: ValueSources;
  readonly fixtures: Fixtures;
  /** `SUBBOT/` in a child, and otherwise empty. */
  readonly prefix: string;
  /** The main files of the programs that led to this one. */
  readonly parents: readonly string[];
}

/** What sets one walk apart from the others. A pass has only a bias. */
export interface Scenario {
  readonly bias: boolean;
  readonly vars: ValueObject;
  /** By node, the fields laid over its shape at each visit. The last stands for every later visit. */
  readonly answers: ReadonlyMap<string, readonly ValueObject[]>;
  /** The bounded loops that are not cut short. */
  readonly loopsToCap: ReadonlySet<string>;
}

export const passScenario = (bias: boolean): Scenario => ({
  bias,
  vars: new Map(),
  answers: new Map(),
  loopsToCap: new Set(),
});

export interface Visit {
  readonly node: string;
  /** The node that it was entered from. */
  readonly after?: string;
  readonly input: Term;
  /** What each reference and path in the node's texts stood for. */
  readonly reads: ReadonlyMap<Read, Term>;
}

export interface Observation {
  readonly node: string;
  readonly kind: FindingKind;
  readonly where?: string;
  readonly detail: string;
  readonly doubt?: string;
  readonly at: Site;
  /** How many visits the walk had made. */
  readonly step: number;
}

export interface Ending extends Omit<Observation, "kind" | "where"> {
  readonly end: PathEnd;
  /** The engine's failure code. */
  readonly code?: string;
}

/** One thing that an edge asks of a value, with values that would pass and that would not. */
export interface Test {
  readonly term: Term;
  passes(value: Value | undefined): boolean;
  readonly passing: readonly Value[];
  readonly failing: readonly Value[];
  /** Why it did not pass, if that is more than a false condition. */
  readonly obstacle?: string;
}

/** An edge is open when all its tests pass. */
export interface Gate {
  readonly edge: BotEdge;
  readonly tests: readonly Test[];
}

/** The moment at which a node's way out was chosen. */
export interface Decision {
  readonly node: string;
  readonly step: number;
  /** The first that is open wins, unless the node fans out. */
  readonly gates: readonly Gate[];
  readonly fansOut?: boolean;
  readonly taken?: BotEdge;
}

export interface ChildWalk {
  readonly source: string;
  readonly walk: Walk;
  readonly step: number;
  crossings: number;
}

/** What a walk has met so far. */
export class Trace {
  readonly visits: Visit[] = [];
  readonly edges: BotEdge[] = [];
  readonly decisions: Decision[] = [];
  readonly observations: Observation[] = [];
  readonly deadBranches: { readonly branch: string; readonly ending: Ending }[] = [];
  /** By subbot node. */
  readonly children = new Map<string, ChildWalk>();
  /** What each node that has no fixture answered, visit by visit. */
  readonly answers = new Map<string, ValueObject[]>();
  /** What each node gave at its last visit. */
  readonly outputs = new Map<string, Term>();
  /** For each node that a fallback can skip, its `_skipped` at its first visit. */
  readonly skips = new Map<string, Term>();
  /** The launch values: given, chosen or made up. */
  readonly launched = new Map<string, Value>();
  readonly shaped = new Set<string>();
  readonly pinned = new Set<string>();
  readonly loopsCutShort = new Set<string>();
  /** The loops whose edge was declined for their own cap. */
  readonly loopsSpent = new Set<string>();

  constructor(
    readonly program: WalkedBot,
    readonly scenario: Scenario,
  ) {}
}

export interface Walk {
  readonly trace: Trace;
  readonly ending: Ending;
}

/** Where the walk itself and its branches died. */
export function deathsOf({ trace, ending }: Walk): Ending[] {
  const own = ending.end === "death" || ending.end === "timed_out" ? [ending] : [];
  return [...new Set([...trace.deadBranches.map((dead) => dead.ending), ...own])];
}

/** A walk, then those of its children and theirs. */
export const withChildren = (walk: Walk): Walk[] => [
  walk,
  ...[...walk.trace.children.values()].flatMap((child) => withChildren(child.walk)),
];
