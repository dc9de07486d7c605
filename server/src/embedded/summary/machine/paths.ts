import { BOUNDS } from "../bounds";
import { blurred, lossCount, nextCellId, release } from "../values/cells";
import { choose, merged } from "../values/choices";
import {
  ALWAYS,
  and,
  bounded,
  type Condition,
  given,
  maybe,
  NEVER,
  or,
  stepsTaken,
  TooComplex,
  without,
} from "../values/conditions";
import { type Cell, type Single, UNDEFINED, UNSET, type Value } from "../values/values";
import { Widening } from "../values/widening";

type Changes = ReadonlyMap<Cell, Value>;

/** Paths that have jumped, and wait at their target. */
export interface Arrival<Note = unknown> {
  readonly when: Condition;
  readonly value: Value;
  readonly note?: Note;
  /** Since the target was opened. Absent past the bound. */
  readonly changes?: Changes;
}

/** Where a `return`, a `break` or an exception goes. */
export interface Target<Note = unknown> {
  readonly mark: number;
  readonly firstWrite: number;
  readonly arrivals: Arrival<Note>[];
}

const MOST_PASSES = 8;
const NO_CHANGES: Changes = new Map();

/**
 * Follows all paths through a program at once. Both sides of a branch run in turn, each is undone, and what they wrote
 * is merged under the branch's condition. So the work grows with the program, and not with the number of its paths.
 */
export class Paths {
  /** When a run gets to the present point. */
  when: Condition = ALWAYS;
  /** How many loops of unknown length are open. */
  loops = 0;
  /** Each write on the present path, and what it replaced. */
  private readonly journal: { readonly cell: Cell; readonly old: Value }[] = [];
  /** Each write on any path. */
  private readonly written: Cell[] = [];
  /** Lists that only grow, and are cut back when a loop is tried again. */
  private readonly logs: unknown[][] = [];

  get alive(): boolean {
    return this.when !== NEVER;
  }

  /** Changes with each write. */
  get writes(): number {
    return this.written.length;
  }

  /** A list for what the paths do, which takes no entry twice for one loop. */
  log<Entry>(): Entry[] {
    const entries: Entry[] = [];
    this.logs.push(entries);
    return entries;
  }

  write(cell: Cell, value: Value): void {
    if (cell.escaped) {
      release(value);
      cell.escaped.from.push(value);
    }
    if (cell.value === value) return;
    this.journal.push({ cell, old: cell.value });
    this.written.push(cell);
    cell.value = value;
  }

  /** Ends the present paths. */
  stop(): Value {
    this.when = NEVER;
    return UNDEFINED;
  }

  /** Runs each side that can be taken, and merges them. */
  fork(condition: Condition, yes: () => Value, no: () => Value = () => UNDEFINED): Value {
    const before = this.when;
    if (before === NEVER) return UNDEFINED;
    const test =
      condition.size > 0 && stepsTaken() > BOUNDS.conditionSteps / 2 ? maybe([condition]) : bounded(condition);
    const whenYes = and(before, test);
    if (whenYes === NEVER) return no();
    if (whenYes === before) return yes();
    const whenNo = without(before, test);
    const mark = this.journal.length;

    this.when = whenYes;
    const yesValue = yes();
    const afterYes = this.when;
    const yesChanges = afterYes === NEVER ? NO_CHANGES : this.changesSince(mark);
    this.undo(mark);

    this.when = whenNo;
    const noValue = no();
    const afterNo = this.when;
    if (afterYes === NEVER) return noValue;
    this.when = afterYes === whenYes && afterNo === whenNo ? before : or(afterYes, afterNo);
    this.mergeIn(mark, afterNo === NEVER ? ALWAYS : test, yesChanges);
    return afterNo === NEVER ? yesValue : choose(test, yesValue, noValue);
  }

  /** Runs something for each value that a value may have. */
  each(value: Value, run: (single: Single) => Value): Value {
    if (value.kind !== "choice") return run(value);
    const from = (index: number): Value => {
      const { when, value: single } = value.options[index] as (typeof value.options)[number];
      if (index === value.options.length - 1) return run(single);
      return this.fork(
        when,
        () => run(single),
        () => from(index + 1),
      );
    };
    return from(0);
  }

  /** Opens a target. Targets are closed in the opposite order. */
  open<Note>(): Target<Note> {
    return { mark: this.journal.length, firstWrite: this.written.length, arrivals: this.log() };
  }

  jump<Note>(target: Target<Note>, value: Value = UNDEFINED, note?: Note): Value {
    if (!this.alive) return UNDEFINED;
    const changes = target.arrivals.length < BOUNDS.arrivals ? this.changesSince(target.mark) : undefined;
    target.arrivals.push({ when: this.when, value, note, changes });
    return this.stop();
  }

