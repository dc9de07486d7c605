import { flatMapped } from "../text/collections";
import { factAbout } from "./facts";
import { mappingsOf } from "./graph";

/** The keys that some edge into a node maps. Except at the entry, the node's input holds no others. */
export const mappedKeysOf = factAbout(
  (unit, node: string): ReadonlySet<string> =>
    new Set(flatMapped(unit.incoming(node), mappingsOf).map(({ key }) => key.text)),
);
