import { behindStatus } from "../embedded/summary/dependencies";
import { query } from "../incremental/query";
import { toolBodiesOf } from "../model/bodies";
import type { BotEdge, BotNode } from "../model/graph";
import { inNodes } from "../model/lists";
import type { Unit } from "../model/unit";
import { propertyOf } from "../syntax/properties";
import { unsureNodesOf } from "./certainty";
import { guardOf } from "./guards";
import { onlyVars } from "./origins";
import { commitToolsOf, mayReview, outputFieldsOf, writerNamesOf, writersOf } from "./roles";
import { besideOf, type Passed, search, type Step } from "./routes";
import { changesSomething, isUnreadable } from "./tools/observations";
import { failsOnPurpose, isPartlyUnread } from "./tools/runs";
import { isNegated, pipelineOf } from "./tools/status";
import { summaryOf } from "./tools/summary";
import { toolFactsOf } from "./tools/tool";

// What may stand between work and a commit or `done`. A rule keeps quiet where a node that we cannot see into does.

/** A tool that could fail for bad work, whether or not we know its command as a check. */
const mayFailForBadWork = query((tool: BotNode): boolean => {
  const { body, checks, commit, scans, liveCheck } = toolFactsOf(tool);
  if (liveCheck !== undefined || toolBodiesOf(tool).some(isPartlyUnread)) return true;
  if (commit || !body) return !commit && !propertyOf(tool, "action");
  const mayBeCheck = checks.length === 0 && !propertyOf(tool, "output") && !changesSomething(body);
  return (
    (mayBeCheck && (body.namesTool || [...behindStatus(summaryOf(body)).status].some(isUnreadable))) ||
    failsOnPurpose(body) ||
    scans.some(({ command: { syntax } }) => syntax && isNegated(pipelineOf(syntax.command)))
  );
});

const mayBlock = (unit: Unit, node: BotNode) =>
  /^(?:subbot|wait|await_answers)$/.test(node.kind) ||
  unsureNodesOf(unit).has(node.name) ||
  (node.kind === "tool" && mayFailForBadWork(node));

/** It may fail the run for bad work, or someone looks at the work there. */
const mayExamine = (unit: Unit, node: BotNode): boolean =>
  mayBlock(unit, node) ||
  (mayReview(unit, node) && !writerNamesOf(unit).has(node.name)) ||
  node.kind === "human" ||
  (node.kind === "tool" && !toolFactsOf(node).commit && outputFieldsOf(unit, node).some(({ type }) => type === "bool"));

function namesWhere(isWanted: (unit: Unit, node: BotNode) => boolean) {
  const names = inNodes((node, unit) => (isWanted(unit, node) ? [node.name] : []));
  return query((unit: Unit): ReadonlySet<string> => new Set([...names(unit), ...unsureNodesOf(unit)]));
}

export const examinersOf = namesWhere(mayExamine);

/** People, and the nodes that may stop bad work in a way that the gates' analysis does not see. */
export const unseenGatesOf = namesWhere(
  (unit, node) =>
    node.kind === "human" ||
    (node.kind === "judge" && outputFieldsOf(unit, node).length === 0) ||
    (mayBlock(unit, node) && !(node.kind === "tool" && propertyOf(node, "output"))),
);

export const readsOnlyVars = (unit: Unit, edge: BotEdge): boolean => onlyVars(guardOf(unit, edge).origins);

/** A search back from landing points that meets no writer, nothing of some kind, and no guard that reads more than vars. */
function routesClearOf(isObstacle: (unit: Unit, node: BotNode) => boolean) {
  const areClear = query(
    (unit: Unit, { nodes, edges }: Passed) =>
      edges.every((edge) => readsOnlyVars(unit, edge)) && !nodes.some((node) => isObstacle(unit, node)),
  );
  const isClear = query((unit: Unit, name: string) => {
    const node = unit.nodes.get(name);
    return (
      node !== undefined && !writersOf(unit).has(name) && !commitToolsOf(unit).has(name) && !isObstacle(unit, node)
    );
  });
  return (unit: Unit, landings: readonly string[]) => {
    const crosses = (edge: BotEdge) => {
      const beside = besideOf(unit, edge);
      return readsOnlyVars(unit, edge) && (!beside || areClear(unit, beside));
    };
    const passes = (name: string) => isClear(unit, name);
    return { passes, steps: search(unit, landings, { crosses, passes, backwards: true }) };
  };
}

/** The commit tools that do not check for themselves first. */
export const blindCommitsOf = query((unit: Unit): readonly string[] =>
  [...commitToolsOf(unit).values()]
    .filter((tool) => !toolFactsOf(tool).heedsCheck && !mayExamine(unit, tool))
    .map(({ name }) => name),
);

const unblockedRoutes = routesClearOf(mayBlock);

const landingsIn = query((unit: Unit) => {
  const landings = [...blindCommitsOf(unit), "done"];
  const { passes, steps } = unblockedRoutes(unit, landings);
  return new Map([
    ...[...steps].filter(([name]) => passes(name)).map(([name, { start }]) => [name, start] as const),
    ...landings.map((name) => [name, name] as const),
  ]);
});

const blockersIn = query((unit: Unit, { nodes }: Passed) => nodes.filter((node) => mayBlock(unit, node)));

/** The commit tool, or `done`, that an edge leads to with no writer, live check or deciding guard on the way. */
export function landingAfter(unit: Unit, edge: BotEdge): string | undefined {
  const beside = besideOf(unit, edge);
  const isHeldBack = beside && blockersIn(unit, beside).some(({ name }) => name !== edge.from);
  return isHeldBack ? undefined : landingsIn(unit).get(edge.to);
}

const unexaminedRoutes = routesClearOf((unit, node) => mayExamine(unit, node) || toolFactsOf(node).checks.length > 0);

/** For each node from which work goes into a commit unchecked: the first step of that route. */
export const openRoutesToCommit = query(
  (unit: Unit): ReadonlyMap<string, Step> => unexaminedRoutes(unit, blindCommitsOf(unit)).steps,
);

const routesFromWriters = query((unit: Unit) => search(unit, writerNamesOf(unit)));

/** The nearest writer from which some route leads to the node. */
export const writerBefore = (unit: Unit, { name }: Pick<BotNode, "name">): BotNode | undefined =>
  writersOf(unit).get(routesFromWriters(unit).get(name)?.start ?? "");

const routesToLanding = query((unit: Unit) =>
  search(unit, [...commitToolsOf(unit).keys(), "done"], { backwards: true }),
);

/** The nearest landing point to which some route leads from the node. */
export const landingBeyond = (unit: Unit, { name }: BotNode): string | undefined =>
  routesToLanding(unit).get(name)?.start;
