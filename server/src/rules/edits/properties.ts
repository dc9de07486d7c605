import type { Declaration, Edge, Property } from "../../syntax/ast";
import { propertyOf } from "../../syntax/properties";
import { type Edit, insertAfter, replace } from "../../text/edits";
import { indentationAt, siteIn, sourceOf } from "../../text/site";
import { insertLinesAfter } from "./lines";

/** A declaration or a block, as written: for a node, its `declaration`. */
export type LineOwner = Extract<Declaration, { properties: unknown }> | Property;

/** The blank lines below a block string are part of its value, and an empty block needs the one below it. */
function takesLineBelow(line: Property): boolean {
  const last = line.body.at(-1);
  if (last) return takesLineBelow(last);
  return !line.broken && line.value !== undefined && !(line.value.kind === "string" && line.value.form === "block");
}

/**
 * Adds lines such as `output: result` to a declaration or a block, or a field to a schema. They go as far down as they
 * can without changing the value of another line. Indent the later lines of `text` from column 1.
 */
export function addProperty(owner: LineOwner, text: string): Edit {
  const [header, lines] =
    owner.kind === "property" ? [owner.key.site, owner.body] : [owner.keyword.site, owner.properties];
  const first = lines[0] ?? (owner.kind === "workflow" ? owner.edges[0] : undefined);
  const indentation = first ? indentationAt(first.site) : `${indentationAt(header)}  `;
  return insertLinesAfter(lines.findLast(takesLineBelow)?.site ?? header, text, indentation);
}

export const addField = (schema: LineOwner, name: string, type: string): Edit =>
  addProperty(schema, `${name}: ${type}`);

/** Replaces the value of a property, or adds the property. `value` is source text. */
export function setProperty(owner: LineOwner, key: string, value: string): Edit {
  const line = propertyOf(owner, key);
  if (!line) return addProperty(owner, `${key}: ${value}`);
  return line.value ? replace(line.value.site, value) : replace(line.site, `${key}: ${value}`);
}

/** Adds `key: value` to an edge's `with`, or gives the edge one. `value` is source text. */
export function addMapping(edge: Edge, key: string, value: string): Edit {
  const entry = `${key}: ${value}`;
  const map = edge.with?.map;
  const last = map?.entries.at(-1);
  if (!map) return insertAfter(edge.site, ` with { ${entry} }`);
  if (!last) return replace(map.site, `{ ${entry} }`);
  const closesOnLaterLine = sourceOf(siteIn(map.site.anchor, last.site.end, map.site.end)).includes("\n");
  if (!closesOnLaterLine) return insertAfter(last.site, `, ${entry}`);
  const above = map.entries.findLast(takesLineBelow)?.site ?? siteIn(map.site.anchor, map.site.start, map.site.start);
  return insertLinesAfter(above, entry, indentationAt(last.site));
}
