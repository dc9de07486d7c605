// Every bound of a workflow's dry run. They count work, not time, so a bot gets the same report on any machine.

/** How often a path crosses a bounded loop, unless the search is taking that loop to its cap. As in the engine. */
export const LOOP_CROSSINGS = 3;
/** How deep subbots are followed. As in the engine. */
export const CHILD_DEPTH = 4;
/** The steps of one path, its children included. A node costs one, and one more for each KiB of its values. */
export const PATH_STEPS = 20_000;

/** The walks that the search may try, and the steps that they may take together. */
export const SEARCH_WALKS = 300;
export const SEARCH_STEPS = 40_000;
/** The walks spent on one edge or one loop. */
export const WALKS_FOR_A_GOAL = 6;
/** The candidate values tried for one edge at one visit, and in the whole search. */
export const TRIES_FOR_A_VISIT = 2_000;
export const SEARCH_TRIES = 500_000;
/** The longest list or text that the search makes up. */
export const LONGEST_CHOICE = 1_000;

/** The renderings of one body that are checked, beyond those in which other references are missing. */
export const RENDERINGS_OF_A_BODY = 16;

/** An amount of work that is used up. */
export class Allowance {
  constructor(public left: number) {}

  /** False once there was not enough. */
  spend(amount = 1): boolean {
    return (this.left -= amount) >= 0;
  }
}

/** Work that pauses often, so that its caller can answer other requests or drop it. */
export type Steps<Result> = Generator<void, Result, void>;

export function runToEnd<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
