import type { NodeKind } from "../syntax/ast";
import { textAt } from "../syntax/properties";
import { alikeRecords } from "../text/alike";
import { memo } from "../text/memo";
import type { BotNode } from "./graph";
import type { Unit } from "./unit";

/**
 * All that decides how values go in and out of a node. The one that a unit gives outlasts an edit to the rest of the
 * node, such as its body, and so does whatever was worked out from it.
 */
export interface Signature {
  readonly name: string;
  /** The name as its declaration has it, which is the same for every use of a group. */
  readonly ownName: string;
  readonly kind: NodeKind;
  /** The names of its schemas. */
  readonly input: string | undefined;
  readonly output: string | undefined;
  readonly interaction: string | undefined;
  /** The whole of a compute or a router, any line of which may move values. */
  readonly relay: BotNode | undefined;
}

export const writtenSignatureOf = memo((node: BotNode): Signature => ({
  name: node.name,
  ownName: node.declaration.name.text,
  kind: node.kind,
  input: textAt(node, "input"),
  output: textAt(node, "output"),
  interaction: textAt(node, "interaction"),
  relay: node.kind === "compute" || node.kind === "router" ? node : undefined,
}));

/** The lasting one, unless the node is not in the unit, as when another has taken its name. */
export function signatureOf(unit: Unit, node: BotNode): Signature {
  const written = writtenSignatureOf(node);
  const lasting = unit.signature(node.name);
  return lasting && alikeRecords(lasting, written) ? lasting : written;
}

/** The whole node, of a signature that the unit gave. What reads it does not outlast an edit to that node. */
export const nodeOf = (unit: Unit, { name }: Signature): BotNode => unit.nodes.get(name) as BotNode;
