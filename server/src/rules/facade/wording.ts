import { storyOf } from "../../flow/gates/story";
import type { Way } from "../../flow/gates/ways";
import { ownNameOf } from "../../flow/roles";
import type { BotEdge, BotNode } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { type Site, spanning } from "../../text/site";
import type { Finding } from "../finding";

/** `tool save`. */
export const headerOf = ({ declaration }: BotNode): Site => spanning(declaration.keyword.site, declaration.name.site);

export const conditionSiteOf = ({ syntax }: BotEdge): Site => syntax.when?.site ?? syntax.site;

export const pointAt = (node: BotNode, label: string) => ({ at: node.declaration.name.site, label });

export const pointAtName = (unit: Unit, name: string, label: string) => pointAt(unit.nodes.get(name) as BotNode, label);

/** What happens at a landing point, as a clause. */
export const outcomeAt = (unit: Unit, landing: string): string =>
  landing === "done" ? "the run ends as a success" : `${ownNameOf(unit, landing)} ships the work`;

/** The way by which bad work lands, if there is one, and the note that tells it. */
export const witnessed = (unit: Unit, way: Way | undefined): Pick<Finding, "way" | "note"> =>
  way ? { way, note: `How bad work lands: ${storyOf(unit, way)}.` } : {};
