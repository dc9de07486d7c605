import { BOUNDS } from "../bounds";
import type { Source } from "./values";

// Conditions are reduced ordered binary decision diagrams, so two that mean the same are the same object.
// The newest atom is on top: adding a fresh test to a long path condition then costs one node.

/** One yes-or-no question about a run. */
export interface Atom {
  readonly order: number;
  /** What its answer depends on. */
  readonly from: readonly Source[];
  readonly nodes: Map<number, Condition>;
}

export interface Condition {
  readonly kind: "condition";
  readonly id: number;
  readonly atom: Atom;
  readonly yes: Condition;
  readonly no: Condition;
  /** How many tests it has when it is written out as a tree. */
  readonly size: number;
  /** The status of a command is among its atoms. */
  readonly hasStatus: boolean;
  /** The single atom that stands for it in values and tests, if it is too large. */
  standIn: Condition | undefined;
  /** The next node of its atom with the same hash. */
  readonly next: Condition | undefined;
}

const NO_ATOM: Atom = { order: 0, from: [], nodes: new Map() };

function terminal(id: number): Condition {
  const self = {
    kind: "condition",
    id,
    atom: NO_ATOM,
    yes: {},
    no: {},
    size: 0,
    hasStatus: false,
    standIn: undefined,
    next: undefined,
  };
  return (self.yes = self.no = self) as Condition;
}

export const NEVER = terminal(0);
export const ALWAYS = terminal(1);

let created = 2;
let steps = 0;
let lastStep = Infinity;

/** Thrown where reading a program would pass a bound. Nothing is then known about it. */
export class TooComplex extends Error {}

/** Runs something that throws `TooComplex` after the bounded steps of work on conditions. */
export function withinSteps<Result>(run: () => Result): Result {
  const [outer, before] = [lastStep, steps];
  lastStep = steps + BOUNDS.conditionSteps;
  try {
    return run();
  } finally {
    // Work that may or may not have been cached does not count against what asked for it.
    lastStep = outer + steps - before;
    if (outer === Infinity) forgetResults();
  }
}

export const stepsTaken = (): number => (lastStep === Infinity ? 0 : BOUNDS.conditionSteps - (lastStep - steps));

const hash = (a: Condition, b: Condition) => (Math.imul(a.id, 0x9e3779b1) + Math.imul(b.id, 0x85ebca6b)) >>> 4;

function node(atom: Atom, yes: Condition, no: Condition): Condition {
  if (yes === no) return yes;
  const key = hash(yes, no);
  const next = atom.nodes.get(key);
  for (let found = next; found; found = found.next) if (found.yes === yes && found.no === no) return found;
  const size = yes.size + no.size + 1;
  const hasStatus = yes.hasStatus || no.hasStatus || atom.from[0]?.kind === "status";
  const made: Condition = {
    kind: "condition",
    id: created++,
    atom,
    yes,
    no,
    size,
    hasStatus,
    standIn: undefined,
    next,
  };
  atom.nodes.set(key, made);
  return made;
}

/** A new condition, independent of all others. */
export const maybe = (from: readonly Source[] = []): Condition =>
  node({ order: created, from, nodes: new Map() }, ALWAYS, NEVER);

type Operation = (a: Condition, b: Condition) => Condition;

const CACHED = 1 << 13;
const OPERATIONS = 4;

/** The usual table of recent results, in which a collision overwrites. A slot holds two operands and a result. */
const results = new Array<Condition | undefined>(OPERATIONS * CACHED * 3).fill(undefined);
const usedSlots: number[] = [];
let operations = 0;

/** One result would keep all of an old program's conditions alive. */
function forgetResults(): void {
  for (const slot of usedSlots) results[slot] = results[slot + 1] = results[slot + 2] = undefined;
  usedSlots.length = 0;
}

function cached(compute: Operation): Operation {
  const first = operations++ * CACHED;
  return (a, b) => {
    const slot = (first + (hash(a, b) % CACHED)) * 3;
    if (results[slot] === a && results[slot + 1] === b) return results[slot + 2] as Condition;
    if (++steps > lastStep) throw new TooComplex();
    const result = compute(a, b);
    if (!results[slot]) usedSlots.push(slot);
    results[slot] = a;
    results[slot + 1] = b;
    results[slot + 2] = result;
    return result;
  };
}

