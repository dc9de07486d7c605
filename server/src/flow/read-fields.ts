import { query } from "../incremental/query";
import type { BotNode } from "../model/graph";
import { inPassages, ownPassagesOf, passagesOfEdge, passagesOfNode } from "../model/passages";
import { type Read, readsOf } from "../model/reads";
import { nodeNameIn } from "../model/resolve";
import { fieldOf } from "../model/types";
import type { Unit } from "../model/unit";
import { linesOf, propertyOf, textAt } from "../syntax/properties";
import { getOrAdd } from "../text/collections";
import { cellsNamedBy } from "./cells";
import { isKnownFrom } from "./certainty";
import { comesFrom, isNodeOrigin, type Origin, originsIn } from "./origins";

/** By name, so that an edit to a node leaves all the texts that read it alone. */
function fieldsNamedBy(unit: Unit, read: Read): [node: string, field: string | undefined][] {
  const { namespace, passage, path } = read;
  if (namespace === "vars" || (namespace === "input" && !passage.edge)) return [];
  if (namespace === "outputs") {
    const { name, parts } = nodeNameIn(unit, passage, path);
    return [[name, path[parts]]];
  }
  return cellsNamedBy(unit, passage, read).flatMap(({ origin }) =>
    origin && isNodeOrigin(origin) ? [[origin.node.name, origin.field]] : [],
  );
}

const namedInPassages = inPassages((passage, unit) => readsOf(passage).flatMap((read) => fieldsNamedBy(unit, read)));

/** For each model, person and tool, the fields that some text names. `undefined` is the whole output. */
const namedFieldsOf = query((unit: Unit) => {
  const named = new Map<string, Set<string | undefined>>();
  const add = (node: string, field?: string) => getOrAdd(named, node, () => new Set()).add(field);
  for (const [node, field] of namedInPassages(unit)) add(node, field);
  for (const port of unit.all("contract").flatMap((contract) => linesOf(propertyOf(contract, "outputs")))) {
    const path = textAt(port, "from")?.split(".") ?? [];
    const { name, parts } = nodeNameIn(unit, {}, path);
    add(name, path[parts]);
  }
  return named;
});

const namedFieldsOfNode = query((unit: Unit, node: BotNode) => namedFieldsOf(unit).get(node.name));

/**
 * A condition, expression, mapping, prompt, body or contract takes this field of a model, a person or a tool, or the node
 * publishes it. With no field: takes any of its output.
 */
export function isRead(unit: Unit, node: BotNode, field?: string): boolean {
  if (propertyOf(node, "publish")) return true;
  const named = namedFieldsOfNode(unit, node);
  return named !== undefined && (field === undefined || named.has(field) || named.has(undefined));
}

/** It is not read, and no part of the bot that is half typed or missing could read it. */
export const isKnownUnread = (unit: Unit, node: BotNode, field?: string): boolean =>
  isKnownFrom(unit, node) && !isRead(unit, node, field);

/** The origins of all that is mapped into a node or shown in its prompts. */
export const originsGivenTo = query((unit: Unit, node: BotNode): readonly Origin[] => {
  const mappings = unit
    .incoming(node.name)
    .flatMap(passagesOfEdge)
    .filter(({ field }) => field === "with");
  return [...new Set([...mappings, ...passagesOfNode(unit, node)].flatMap((passage) => originsIn(unit, passage)))];
});

const originsInBodies = query((unit: Unit) => {
  const tools = [...unit.nodes.values()].filter(({ kind }) => kind === "tool");
  const byNode = new Map<string, Set<Origin>>();
  for (const origin of tools.flatMap(ownPassagesOf).flatMap((passage) => originsIn(unit, passage))) {
    if (isNodeOrigin(origin)) getOrAdd(byNode, origin.node.name, () => new Set()).add(origin);
  }
  return byNode;
});

/** The value reaches the text of some tool, which may parse and judge it. */
export const isReadByTool = (unit: Unit, node: BotNode, field?: string): boolean =>
  [...(originsInBodies(unit).get(node.name) ?? [])].some((origin) => comesFrom(origin, node, field));

/** For each node and field, whether every text that names it is a compute's expression for a string. */
const pickersOf = query((unit: Unit) => {
  const picks = new Map<string, boolean>();
  for (const [node, field, isPicker] of usesInPassages(unit))
    picks.set(`${node} ${field}`, isPicker && picks.get(`${node} ${field}`) !== false);
  return picks;
});

const usesInPassages = inPassages((passage, unit) => {
  const { node, field, property } = passage;
  const isText = field === "expr" && fieldOf(unit, node, "output", property?.key.text)?.type === "string";
  return readsOf(passage).flatMap((read) => fieldsNamedBy(unit, read).map((named) => [...named, isText] as const));
});

/** Only the computes that make a text read this bool or number. */
export const onlyPicksText = (unit: Unit, node: BotNode, field: string): boolean =>
  !propertyOf(node, "publish") &&
  !pickersOf(unit).has(`${node.name} undefined`) &&
  pickersOf(unit).get(`${node.name} ${field}`) === true;
