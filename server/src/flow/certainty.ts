import { query } from "../incremental/query";
import { type BotEdge, type BotNode, isEndNode } from "../model/graph";
import { inEdges, inNodes } from "../model/lists";
import { passagesOfEdge } from "../model/passages";
import { PROMPT_FIELDS } from "../model/prompts";
import { schemaOf } from "../model/types";
import type { Unit } from "../model/unit";
import { expressionOf } from "../syntax/expressions/expression";
import { propertyOf } from "../syntax/properties";
import { expressionsOf } from "./cells";

// How much of a half-typed or partly missing bot can still be judged.

/** No edge is half typed or lost. If one is, it could be the very guard whose absence a rule reports. */
export const hasKnownEdges = query(
  (unit: Unit): boolean =>
    unit.settings?.broken === false &&
    !unit.hasUnreadText &&
    !unit.edges.some(({ syntax }) => syntax.broken) &&
    !unit.instances.some(({ group, use }) => group.broken || use.broken),
);

const isHalfTyped = query(
  (node: BotNode) =>
    node.declaration.broken ||
    (node.kind === "compute" && [...expressionsOf(node).values()].some(({ text }) => !expressionOf(text).expression)),
);

const hasHalfTypedCondition = query((edge: BotEdge) =>
  passagesOfEdge(edge).some(({ field, text }) => field === "when" && !expressionOf(text).expression),
);

function lacksDeclaration(unit: Unit, node: BotNode): boolean {
  if (propertyOf(node, "output") && schemaOf(unit, node, "output")?.broken !== false) return true;
  return PROMPT_FIELDS.some((field) => {
    const value = propertyOf(node, field)?.value;
    return value?.kind === "word" && !unit.prompts.has(value.text);
  });
}

const unsureDeclared = inNodes((node, unit) => (isHalfTyped(node) || lacksDeclaration(unit, node) ? [node.name] : []));

const unsureEnds = inEdges((edge, unit) => [
  ...[edge.from, edge.to].filter((name) => !unit.nodes.has(name) && !isEndNode(name)),
  ...(hasHalfTypedCondition(edge) && unit.nodes.has(edge.from) ? [edge.from] : []),
]);

/** The nodes on the graph that are undeclared, half typed, or name a schema or a prompt that is. */
export const unsureNodesOf = query((unit: Unit): ReadonlySet<string> => {
  const isOnGraph = (name: string) => unit.incoming(name).length + unit.outgoing(name).length > 0;
  return new Set([...unsureDeclared(unit).filter(isOnGraph), ...unsureEnds(unit)]);
});

const beforeUnsure = query((unit: Unit) => unit.ancestors(unsureNodesOf(unit)));

/** The node and all that can follow it are known, so it can be said that nothing reads or tests its output. */
export const isKnownFrom = (unit: Unit, { name, declaration }: BotNode): boolean =>
  hasKnownEdges(unit) && !declaration.broken && !unsureNodesOf(unit).has(name) && !beforeUnsure(unit).has(name);

/** Everything on the graph is known, so it can be said that no node does some thing. */
export const isWhollyKnown = (unit: Unit): boolean => hasKnownEdges(unit) && unsureNodesOf(unit).size === 0;

/** Whether an unknown origin may be a tool. An input that nothing maps has one too, but hides no tool. */
export const mayHideTool = query(
  (unit: Unit) =>
    unsureNodesOf(unit).size > 0 || [...unit.nodes.values()].some(({ kind }) => kind === "subbot" || kind === "wait"),
);
