import type { Place } from "../dry-run/report";

// What running a test file gives: plain data, the same in `--format json` and in the editor.

export interface TestFailure extends Place {
  readonly message: string;
  readonly expected?: string;
  readonly got?: string;
  /** The edge at which the run turned away, with the values that decided it. */
  readonly turn?: string;
}

export interface TestResult extends Place {
  readonly name: string;
  /** Empty if it passed. */
  readonly failures: readonly TestFailure[];
  /** The nodes, in the order of their visits. */
  readonly visited: readonly string[];
  /** On request: the text of a fixtures file that replays it. */
  readonly savedPath?: string;
}

export interface CoveredPart extends Place {
  /** A node's name, or `from -> to`. */
  readonly name: string;
  /** How many of the tests get there. */
  readonly tests: number;
}

export interface TestFileReport {
  readonly path: string;
  /** Absent for a file of another tool: it names no bot, and none lies beside it. */
  readonly bot?: string;
  /** Every test of the file, run or not. */
  readonly declared: readonly (Place & { readonly name: string })[];
  readonly tests: readonly TestResult[];
  readonly coverage: Readonly<Record<"nodes" | "edges", readonly CoveredPart[]>>;
}

export const failureText = ({ message, turn }: TestFailure, visited: string): string =>
  [message, `Path: ${visited}`, turn].filter(Boolean).join("\n");
