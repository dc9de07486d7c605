import type { Way } from "../flow/gates/ways";
import type { BotEdge, BotNode } from "../model/graph";
import type { Remedy } from "../text/remedy";
import type { Site } from "../text/site";

export const SEVERITIES = ["error", "warning", "info", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What a rule or an engine check reports. */
export interface Finding {
  /** The smallest text to change. */
  readonly at: Site;
  /** Says what will happen, in the author's names. It stands alone in the Problems panel. */
  readonly message: string;
  /** A concrete consequence. */
  readonly note?: string;
  /** In place of the rule's or the engine's own. */
  readonly severity?: Severity;
  readonly related?: readonly { readonly at: Site; readonly label: string }[];
  /**
   * What was being checked. Findings on one place of a group or a shared prompt are shown once and name their uses,
   * so keep the use's name out of the message.
   */
  readonly about?: BotNode | BotEdge;
  /** For a fault of a gate: how bad work gets through. */
  readonly way?: Way;
  /** The text has no effect, and is dimmed. */
  readonly unnecessary?: boolean;
  /** Called only on request: a safe fix or the refusal of one, and any suggestions. Fixes are proven later. */
  readonly remedies?: () => readonly Remedy[];
}
