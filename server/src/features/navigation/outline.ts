import type { Definition } from "../../embedded/summary/interpreter/program";
import { query } from "../../incremental/query";
import type { Declaration } from "../../syntax/ast";
import { extentOf, type Item, membersOf } from "../../syntax/items";
import { textOf } from "../../syntax/properties";
import type { SourceFile } from "../../syntax/source-file";
import { type Site, sourceOf, spanning } from "../../text/site";
import { contains, type Span } from "../../text/span";
import { excerpt } from "../../text/words";

export interface OutlineEntry extends Span {
  readonly name: string;
  readonly kind: Declaration["kind"] | "edge" | "field" | "entry" | Definition["kind"];
  /** The keyword, the type or the condition. */
  readonly detail?: string;
  readonly nameSpan: Span;
  readonly children: readonly OutlineEntry[];
}

const KEYED_BLOCKS = ["vars", "presets", "attachments", "secrets", "resources"] as const;

function entriesFor(file: SourceFile, item: Item, holder?: string): OutlineEntry[] {
  const entry = (name: string, kind: OutlineEntry["kind"], at: Site, detail?: string): OutlineEntry[] => {
    const [extent, nameSpan] = [extentOf(file, item), file.locate(at)];
    const children = kind === "edge" ? [] : membersOf(item).flatMap((member) => entriesFor(file, member, kind));
    const end = Math.max(extent.end, nameSpan.end);
    return name.trim() === "" ? [] : [{ name, kind, detail, start: extent.start, end, nameSpan, children }];
  };
  if (item.kind === "edge") {
    const { from, to } = item;
    const clauses = [item.when?.site, item.else, (item.loop ?? item.foreach)?.site].flatMap((site) => site ?? []);
    return entry(
      `${from.text} -> ${to.text}`,
      "edge",
      spanning(from.site, to.site),
      excerpt(clauses.map(sourceOf).join(" ")),
    );
  }
  if (item.kind !== "property") {
    if (!("name" in item)) return entry(item.kind, item.kind, item.keyword.site);
    return entry(item.name.text, item.kind, item.name.site, item.kind === "use" ? `use ${item.group.text}` : item.kind);
  }
  const { key, value } = item;
  const type = value?.kind === "word" ? textOf(value) : undefined;
  if (holder === "schema") return entry(key.text, "field", key.site, type);
  // What follows a secret's name is its value, which an outline should not show.
  if (KEYED_BLOCKS.some((block) => block === holder))
    return entry(key.text, "entry", key.site, holder === "secrets" ? undefined : type);
  const isBlock = holder === "workflow" && KEYED_BLOCKS.some((block) => block === key.text);
  return isBlock ? entry(key.text, key.text === "attachments" ? "attachments" : "vars", key.site) : [];
}

/** Declarations, and in them what has a name of the author's: fields, vars, members and edges. */
export const outlineOf = query((file: SourceFile): readonly OutlineEntry[] =>
  file.declarations.flatMap((declaration) => entriesFor(file, declaration)),
);

/** Puts each function of a tool's program under the entry that holds it. They come each before those inside it. */
export function withDefinitions(entries: readonly OutlineEntry[], definitions: readonly Definition[]): OutlineEntry[] {
  const own = definitions.filter(
    (found, index) =>
      !entries.some((entry) => contains(entry, found)) &&
      !definitions.slice(0, index).some((outer) => contains(outer, found)),
  );
  return [...entries, ...own.map((found) => ({ ...found, children: [] }))].map((entry) => {
    const inside = definitions.filter((found) => contains(entry, found) && found.nameSpan !== entry.nameSpan);
    return inside.length === 0 ? entry : { ...entry, children: withDefinitions(entry.children, inside) };
  });
}
