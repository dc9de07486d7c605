import type { BotNode } from "./graph";

export const isAgentOrJudge = ({ kind }: BotNode): boolean => kind === "agent" || kind === "judge";

/** The modes in which a model answers for the person, or helps them. */
export const MODEL_INTERACTIONS = ["llm", "llm_or_human", "review"];

/** The values of `session:` with which a model takes up the conversation of an earlier node. */
export const CONTINUED_SESSIONS = ["inherit", "inherit_if_available", "fork"];
