import type { Passage } from "../../../../model/passages";
import { type Read, siteOfRead } from "../../../../model/reads";
import { fieldOf, type TypeName } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import type { Site } from "../../../../text/site";
import type { Finding } from "../../../finding";

/** One part of a read's path, or the whole read if that part is absent or empty. */
export const partOfRead = (read: Read, index: number): Site => siteOfRead(read, read.path[index] ? index : undefined);

export const aboutOf = ({ node, edge }: Passage): Finding["about"] => node ?? edge;

/** The type to declare a name with, from how it is read. */
export function likelyTypeOf(unit: Unit, read: Read): TypeName {
  const { edge, node, field, property, text } = read.passage;
  if (field === "cap" || field === "sized_by") return "int";
  const isWhole = read.start === 0 && read.end === text.text.length;
  const key = property?.key.text;
  const receiver = edge ? fieldOf(unit, unit.nodes.get(edge.to), "input", key) : fieldOf(unit, node, "output", key);
  const type = isWhole && (edge || field === "expr") ? receiver?.type : undefined;
  return type === undefined || type === "file" ? "string" : type;
}
