import { type Edit, insertAfter, remove } from "../../text/edits";
import { indentationAt, lineStartOf, type Site, siteIn } from "../../text/site";

/** The end of the line on which a site ends: after any comment, before the line break. */
function lineEndOf({ anchor, end }: Site): Site {
  const lineFeed = anchor.text.indexOf("\n", end);
  const stop = lineFeed < 0 ? anchor.text.length : lineFeed - Number(anchor.text[lineFeed - 1] === "\r");
  return siteIn(anchor, Math.max(stop, end), Math.max(stop, end));
}

const indented = (text: string, indentation: string) => text.replace(/^(?=.)/gm, indentation);

/** New lines below a site, by default as deep as its first line. Not for a site that ends in a block string. */
export const insertLinesAfter = (site: Site, text: string, indentation = indentationAt(site)): Edit =>
  insertAfter(lineEndOf(site), `\n${indented(text, indentation)}`);

/** Removes a site with the lines that it stands on. If it shares them with other code, only the site goes. */
export function removeLines(site: Site): Edit {
  const { anchor } = site;
  const [{ start }, { end }] = [lineStartOf(site), lineEndOf(site)];
  const [before, after] = [anchor.text.slice(start, site.start), anchor.text.slice(site.end, end)];
  if (before.trim() !== "" || !/^\s*(#|$)/.test(after)) {
    return remove(siteIn(anchor, site.start, site.end + (/^\s*,? */.exec(after)?.[0].length ?? 0)));
  }
  const lineBreak = /^\r?\n/.exec(anchor.text.slice(end, end + 2))?.[0] ?? "";
  return remove(siteIn(anchor, start, end + lineBreak.length));
}
