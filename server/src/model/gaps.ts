import { query } from "../incremental/query";
import type { KeyedBlock, SettingDeclaration } from "../syntax/ast";
import { propertyOf } from "../syntax/properties";
import type { BotNode, Signature } from "./graph";
import { nodesWhere } from "./lists";
import { schemaOf } from "./types";
import type { Unit } from "./unit";

// What a syntax error or a missing file may hide. Nothing is reported as absent where it could lie in such a gap.

/** No node can lie in unread text, in a broken group, or in a group that a `use` misnames. */
export const knowsAllNodes = query(
  (unit: Unit): boolean =>
    unit.complete && unit.all("use").every((use) => !use.broken && unit.groups.get(use.group.text)?.broken === false),
);

/** Every edge was read, with all its clauses. */
export const knowsAllEdges = query(
  (unit: Unit): boolean =>
    knowsAllNodes(unit) && unit.settings?.broken === false && !unit.edges.some(({ syntax }) => syntax.broken),
);

const brokenNodes = nodesWhere(({ declaration }) => declaration.broken);

/** No `publish:` can lie in a broken line. */
export const knowsAllArtifacts = query((unit: Unit): boolean => knowsAllNodes(unit) && brokenNodes(unit).length === 0);

const brokenBlocks = query(
  (unit: Unit) =>
    new Set([
      ...unit.declarations.filter(({ broken }) => broken).map(({ kind }) => kind),
      ...(unit.settings?.properties.filter(({ broken }) => broken).map(({ key }) => key.text) ?? []),
    ]),
);

export const knowsAllEntries = (unit: Unit, block: KeyedBlock["kind"]): boolean =>
  unit.complete && !brokenBlocks(unit).has(block);

/** A node's schema, if every field of it was read. */
export function wholeSchemaOf(
  unit: Unit,
  node: BotNode | Signature | undefined,
  side: "input" | "output",
): SettingDeclaration | undefined {
  const schema = schemaOf(unit, node, side);
  return schema?.broken ? undefined : schema;
}

/** The node surely has no such line. */
export const hasNoLine = (node: BotNode, key: string): boolean => !node.declaration.broken && !propertyOf(node, key);
