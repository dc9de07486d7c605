import type { BotNode } from "../model/graph";
import type { Unit } from "../model/unit";
import { plainNode } from "../model/unit-contents";
import type { Location } from "../text/site";
import { touches } from "../text/span";
import { writtenNodes } from "./symbols/scopes";

/** The nodes that are written in a stretch of a file, those of groups included, each once. */
export const nodesWrittenIn = (unit: Unit, stretch: Location): BotNode[] =>
  writtenNodes(unit)
    .filter(({ node: { site } }) => site.anchor.path === stretch.path && touches(unit.locate(site), stretch))
    .map(({ node }) => plainNode(node));
