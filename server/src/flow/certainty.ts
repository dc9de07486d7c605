import { EDGES, NODES } from "../model/blocks";
import { fact } from "../model/facts";
import { type BotEdge, type BotNode, isEndNode } from "../model/graph";
import { passagesOfEdge } from "../model/passages";
import { PROMPT_FIELDS } from "../model/prompts";
import { schemaOf } from "../model/types";
import type { Unit } from "../model/unit";
import { expressionOf } from "../syntax/expressions/expression";
import { propertyOf } from "../syntax/properties";
import { memo } from "../text/memo";
import { expressionsOf } from "./cells";

// How much of a half-typed or partly missing bot can still be judged.

/** No edge is half typed or lost. If one is, it could be the very guard whose absence a rule reports. */
export const hasKnownEdges = fact(
  (unit): boolean =>
    unit.settings?.broken === false &&
    !unit.hasUnreadText &&
    !unit.edges.some(({ syntax }) => syntax.broken) &&
    !unit.instances.some(({ group, use }) => group.broken || use.broken),
);

const isHalfTyped = memo(
  (node: BotNode) =>
    node.declaration.broken ||
    (node.kind === "compute" && [...expressionsOf(node).values()].some(({ text }) => !expressionOf(text).expression)),
);

const hasHalfTypedCondition = memo((edge: BotEdge) =>
  passagesOfEdge(edge).some(({ field, text }) => field === "when" && !expressionOf(text).expression),
);

function lacksDeclaration(unit: Unit, node: BotNode): boolean {
  if (propertyOf(node, "output") && schemaOf(unit, node, "output")?.broken !== false) return true;
  return PROMPT_FIELDS.some((field) => {
    const value = propertyOf(node, field)?.value;
    return value?.kind === "word" && !unit.prompts.has(value.text);
  });
}

const unsureDeclared = NODES.gatherFacts((unit, node) =>
  isHalfTyped(node) || lacksDeclaration(unit, node) ? [node.name] : [],
);

const unsureEnds = EDGES.gatherFacts((unit, edge) => [
  ...[edge.from, edge.to].filter((name) => !unit.nodes.has(name) && !isEndNode(name)),
  ...(hasHalfTypedCondition(edge) && unit.nodes.has(edge.from) ? [edge.from] : []),
]);

/** The nodes on the graph that are undeclared, half typed, or name a schema or a prompt that is. */
export const unsureNodesOf = fact((unit): ReadonlySet<string> => {
  const isOnGraph = (name: string) => unit.incoming(name).length + unit.outgoing(name).length > 0;
  return new Set([...unsureDeclared(unit).filter(isOnGraph), ...unsureEnds(unit)]);
});

const beforeUnsure = fact((unit) => unit.ancestors(unsureNodesOf(unit)));

/** The node and all that can follow it are known, so it can be said that nothing reads or tests its output. */
export const isKnownFrom = (unit: Unit, { name, declaration }: BotNode): boolean =>
  hasKnownEdges(unit) && !declaration.broken && !unsureNodesOf(unit).has(name) && !beforeUnsure(unit).has(name);

/** Everything on the graph is known, so it can be said that no node does some thing. */
export const isWhollyKnown = (unit: Unit): boolean => hasKnownEdges(unit) && unsureNodesOf(unit).size === 0;
