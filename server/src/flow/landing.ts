import { query } from "../incremental/query";
import { toolBodiesOf } from "../model/bodies";
import type { BotEdge, BotNode } from "../model/graph";
import type { Unit } from "../model/unit";
import { propertyOf } from "../syntax/properties";
import { unsureNodesOf } from "./certainty";
import { guardOf } from "./guards";
import { onlyVars } from "./origins";
import { commitToolsOf, isLanding, isNamedAsCheck, isReviewer, writersOf } from "./roles";
import { besideOf, type Passed, search, type Step } from "./routes";
import { gateOf } from "./strength";
import { failsOnPurpose, isPartlyUnread } from "./tools/runs";
import { isNegated, pipelineOf } from "./tools/status";
import { toolFactsOf } from "./tools/tool";

// Which work gets to a commit or to `done`, and what stands in its way. A node that we cannot see into always does.

/** A tool that could fail for bad work, whether or not we know its command as a check. */
const mayFailForBadWork = query((tool: BotNode): boolean => {
  const { body, checks, commit, scans, liveCheck } = toolFactsOf(tool);
  if (liveCheck !== undefined || toolBodiesOf(tool).some(isPartlyUnread)) return true;
  if (commit) return false;
  const isUnknownCheck = isNamedAsCheck(tool) && checks.length === 0 && !propertyOf(tool, "output");
  return (
    isUnknownCheck ||
    (body ? failsOnPurpose(body) : !propertyOf(tool, "action")) ||
    scans.some(({ command: { syntax } }) => syntax && isNegated(pipelineOf(syntax.command)))
  );
});

const mayBlock = (unit: Unit, node: BotNode) =>
  /^(?:subbot|wait|await_answers)$/.test(node.kind) ||
  unsureNodesOf(unit).has(node.name) ||
  (node.kind === "tool" && mayFailForBadWork(node));

/** It may fail the run for bad work, or someone looks at the work there. */
export const mayExamine = (unit: Unit, node: BotNode): boolean =>
  mayBlock(unit, node) || isReviewer(node) || node.kind === "human";

type Obstacle = (unit: Unit, node: BotNode) => boolean;

const isFree = (unit: Unit, edge: BotEdge) => onlyVars(guardOf(unit, edge).origins);

/** The tests by which a search goes only where nothing of some kind, and no guard that reads more than vars, is met. */
function clearOf(isObstacle: Obstacle) {
  const areClear = query(
    (unit: Unit, { nodes, edges }: Passed) =>
      edges.every((edge) => isFree(unit, edge)) && !nodes.some((node) => isObstacle(unit, node)),
  );
  const isClear = query((unit: Unit, name: string) => {
    const node = unit.nodes.get(name);
    return node !== undefined && !writersOf(unit).has(name) && !isLanding(unit, name) && !isObstacle(unit, node);
  });
  return (unit: Unit) => ({
    crosses(edge: BotEdge): boolean {
      const beside = besideOf(unit, edge);
      return isFree(unit, edge) && (!beside || areClear(unit, beside));
    },
    passes: (name: string) => isClear(unit, name),
  });
}

/** The commit tools that do not check for themselves first. */
const blindCommitsOf = query((unit: Unit): readonly string[] =>
  [...commitToolsOf(unit).values()]
    .filter((tool) => !toolFactsOf(tool).heedsCheck && !mayExamine(unit, tool))
    .map(({ name }) => name),
);

function landingsPast(isObstacle: Obstacle): (unit: Unit, edge: BotEdge) => string | undefined {
  const wayIn = clearOf(isObstacle);
  const landingsIn = query((unit: Unit) => {
    const landings = [...blindCommitsOf(unit), "done"];
    const way = wayIn(unit);
    const steps = [...search(unit, landings, { ...way, backwards: true })].filter(([name]) => way.passes(name));
    return new Map([
      ...steps.map(([name, { start }]) => [name, start] as const),
      ...landings.map((name) => [name, name] as const),
    ]);
  });
  const obstaclesIn = query((unit: Unit, { nodes }: Passed) => nodes.filter((node) => isObstacle(unit, node)));
  return (unit, edge) => {
    const beside = besideOf(unit, edge);
    const isHeldBack = beside && obstaclesIn(unit, beside).some(({ name }) => name !== edge.from);
    return isHeldBack ? undefined : landingsIn(unit).get(edge.to);
  };
}

/** The landing point that an edge leads to with no writer, live check or deciding guard on the way. */
export const landingAfter = landingsPast(mayBlock);

/** As `landingAfter`, and with no reviewer, person or test of any kind on the way. */
export const unexaminedLandingAfter = landingsPast(
  (unit, node) => mayExamine(unit, node) || toolFactsOf(node).checks.length > 0,
);

const unexaminedWayIn = clearOf(mayExamine);

function openWayIn(unit: Unit) {
  const { crosses, passes } = unexaminedWayIn(unit);
  return { passes, crosses: (edge: BotEdge) => crosses(edge) && gateOf(unit, edge).grade === "Open" };
}

/** For each node from which work goes into a commit unchecked: the first step of that route. */
export const openRoutesToCommit = query((unit: Unit): ReadonlyMap<string, Step> =>
  search(unit, blindCommitsOf(unit), { ...openWayIn(unit), backwards: true }),
);

const openRoutesFromWriters = query((unit: Unit) => search(unit, writersOf(unit).keys(), openWayIn(unit)));

/** The edges by which a writer's work comes into a commit tool unchecked, each with that writer. */
export function uncheckedEdgesInto(unit: Unit, tool: BotNode): { edge: BotEdge; writer: BotNode }[] {
  if (toolFactsOf(tool).heedsCheck || mayExamine(unit, tool)) return [];
  const { crosses, passes } = openWayIn(unit);
  return unit.incoming(tool.name).flatMap((edge) => {
    const start = passes(edge.from) ? openRoutesFromWriters(unit).get(edge.from)?.start : edge.from;
    const writer = writersOf(unit).get(start ?? "");
    return writer && crosses(edge) ? [{ edge, writer }] : [];
  });
}

const routesFromWriters = query((unit: Unit) => search(unit, writersOf(unit).keys()));

/** The nearest writer from which some route leads to the node. */
export const writerBefore = (unit: Unit, { name }: BotNode): BotNode | undefined =>
  writersOf(unit).get(routesFromWriters(unit).get(name)?.start ?? "");

const routesToLanding = query((unit: Unit) =>
  search(unit, [...commitToolsOf(unit).keys(), "done"], { backwards: true }),
);

/** The nearest landing point to which some route leads from the node. */
export const landingBeyond = (unit: Unit, { name }: BotNode): string | undefined =>
  routesToLanding(unit).get(name)?.start;
