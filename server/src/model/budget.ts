import type { Signature } from "./graph";
import { routerModeOf } from "./routers";

/** The engine refuses a node, or another pass of a loop, from this share of a budget on. */
export const BUDGET_SHARE = 0.9;

/** Whether a visit on the trunk counts as an iteration. A dry run answers for a person as a model would, so a human does. */
export const countsAgainstBudget = (node: Pick<Signature, "kind" | "relay"> | undefined): boolean =>
  /^(?:agent|judge|tool|human|condition|llm)$/.test(routerModeOf(node?.relay) ?? node?.kind ?? "");
