import { query } from "../incremental/query";
import { inSegments } from "../incremental/segments";
import { withGroupNodes } from "../syntax/items";
import type { BotNode } from "./graph";
import type { Unit } from "./unit";

// Each of these makes a query that goes through one list of a unit.

export const inNodes = inSegments((unit: Unit) => [...unit.nodes.values()]);

export const inEdges = inSegments((unit: Unit) => unit.edges);

export const inPrompts = inSegments((unit: Unit) => [...unit.prompts.values()]);

/** Every declaration as it is written, the nodes of groups included. The workflow comes without its edges. */
export const inDeclarations = inSegments(({ declarations, workflow, settings }: Unit) =>
  declarations.flatMap((declaration) => withGroupNodes((declaration === workflow && settings) || declaration)),
);

export const nodesWhere = (isWanted: (node: BotNode) => unknown): ((unit: Unit) => readonly BotNode[]) =>
  query((unit: Unit) => [...unit.nodes.values()].filter((node) => isWanted(node)));
