import type { Budget } from "./budget";
import { joinStatus, type State, type Status, succeeded } from "./state";
import type { Truth } from "./values";

/** Where a path goes when it leaves the order of the text. `abort` drops the rest of bash's current line. */
export type Jump = "exit" | "abort" | "return" | `break ${number}` | `continue ${number}`;

/**
 * Follows every path through a script at once. There is one current state; paths that took another branch or jumped
 * wait, and are joined in where they arrive. A command always runs exactly when no path is waiting.
 */
export class Paths {
  private jumped = new Map<Jump, State>();
  private waitingOutside = 0;

  constructor(
    public state: State,
    readonly budget: Budget,
  ) {}

  get alive(): boolean {
    return this.state.alive;
  }

  get runs(): "always" | "maybe" {
    return this.waitingOutside === 0 && this.jumped.size === 0 ? "always" : "maybe";
  }

  /** Whether a path has jumped out since the innermost `scope` began. */
  get hasJumped(): boolean {
    return this.jumped.size > 0;
  }

  fork(): State {
    this.budget.scan(this.state.size * 4);
    return this.state.copy();
  }

  join(other: State | undefined): void {
    if (!other?.alive) return;
    if (this.alive) this.absorb(this.state, other);
    else this.state = other;
  }

  absorb(into: State, other: State): boolean {
    this.budget.scan(into.size * 4 + (into.buffers.get(0)?.length ?? 0) / 16);
    return into.absorb(other);
  }

  /** Some paths may jump; the others go on. */
  mayJump(jump: Jump, status: Status = this.state.status): void {
    if (!this.alive) return;
    const leaving = this.fork();
    leaving.status = status;
    this.park(jump, leaving);
  }

  /** What follows a jump still runs in the model, on a dead state, and so leaves no trace. */
  jump(jump: Jump, status?: Status): void {
    this.mayJump(jump, status);
    this.state.alive = false;
  }

  /** The paths that made this jump arrive here. */
  land(jump: Jump): void {
    this.join(this.jumped.get(jump));
    this.jumped.delete(jump);
  }

  landAll(): void {
    for (const jump of [...this.jumped.keys()]) this.land(jump);
  }

  /** Runs `body` while some other path, if `waiting`, is held by the caller. */
  beside<T>(waiting: boolean, body: () => T): T {
    this.waitingOutside += Number(waiting);
    const result = body();
    this.waitingOutside -= Number(waiting);
    return result;
  }

  /** Runs one of several branches, without knowing which. */
  either(...branches: (() => void)[]): void {
    const starts = branches.map((_, index) => (index === 0 ? this.state : this.fork()));
    const ends = branches.map((branch, index) => {
      this.state = starts[index] as State;
      this.beside(branches.length > 1, branch);
      return this.state;
    });
    for (const end of ends.slice(0, -1)) this.join(end);
  }

  when(truth: Truth, then: () => void, otherwise: () => void = () => {}): void {
    if (truth === undefined) this.either(then, otherwise);
    else (truth ? then : otherwise)();
  }

  /** Branches on the last status, which each side then knows better. */
  onStatus(success: () => void, failure: () => void): void {
    const truth = succeeded(this.state.status);
    const knowing = (status: Status, branch: () => void) => () => {
      if (truth === undefined) this.state.status = status;
      branch();
    };
    this.when(truth, knowing(0, success), knowing("failure", failure));
  }

  /** Runs `body`, in which only its own jumps can land, then `undo` on every path that leaves it. */
  scope<T>(body: () => T, undo?: (state: State) => void): T {
    const outer = this.jumped;
    this.jumped = new Map();
    const result = this.beside(outer.size > 0, body);
    const inner = this.jumped;
    this.jumped = outer;
    undo?.(this.state);
    for (const [jump, state] of inner) {
      // Whether an EXIT trap sees a function's locals and redirections varies with the shell and the way out.
      const untouched = undo && jump === "exit" && state.traps.get("EXIT") ? state.copy() : undefined;
      undo?.(state);
      if (untouched) this.absorb(state, untouched);
      this.park(jump, state);
    }
    return result;
  }

  mayAlsoGive(status: Status): void {
    this.state.status = joinStatus(this.state.status, status);
  }

  private park(jump: Jump, state: State): void {
    const waiting = this.jumped.get(jump);
    if (waiting) this.absorb(waiting, state);
    else this.jumped.set(jump, state);
  }
}
