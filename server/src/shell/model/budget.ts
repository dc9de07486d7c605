import { MOST_BYTES, MOST_DEPTH, MOST_STEPS, MOST_WORDS } from "../limits";
import type { CutShort } from "../types";

const UNITS_PER_STEP = 64;

/** Ends a reading. */
export class CapReached extends Error {
  constructor(
    readonly reason: CutShort["reason"],
    what: string,
  ) {
    super(`The reading stops here: ${what}.`);
  }
}

/** Keeps the time and memory of a reading bounded, whatever the script does. */
export class Budget {
  private steps = 0;
  private depth = 0;

  step(count = 1): void {
    this.steps += count;
    if (this.steps > MOST_STEPS) throw new CapReached("steps", `the script takes more than ${MOST_STEPS} steps`);
  }

  /** Pays for going over this many characters or table entries. */
  scan(units: number): void {
    this.step(units / UNITS_PER_STEP);
  }

  /** Pays for a text of this length, before it is made. Only the `fresh` part of it costs time. */
  bytes(length: number, fresh = length): void {
    if (length > MOST_BYTES) throw new CapReached("size", `a value grows past ${MOST_BYTES} bytes`);
    this.scan(fresh / 4);
  }

  words(count: number): void {
    if (count > MOST_WORDS) throw new CapReached("size", `a list grows past ${MOST_WORDS} words`);
    this.scan(count * 8);
  }

  nested<T>(body: () => T): T {
    if (this.depth >= MOST_DEPTH) throw new CapReached("depth", `the script nests more than ${MOST_DEPTH} deep`);
    this.depth++;
    try {
      return body();
    } finally {
      this.depth--;
    }
  }
}
