import { ownNameOf } from "../../flow/roles";
import type { BotNode } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { type Site, spanning } from "../../text/site";

/** `tool save`. */
export const headerOf = ({ declaration }: BotNode): Site => spanning(declaration.keyword.site, declaration.name.site);

export const pointAt = (node: BotNode, label: string) => ({ at: node.declaration.name.site, label });

/** What happens at a landing point, as a clause. */
export const outcomeAt = (unit: Unit, landing: string): string =>
  landing === "done" ? "the run ends as a success" : `${ownNameOf(unit, landing)} ships the work`;
