import type { BotNode, GroupInstance } from "../../../model/graph";
import type { Unit } from "../../../model/unit";
import { getOrAdd, memo } from "../../../text/memo";

/** How a node is named in text that lies in this use of a group, or outside any. */
export const nameWithin = (instance: GroupInstance | undefined, node: BotNode): string =>
  node.instance === instance ? node.declaration.name.text : node.name;

const namesByGroup = memo<Unit, Map<object | undefined, readonly string[]>>(() => new Map());

/** The names of nodes, as they may be written in this use of a group, or outside any. */
export const nodeNamesWithin = (unit: Unit, instance: GroupInstance | undefined): readonly string[] =>
  getOrAdd(namesByGroup(unit), instance?.group, () =>
    [...unit.nodes.values()].map((node) => nameWithin(instance, node)),
  );
