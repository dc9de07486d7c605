import { NON_TOOLS } from "./blocks";
import type { BotNode, GroupInstance } from "./graph";

export const isAgentOrJudge = ({ kind }: Pick<BotNode, "kind">): boolean => kind === "agent" || kind === "judge";

export const agentsAndJudges = NON_TOOLS.where(isAgentOrJudge);

/** The modes in which a model answers for the person, or helps them. */
export const MODEL_INTERACTIONS = ["llm", "llm_or_human", "review"];

/** The values of `session:` with which a model takes up the conversation of an earlier node. */
export const CONTINUED_SESSIONS = ["inherit", "inherit_if_available", "fork"];

/** How a node is named in text that lies in this use of a group, or outside any. */
export const nameWithin = (instance: GroupInstance | undefined, node: BotNode): string =>
  node.instance === instance ? node.declaration.name.text : node.name;
