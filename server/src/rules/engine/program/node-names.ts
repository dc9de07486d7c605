import { perVersion } from "../../../model/facts";
import type { GroupInstance } from "../../../model/graph";
import { nameWithin } from "../../../model/nodes";
import type { Unit } from "../../../model/unit";
import { getOrAdd } from "../../../text/memo";

const namesByGroup = perVersion(() => new Map<object | undefined, readonly string[]>());

/** The names of nodes, as they may be written in this use of a group, or outside any. */
export const nodeNamesWithin = (unit: Unit, instance: GroupInstance | undefined): readonly string[] =>
  getOrAdd(namesByGroup(unit), instance?.group, () =>
    [...unit.nodes.values()].map((node) => nameWithin(instance, node)),
  );
