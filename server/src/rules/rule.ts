import type { Finding, Severity } from "./finding";
import type { Hooks } from "./hooks";

export type Report = (finding: Finding) => void;

/** A main file, or files by their path in the bot's folder, which are taken as they are. */
export type Example = string | Readonly<Record<string, string>>;

export interface Examples {
  readonly flagged: readonly Example[];
  readonly quiet: readonly Example[];
}

/** One pitfall. `botwright explain`, the hover and `docs/pitfalls.md` are all made from this. Its prose is Markdown. */
export interface Rule extends Hooks<Report> {
  /** `family/name`. */
  readonly id: string;
  /** The usual one. A finding may give another. */
  readonly severity: Severity;
  /** Whether the text decides that it goes wrong, or the rule judges from names, prompts and habits. */
  readonly certainty: "decided" | "suspected";
  /** One short sentence: what is in the text. */
  readonly summary: string;
  /** What happens at run time. */
  readonly why: string;
  /** How to mend it, with what the safe fix does and when it refuses. */
  readonly mend: string;
  /** Engine codes that are shown as part of this rule's finding, where their ranges meet. */
  readonly overlaps?: readonly string[];
  /** The heading of iterion's pitfalls page that covers it, exactly as it stands there. */
  readonly upstreamHeading?: string;
  /**
   * Short bots, which a test runs. Nodes with no workflow get one that chains them. The first flagged one and the
   * first quiet one are shown in the docs, so make those a pair: the fault, and its cure. No check builds them.
   */
  examples(): Examples;
}

export const defineRule = (rule: Rule): Rule => rule;
