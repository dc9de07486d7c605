import { alikeRecords } from "../text/alike";
import { type BotNode, type Signature, writtenSignatureOf } from "./graph";
import type { Unit } from "./unit";

/** The lasting one, unless the node is not in the unit, as when another has taken its name. */
export function signatureOf(unit: Unit, node: BotNode): Signature {
  const written = writtenSignatureOf(node);
  const lasting = unit.signature(node.name);
  return lasting && alikeRecords(lasting, written) ? lasting : written;
}

/** The whole node, of a signature that the unit gave. What reads it does not outlast an edit to that node. */
export const nodeOf = (unit: Unit, { name }: Signature): BotNode => unit.nodes.get(name) as BotNode;