function split(a: Condition, b: Condition, operation: Operation): Condition {
  if (a.atom === b.atom) return node(a.atom, operation(a.yes, b.yes), operation(a.no, b.no));
  if (a.atom.order > b.atom.order) return node(a.atom, operation(a.yes, b), operation(a.no, b));
  return node(b.atom, operation(a, b.yes), operation(a, b.no));
}

const both = cached((a, b) => split(a, b, and));
const either = cached((a, b) => split(a, b, or));
const difference = cached((a, b) => split(a, b, without));

export function and(a: Condition, b: Condition): Condition {
  if (a === b || b === ALWAYS || a === NEVER) return a;
  return a === ALWAYS || b === NEVER ? b : both(a, b);
}

export function or(a: Condition, b: Condition): Condition {
  if (a === b || b === NEVER || a === ALWAYS) return a;
  return a === NEVER || b === ALWAYS ? b : either(a, b);
}

/** `a` and not `b`. */
export function without(a: Condition, b: Condition): Condition {
  if (a === b || a === NEVER || b === ALWAYS) return NEVER;
  return b === NEVER ? a : difference(a, b);
}

export const not = (a: Condition): Condition => without(ALWAYS, a);

export const ifElse = (test: Condition, yes: Condition, no: Condition): Condition =>
  yes === no ? yes : or(and(test, yes), without(no, test));

export const anyOf = (conditions: readonly Condition[]): Condition => conditions.reduce(or, NEVER);

export const allOf = (conditions: readonly Condition[]): Condition => conditions.reduce(and, ALWAYS);

export const certain = (holds: boolean): Condition => (holds ? ALWAYS : NEVER);

export const implies = (a: Condition, b: Condition): boolean => without(a, b) === NEVER;

export const canBoth = (a: Condition, b: Condition): boolean => and(a, b) !== NEVER;

const restricted = cached((condition, known) => {
  const isAbove = known.atom.order > condition.atom.order;
  if (isAbove) return given(condition, or(known.yes, known.no));
  const { atom, yes, no } = condition;
  if (known.atom !== atom) return node(atom, given(yes, known), given(no, known));
  if (known.no === NEVER) return given(yes, known.yes);
  if (known.yes === NEVER) return given(no, known.no);
  return node(atom, given(yes, known.yes), given(no, known.no));
});

/** A simpler condition that means the same wherever `known` holds. */
export function given(condition: Condition, known: Condition): Condition {
  if (condition.size === 0 || known.size === 0) return condition;
  return condition === known ? ALWAYS : restricted(condition, known);
}

export const isSmall = ({ size, hasStatus }: Condition): boolean =>
  size <= (hasStatus ? BOUNDS.statusTests : stepsTaken() < BOUNDS.detail ? BOUNDS.tests : 2);

/** A condition that is too large gives way to a new one that depends on it, and that is the same each time. */
export function bounded(condition: Condition): Condition {
  if (isSmall(condition)) return condition;
  if (!condition.standIn) {
    condition.standIn = maybe([condition]);
    not(condition).standIn = not(condition.standIn);
  }
  return condition.standIn;
}

export function atomsOf(condition: Condition): Atom[] {
  const nodes = new Set([condition]);
  for (const { yes, no } of nodes) nodes.add(yes).add(no);
  return [...new Set([...nodes].map(({ atom }) => atom))].filter((atom) => atom !== NO_ATOM);
}

export const holds = (atom: Atom): Condition => node(atom, ALWAYS, NEVER);

/** Puts a condition in place of each atom for which `replacement` gives one. With `either`, the atom may be anything. */
export function replaced(root: Condition, replacement: (atom: Atom) => Condition | "either" | undefined): Condition {
  if (root.size === 0) return root;
  const visited = new Map<Condition, Condition>();
  const visit = (condition: Condition): Condition => {
    const known = condition.size === 0 ? condition : visited.get(condition);
    if (known) return known;
    const [test, yes, no] = [replacement(condition.atom), visit(condition.yes), visit(condition.no)];
    const { atom } = condition;
    const isInOrder = !test && yes.atom.order < atom.order && no.atom.order < atom.order;
    const result = isInOrder
      ? node(atom, yes, no)
      : test === "either"
        ? or(yes, no)
        : ifElse(test ?? holds(atom), yes, no);
    visited.set(condition, result);
    return result;
  };
  return visit(root);
}

/** What a condition says of some atoms, whatever the others are. */
export const projected = (condition: Condition, isKept: (atom: Atom) => boolean): Condition =>
  replaced(condition, (atom) => (isKept(atom) ? undefined : "either"));

export const same = (a: Condition, b: Condition): Condition => ifElse(a, b, not(b));
