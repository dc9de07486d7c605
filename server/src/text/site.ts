import { lineStartAt } from "./lines";
import type { Span } from "./span";

/**
 * A stretch of a file that is read and cached as a whole: a declaration, or one member of a workflow.
 * It keeps its identity while its text stays the same, wherever edits move it.
 */
export interface Anchor {
  readonly path: string;
  /** The source text, from the start of its first line. */
  readonly text: string;
}

/** A range relative to an anchor, and so still true after an edit elsewhere. It may reach past the anchor's text. */
export interface Site extends Span {
  readonly anchor: Anchor;
}

/** A site resolved against one version of its file. */
export interface Location extends Span {
  readonly path: string;
}

export const siteIn = (anchor: Anchor, start: number, end: number): Site => ({ anchor, start, end });

export const startOf = (site: Site): Site => siteIn(site.anchor, site.start, site.start);

export const endOf = (site: Site): Site => siteIn(site.anchor, site.end, site.end);

/** From the start of one site to the end of another of the same anchor. */
export const spanning = (first: Site, last: Site): Site => siteIn(first.anchor, first.start, last.end);

export const sourceOf = (site: Site): string => site.anchor.text.slice(site.start, site.end);

export const sameSite = (a: Site, b: Site): boolean => a.anchor === b.anchor && a.start === b.start && a.end === b.end;

/** The start of the line on which the site starts. */
export function lineStartOf(site: Site): Site {
  const start = lineStartAt(site.anchor.text, site.start);
  return siteIn(site.anchor, start, start);
}

/** The leading spaces of the line on which the site starts. */
export function indentationAt(site: Site): string {
  return /^ */.exec(site.anchor.text.slice(lineStartOf(site).start, site.start))?.[0] ?? "";
}
