import { query } from "../incremental/query";
import { mappingsOf } from "./graph";
import type { Unit } from "./unit";

/** The keys that some edge into a node maps. Except at the entry, the node's input holds no others. */
export const mappedKeysOf = query(
  (unit: Unit, node: string): ReadonlySet<string> =>
    new Set(
      unit
        .incoming(node)
        .flatMap(mappingsOf)
        .map(({ key }) => key.text),
    ),
);
