import { lastAtMost } from "../text/search";
import type { Site } from "../text/site";
import type { Span } from "../text/span";
import type { Declaration, Edge, Property } from "./ast";
import { linesOf } from "./properties";
import type { SourceFile } from "./source-file";

/** What a line of code can start: a declaration, an edge, a property or an entry. */
export type Item = Declaration | Edge | Property;

export function membersOf(item: Item): readonly Item[] {
  switch (item.kind) {
    case "property":
      return linesOf(item);
    case "edge":
    case "use":
      return item.with?.map.entries ?? [];
    case "group":
      return [...item.nodes, ...item.edges];
    case "workflow":
      return [...item.properties, ...item.edges];
    case "prompt":
      return [];
    default:
      return item.properties;
  }
}

/** With all its members: a workflow's own site is only its header. */
export function extentOf(file: SourceFile, item: Item): Span {
  const lastSites: Site[] =
    item.kind === "workflow" ? [item.properties, item.edges].flatMap((list) => list.at(-1)?.site ?? []) : [];
  const { start, end } = file.locate(item.site);
  return { start, end: Math.max(end, ...lastSites.map((site) => file.locate(site).end)) };
}

/** The items that hold an offset, outermost first. */
export function itemsAround(file: SourceFile, offset: number): (Span & { readonly item: Item })[] {
  const around = [];
  const index = lastAtMost(file.declarations, offset, ({ site }) => file.locate(site).start);
  for (let rivals: readonly Item[] = file.declarations.slice(index, index + 1); ;) {
    const holder = rivals
      .map((item) => ({ ...extentOf(file, item), item }))
      .find(({ start, end }) => start <= offset && offset <= end);
    if (!holder) return around;
    around.push(holder);
    rivals = membersOf(holder.item);
  }
}

/** A declaration and, if it is a group, its nodes. */
export const withGroupNodes = (declaration: Declaration): readonly Declaration[] =>
  declaration.kind === "group" ? [declaration, ...declaration.nodes] : [declaration];

/** The index of the last comment that starts before an offset, or -1. */
export const lastCommentBefore = (file: SourceFile, offset: number): number =>
  lastAtMost(file.comments, offset - 1, ({ site }) => file.locate(site).start);
