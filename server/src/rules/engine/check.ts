import type { Finding } from "../finding";
import type { Hooks } from "../hooks";

export type EngineSeverity = "error" | "warning";

export interface EngineCode {
  /** What `iterion validate` gives it, unless a finding says otherwise. */
  readonly severity: EngineSeverity;
  /** One sentence of Markdown, for `explain`, the hover and `docs/engine-codes.md`. */
  readonly summary: string;
  /** Other codes that the same fault causes. They are shown as part of this one, where their ranges meet. */
  readonly overlaps?: readonly string[];
}

/** Its `severity` is ours, where that is not the engine's. */
export interface EngineFinding extends Finding {
  /** For a code that the engine gives as an error or as a warning. */
  readonly engineSeverity?: EngineSeverity;
}

export type EngineReport<Code extends string = string> = (code: Code, finding: EngineFinding) => void;

/** Some of the checks of `iterion validate`, on one topic. */
export interface EngineCheck<Code extends string = string> extends Hooks<EngineReport<Code>> {
  readonly codes: Readonly<Record<Code, EngineCode>>;
  /** Also run on a file with no workflow, which the engine parses but does not compile. */
  readonly parseStage?: boolean;
}

export const defineEngineCheck = <Code extends string>(check: EngineCheck<Code>): EngineCheck => check;
