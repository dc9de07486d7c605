import { getOrAdd, memo } from "../text/memo";
import { mappingsOf } from "./graph";
import type { Unit } from "./unit";

const keysByNode = memo<Unit, Map<string, ReadonlySet<string>>>(() => new Map());

/** The keys that some edge into a node maps. Except at the entry, the node's input holds no others. */
export const mappedKeysOf = (unit: Unit, node: string): ReadonlySet<string> =>
  getOrAdd(
    keysByNode(unit),
    node,
    () => new Set(unit.incoming(node).flatMap((edge) => mappingsOf(edge).map(({ key }) => key.text))),
  );
