import type { Declaration, Property } from "../../../../syntax/ast";
import type { HeadlessLines } from "../../../../syntax/declarations/headless-lines";
import { kindSpec, type PropertySpec, propertySpec } from "../../../../syntax/language";
import { MAY_BE_NEWER } from "../../../../syntax/newer";
import { replace } from "../../../../text/edits";
import { refuse, safeFix } from "../../../../text/remedy";
import { listOf, nearest } from "../../../../text/words";
import { unknownName } from "../../../unknown-name";
import type { EngineFinding } from "../../check";
import { removal } from "../lines";

/** Names that authors bring from other workflow languages, with ours in order of likelihood. */
const BORROWED_NAMES = new Map([
  ["run", ["command"]],
  ["cmd", ["command"]],
  ["shell", ["language"]],
  ["prompt", ["user", "instructions"]],
  ["start", ["entry"]],
]);

const currentProperties = (kind: string) =>
  kindSpec(kind)?.properties?.filter(({ status }) => status !== "removed") ?? [];

/** The blocks of this kind that have such a property: a line that has lost its indentation belongs there. */
const blocksWith = (kind: string, name: string) =>
  currentProperties(kind).flatMap((spec) => (spec.block && propertySpec(spec.block, name) ? `${spec.name}:` : []));

export function unknownProperty(line: Property, kind: string): EngineFinding {
  const { text: name, site: at } = line.key;
  const known = currentProperties(kind).map((spec) => spec.name);
  const blocks = blocksWith(kind, name);
  const meant = BORROWED_NAMES.get(name)?.find((ours) => known.includes(ours)) ?? nearest(name, known);
  const message = `${kind.replace(".", " ")} has no property ${name}.`;
  // Nothing offers to delete a line that a newer engine may need.
  if (!meant && blocks.length === 0) return unknownName({ at, name, known, message: message + MAY_BE_NEWER });
  return unknownName({
    at,
    name,
    known,
    meant,
    message,
    ...(blocks.length > 0 && { note: `It is a property of ${listOf(blocks, "or")}, and goes indented below that.` }),
    remedies: () => [removal(line)],
  });
}

export function renamedProperty(line: Property, spec: PropertySpec, siblings: readonly Property[]): EngineFinding {
  const { name, replacedBy = "" } = spec;
  return {
    at: line.key.site,
    message: `${name} is now called ${replacedBy}, and the engine refuses the old name.`,
    remedies: () =>
      siblings.some(({ key }) => key.text === replacedBy)
        ? [refuse("already-set", `${replacedBy} is set as well, and only one of the two can stay.`), removal(line)]
        : [safeFix(`Rename to ${replacedBy}`, [replace(line.key.site, replacedBy)])],
  };
}

export function headlessLines(declaration: Declaration, { first, refused = first }: HeadlessLines): EngineFinding {
  const owner = "name" in declaration ? `${declaration.kind} ${declaration.name.text}` : `${declaration.kind}:`;
  return {
    at: first.key.site,
    message: `A header seems to be missing above this line, so it is read as part of ${owner}, where ${refused.key.text} does not belong.`,
    related: [{ at: declaration.keyword.site, label: "the last header" }],
  };
}
