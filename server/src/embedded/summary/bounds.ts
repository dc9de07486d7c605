/** Past each of these, what it bounds is unknown. */
export const BOUNDS = {
  /** Values that one variable may have, each under its own condition; and once `detail` is spent. */
  options: 8,
  coarseOptions: 3,
  /** Tests in one condition, and in one that tests the status of a command. */
  tests: 12,
  statusTests: 160,
  /** Items of a list, keys of an object, and parts of a text. */
  members: 256,
  /** Characters of a constant that a program builds. */
  textLength: 100_000,
  /** Nesting of a value that is printed or passed on. */
  valueDepth: 8,
  /** Rounds of a loop that are followed one by one. */
  rounds: 16,
  /** Paths that keep their own state where they meet, such as the returns of one call. */
  arrivals: 32,
  /** Outputs into which one way to end is told apart. */
  outputs: 16,
  /** Calls within calls. */
  callDepth: 16,
  /** Programs within programs. */
  programDepth: 4,
  /** Expressions evaluated, after which calls are not followed. At four times as many, nothing is known. */
  steps: 100_000,
  /** Expressions and work on conditions, after which helpers that only compute are not followed, and tests are coarser. */
  detail: 4_000,
  /** Work on conditions. After half of it, each test is taken as independent of all before it. */
  conditionSteps: 400_000,
} as const;
