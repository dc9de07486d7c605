import type { Diagnostic } from "../analysis/diagnostic";
import { familyOf } from "../rules/catalogue";
import { frontMatterAmong } from "../syntax/declarations/head";
import { itemsAround, lastCommentBefore } from "../syntax/items";
import type { SourceFile } from "../syntax/source-file";
import { marginStartAt } from "../syntax/faults/white-space";
import type { FileEdits, TextEdit } from "../text/edits";
import { lineEndingAt } from "../text/line-index";

export interface IgnoreAction {
  readonly title: string;
  readonly edits: FileEdits;
}

function commentAt(file: SourceFile, lineStart: number, comment: string): TextEdit {
  const indentation = /^ */.exec(file.text.slice(lineStart))?.[0] ?? "";
  return { start: lineStart, end: lineStart, text: indentation + comment + lineEndingAt(file.text, lineStart) };
}

/** The nearest line of code that a comment can stand above to cover an offset. No string or prompt is open there. */
function lineAbove(file: SourceFile, offset: number): number | undefined {
  const opensLine = (start: number) => file.text.slice(marginStartAt(file.text, start), start).trim() === "";
  const item = itemsAround(file, offset).findLast(({ start }) => opensLine(start));
  return item && marginStartAt(file.text, item.start);
}

/** The top of the file, but below the comments that count only where they are: front matter and `strict-escape`. */
function topOf(file: SourceFile): number {
  const [first] = file.declarations;
  const firstCode = first ? file.locate(first.site).start : file.text.length;
  const head = file.comments.slice(0, lastCommentBefore(file, firstCode) + 1);
  const closing = frontMatterAmong(head).at(-1);
  const ends = [closing?.site, file.directive].flatMap((site) => (site ? file.locate(site).end : []));
  return ends.length === 0 ? Number(file.text.startsWith("\uFEFF")) : file.text.indexOf("\n", Math.max(...ends)) + 1;
}

/** Quick fixes that silence a finding here, or in its file. */
export function ignoreActions({ code, location, unit, about }: Diagnostic): IgnoreAction[] {
  const [use] = about;
  const isBot = unit?.file(location.path) !== undefined;
  const place = isBot ? location : use && "name" in use ? unit?.locate(use.declaration.site) : undefined;
  const file = place && unit?.file(place.path);
  // The engine would refuse the file whatever we show.
  if (!place || !file || /^E\d/.test(code) || familyOf(code) === "suppression") return [];

  const action = (title: string, verb: string, lineStart: number | undefined): IgnoreAction[] => {
    if (lineStart === undefined) return [];
    return [{ title, edits: new Map([[file.path, [commentAt(file, lineStart, `## botwright: ${verb} ${code}`)]]]) }];
  };
  return [
    ...action(`Ignore ${code} here`, "ignore", lineAbove(file, place.start)),
    ...action(`Ignore ${code} in this file`, "ignore-file", topOf(file)),
  ];
}