  /** Closes a target: the paths that jumped to it join those that ran on, whose value is `value`. */
  close(target: Target, value: Value = UNDEFINED): Value {
    this.logs.pop();
    return this.join(target, target.arrivals, value);
  }

  /** Closes a target. Each group of arrivals runs `resume` by itself, and then joins the paths that ran on. */
  closeThrough<Note>(
    target: Target<Note>,
    groups: (arrivals: readonly Arrival<Note>[]) => readonly (readonly Arrival<Note>[])[],
    resume: (value: Value, note: Note | undefined) => void,
    runOn?: () => void,
  ): void {
    this.logs.pop();
    runOn?.();
    if (target.arrivals.length === 0) return;
    const after: Target = { ...target, arrivals: [] };
    const wait = () => {
      if (this.alive)
        after.arrivals.push({ when: this.when, value: UNDEFINED, changes: this.changesSince(after.mark) });
      this.stop();
    };
    for (const group of groups(target.arrivals)) {
      wait();
      resume(this.join(target, group, UNDEFINED), group[0]?.note);
    }
    this.join(after, after.arrivals, UNDEFINED);
  }

  /** Runs something that keeps a log, and whose writes are then undone. The same paths go on after it. */
  apart<Entry>(run: (log: Entry[]) => void): Entry[] {
    const { when } = this;
    const mark = this.journal.length;
    const entries = this.log<Entry>();
    run(entries);
    this.logs.pop();
    this.undo(mark);
    this.when = when;
    return entries;
  }

  /** Runs the last round of a loop, from a state that covers the start of every round. */
  repeat(round: () => void): void {
    const { when } = this;
    const firstCell = nextCellId();
    const lengths = this.logs.map(({ length }) => length);
    const widening = new Widening();
    this.loops++;
    for (let pass = 0; ; pass++) {
      if (pass === MOST_PASSES) throw new TooComplex();
      const mark = this.journal.length;
      const losses = lossCount();
      round();
      if (!this.alive) break;
      const widened = new Map<Cell, Value>();
      for (const [cell, before] of this.valuesAt(mark)) {
        if (cell.id >= firstCell || before === UNSET || cell.escaped) continue;
        const covering = widening.widen(before, cell.value);
        if (covering !== before) widened.set(cell, covering);
      }
      if (widened.size === 0 && (pass > 0 || losses === lossCount())) break;
      this.undo(mark);
      this.when = when;
      lengths.forEach((length, index) => ((this.logs[index] as unknown[]).length = length));
      for (const [cell, value] of widened) {
        if (pass >= MOST_PASSES / 2) release(cell);
        this.write(cell, value);
      }
    }
    this.loops--;
  }

  private join(target: Target, arrivals: readonly Arrival[], ranOn: Value): Value {
    let value = ranOn;
    let isBlurred = false;
    for (let index = arrivals.length - 1; index >= 0; index--) {
      const arrival = arrivals[index] as Arrival;
      const when = or(this.when, arrival.when);
      const test = bounded(given(arrival.when, when));
      this.when = when;
      this.mergeIn(target.mark, test, arrival.changes ?? NO_CHANGES);
      value = choose(test, arrival.value, value);
      isBlurred ||= !arrival.changes;
    }
    if (isBlurred) {
      for (const cell of new Set(this.written.slice(target.firstWrite))) if (!cell.dead) this.blur(cell);
    }
    return value;
  }

  private blur(cell: Cell): void {
    release(cell);
    this.write(cell, blurred([cell.value], undefined, [this.when]));
  }

  /** Makes the state that of `changes` where `test` holds, and leaves it as it is elsewhere. */
  private mergeIn(mark: number, test: Condition, changes: Changes): void {
    const present = test === ALWAYS ? NO_CHANGES : this.changesSince(mark);
    this.undo(mark);
    for (const [cell, value] of present) if (!changes.has(cell)) this.write(cell, merged(test, cell.value, value));
    for (const [cell, value] of changes) {
      if (!cell.dead) this.write(cell, test === ALWAYS ? value : merged(test, value, present.get(cell) ?? cell.value));
    }
  }

  private changesSince(mark: number): Changes {
    if (mark === this.journal.length) return NO_CHANGES;
    const changes = new Map<Cell, Value>();
    for (let index = mark; index < this.journal.length; index++) {
      const { cell } = this.journal[index] as { cell: Cell };
      if (!cell.dead) changes.set(cell, cell.value);
    }
    return changes;
  }

  /** What the cells that have been written since a mark held then. */
  private valuesAt(mark: number): Changes {
    const values = new Map<Cell, Value>();
    for (const { cell, old } of this.journal.slice(mark)) if (!cell.dead && !values.has(cell)) values.set(cell, old);
    return values;
  }

  private undo(mark: number): void {
    while (this.journal.length > mark) {
      const { cell, old } = this.journal.pop() as { cell: Cell; old: Value };
      cell.value = old;
    }
  }
}
