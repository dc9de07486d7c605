import { query } from "../incremental/query";
import type { Edge, GroupDeclaration, NodeDeclaration, NodeKind, Property, UseDeclaration } from "../syntax/ast";
import { textAt } from "../syntax/properties";

/** One `use` of a group. */
export interface GroupInstance {
  readonly prefix: string;
  readonly use: UseDeclaration;
  readonly group: GroupDeclaration;
  readonly parameters: ReadonlyMap<string, string>;
}

/** A node of the compiled program. It stays the same object while its text does, so it is a good key for a query. */
export interface BotNode {
  /** `PREFIX.NAME` for a member of a group. */
  readonly name: string;
  readonly kind: NodeKind;
  /** With a group's `{{params.x}}` filled in. Sites still point into the group. */
  readonly properties: readonly Property[];
  /** As written. */
  readonly declaration: NodeDeclaration;
  readonly instance?: GroupInstance;
}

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

export const writtenSignatureOf = query((node: BotNode): Signature => ({
  name: node.name,
  ownName: node.declaration.name.text,
  kind: node.kind,
  input: textAt(node, "input"),
  output: textAt(node, "output"),
  interaction: textAt(node, "interaction"),
  relay: node.kind === "compute" || node.kind === "router" ? node : undefined,
}));

/** A node or its signature. */
export type Named = Pick<BotNode, "name">;

/** An edge of the compiled program, with the same lasting identity as a node. */
export interface BotEdge {
  /** Full node names. Either may be `done`, `fail`, or a name that nothing declares. */
  readonly from: string;
  readonly to: string;
  /** With a group's `{{params.x}}` filled in. */
  readonly syntax: Edge;
  readonly instance?: GroupInstance;
}

export const isEndNode = (name: string): name is "done" | "fail" => name === "done" || name === "fail";

/** Has `as NAME(…)` or `as foreach …`. */
export const isIteration = ({ syntax }: BotEdge): boolean => syntax.loop !== undefined || syntax.foreach !== undefined;

/** Has no `when`, `else` or `as`. */
export const isBare = (edge: BotEdge): boolean => !edge.syntax.when && !edge.syntax.else && !isIteration(edge);

/** The entries of an edge's `with`. */
export const mappingsOf = ({ syntax }: BotEdge): readonly Property[] => syntax.with?.map.entries ?? [];

/** Everything that one or more steps lead to. A start is in the result only if a cycle leads back to it. */
export function reachableFrom<Item>(starts: Iterable<Item>, next: (item: Item) => Iterable<Item>): Set<Item> {
  const found = new Set<Item>();
  for (const start of starts) for (const item of next(start)) found.add(item);
  for (const item of found) for (const further of next(item)) found.add(further);
  return found;
}

/** The engine tries conditions first, then loops, then `else`, then bare edges. */
export const rankInScan = (edge: BotEdge): number =>
  edge.syntax.when ? 0 : isIteration(edge) ? 1 : edge.syntax.else ? 2 : 3;
