import { query } from "../incremental/query";
import type { GroupDeclaration } from "../syntax/ast";
import type { BotNode, GroupInstance } from "./graph";
import { nodesWhere } from "./lists";
import type { Unit } from "./unit";

export const isAgentOrJudge = ({ kind }: Pick<BotNode, "kind">): boolean => kind === "agent" || kind === "judge";

export const agentsAndJudges = nodesWhere(isAgentOrJudge);

/** The modes in which a model answers for the person, or helps them. */
export const MODEL_INTERACTIONS = ["llm", "llm_or_human", "review"];

/** The values of `session:` with which a model takes up the conversation of an earlier node. */
export const CONTINUED_SESSIONS = ["inherit", "inherit_if_available", "fork"];

/** How a node is named in text that lies in this use of a group, or outside any. */
export const nameWithin = (instance: GroupInstance | undefined, node: BotNode): string =>
  node.instance === instance ? node.declaration.name.text : node.name;

/** The names of nodes, as they may be written in a group, or outside any. */
export const nodeNamesWithin = query((unit: Unit, group: GroupDeclaration | undefined): readonly string[] => {
  const instance = unit.instances.find((one) => one.group === group);
  return [...unit.nodes.values()].map((node) => nameWithin(instance, node));
});

/** Those, and the end nodes. */
export const targetNamesWithin = query((unit: Unit, group: GroupDeclaration | undefined): readonly string[] => [
  ...nodeNamesWithin(unit, group),
  "done",
  "fail",
]);
