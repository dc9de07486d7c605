import type { Snapshot } from "../../analysis/snapshot";
import type { BotNode, GroupInstance } from "../../model/graph";
import { fullName } from "../../model/groups";
import type { Unit } from "../../model/unit";
import { plainNode } from "../../model/unit-contents";
import { type GroupDeclaration, isNode } from "../../syntax/ast";
import type { Spec } from "../../syntax/block";
import { lineSpec } from "../../syntax/language";
import type { SourceFile } from "../../syntax/source-file";
import { marginStartAt } from "../../syntax/faults/white-space";
import { lineEndAt } from "../../text/lines";
import type { CodeLine } from "./code-lines";
import { type Cursor, cursorAt } from "./cursor";

/** An offset in a bot, with what the lines above it make of it. */
export interface Place extends Cursor {
  readonly snapshot: Snapshot;
  readonly unit: Unit;
  readonly file: SourceFile;
  readonly offset: number;
  /** The text of its line on either side. */
  readonly textBefore: string;
  readonly textAfter: string;
  /** The kind of the innermost block, as in `properties.json`. Absent at the top level and under a list or a map. */
  readonly block?: string;
  /** What describes the line that opens that block, list or map. */
  readonly opener: Spec;
  readonly group?: GroupDeclaration;
  /** The group's first use, whose edges and outer names stand for them all. */
  readonly instance?: GroupInstance;
  readonly node?: BotNode;
}

export const keyOf = (line: Pick<CodeLine, "tokens"> | undefined): string => line?.tokens[0]?.text ?? "";

/** The node that a name means here: in a group, a member comes first. */
export function nodeNamed(
  { unit, group, instance }: Pick<Place, "unit" | "group" | "instance">,
  name: string | undefined,
): BotNode | undefined {
  const member = group?.nodes.find((node) => node.name.text === name);
  return member && !instance ? plainNode(member) : unit.nodes.get(fullName(name ?? "", instance));
}

export function placeAt(snapshot: Snapshot, path: string, offset: number): Place | undefined {
  const unit = snapshot.unitOf(path);
  const file = unit?.file(path);
  if (!unit || !file) return undefined;
  const cursor = cursorAt(file, offset);
  const inGroup = keyOf(cursor.parents[0]) === "group";
  const group = inGroup ? unit.groups.get(cursor.parents[0]?.tokens[1]?.text ?? "") : undefined;
  const instance = group && unit.instances.find((use) => use.group === group);

  const [header, ...openers] = cursor.parents.slice(inGroup && cursor.parents.length > 1 ? 1 : 0);
  let block = header && keyOf(header);
  let opener: Spec;
  for (const line of openers) {
    opener = block === undefined ? undefined : lineSpec(block, keyOf(line));
    block = opener?.block;
  }

  const declaration = (group?.nodes ?? file.declarations.filter(isNode)).find(
    ({ kind, name }) => kind === keyOf(header) && name.text === header?.tokens[1]?.text,
  );
  const node =
    declaration && (group ? nodeNamed({ unit, group, instance }, declaration.name.text) : plainNode(declaration));
  const textBefore = file.text.slice(marginStartAt(file.text, offset), offset);
  const textAfter = file.text.slice(offset, lineEndAt(file.text, offset));
  return { ...cursor, snapshot, unit, file, offset, textBefore, textAfter, block, opener, group, instance, node };
}
