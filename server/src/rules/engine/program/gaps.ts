import { NODES } from "../../../model/blocks";
import { fact } from "../../../model/facts";
import type { BotNode } from "../../../model/graph";
import type { Signature } from "../../../model/signature";
import { schemaOf } from "../../../model/types";
import type { Unit } from "../../../model/unit";
import type { KeyedBlock, SettingDeclaration } from "../../../syntax/ast";
import { propertyOf } from "../../../syntax/properties";

// What a syntax error or a missing file may hide. Nothing is reported as absent where it could lie in such a gap.

/** No node can lie in unread text, in a broken group, or in a group that a `use` misnames. */
export const knowsAllNodes = fact(
  (unit): boolean =>
    unit.complete && unit.all("use").every((use) => !use.broken && unit.groups.get(use.group.text)?.broken === false),
);

/** Every edge was read, with all its clauses. */
export const knowsAllEdges = fact(
  (unit): boolean =>
    knowsAllNodes(unit) && unit.settings?.broken === false && !unit.edges.some(({ syntax }) => syntax.broken),
);

const brokenNodes = NODES.where(({ declaration }) => declaration.broken);

/** No `publish:` can lie in a broken line. */
export const knowsAllArtifacts = fact((unit): boolean => knowsAllNodes(unit) && brokenNodes(unit).length === 0);

const brokenBlocks = fact(
  (unit) =>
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
