import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { lineStartOf, type Site, siteIn, sourceOf } from "../../text/site";
import type { SyntaxFault } from "../ast";
import { MAX_LEVELS } from "../limits";

/** What stands before a site on its line. */
export const marginOf = (site: Site): Site => siteIn(site.anchor, lineStartOf(site).start, site.start);

/** Checks each line of a block in turn against the first. A run of lines that are off alike is one fault. */
export function alignment(level: number): (line: Site) => SyntaxFault | undefined {
  let expected: number | undefined;
  let previous: number | undefined;
  return (line) => {
    const margin = marginOf(line);
    // Tabs and their like have a fault of their own.
    if (/[^ ]/.test(sourceOf(margin))) return undefined;
    const width = margin.end - margin.start;
    const isKnown =
      width === (expected ??= width) || width === previous || (level >= MAX_LEVELS && previous !== expected);
    previous = width;
    if (isKnown) return undefined;
    if (level >= MAX_LEVELS && width > expected) {
      return { code: "E003", message: `Blocks may be nested at most ${MAX_LEVELS} deep.`, at: margin };
    }
    const fix = suggestion("Line it up", "The line joins the block above it.", [replace(margin, " ".repeat(expected))]);
    const remedies = sourceOf(line).includes("\n") ? [] : [fix];
    if (width > 0) {
      const message = `This line is indented by ${width}, which matches no open block; the one above uses ${expected}.`;
      return { code: "E003", message, at: margin, remedies };
    }
    const at = siteIn(line.anchor, line.start, line.start + Math.max(1, sourceOf(line).search(/[\s:]|$/)));
    return {
      code: "E001",
      message: "This line starts no declaration, and is not indented into the one above.",
      at,
      remedies,
    };
  };
}
