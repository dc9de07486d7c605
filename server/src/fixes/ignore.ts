import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import { isUnreadable } from "../model/sources";
import { familyOf } from "../rules/catalogue";
import { frontMatterAmong } from "../syntax/head";
import { itemsAround } from "../syntax/items";
import type { SourceFile } from "../syntax/source-file";
import { marginStartAt } from "../syntax/white-space";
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

/** The starts of the lines that a comment could stand above to cover an offset, nearest first. */
function linesAbove(file: SourceFile, offset: number): number[] {
  const starts = itemsAround(file, offset).map(({ start }) => start);
  const firstOnLine = starts.filter((start) => file.text.slice(marginStartAt(file.text, start), start).trim() === "");
  return firstOnLine.map((start) => marginStartAt(file.text, start)).reverse();
}

/** The top of the file, but below the comments that count only where they are: front matter and `strict-escape`. */
function topOf(file: SourceFile): number {
  const [first] = file.declarations;
  const firstCode = first ? file.locate(first.site).start : file.text.length;
  const head = file.comments.filter(({ site }) => file.locate(site).start < firstCode);
  const closing = frontMatterAmong(head).at(-1);
  const ends = [closing?.site, file.directive].flatMap((site) => (site ? file.locate(site).end : []));
  return ends.length === 0 ? Number(file.text.startsWith("\uFEFF")) : file.text.indexOf("\n", Math.max(...ends)) + 1;
}

/** Quick fixes that silence a finding here, or in its file. Each is offered only if it leaves the program as it is. */
export function ignoreActions(snapshot: Snapshot, { code, location, unit, about }: Diagnostic): IgnoreAction[] {
  const [use] = about;
  const isBot = unit?.file(location.path) !== undefined;
  const place = isBot ? location : use && "name" in use ? unit?.locate(use.declaration.site) : undefined;
  const file = place && unit?.file(place.path);
  // The engine would refuse the file whatever we show.
  if (!place || !file || /^E\d/.test(code) || familyOf(code) === "suppression") return [];

  const action = (title: string, verb: string, lineStarts: readonly number[]): IgnoreAction[] => {
    for (const lineStart of lineStarts) {
      const edits = new Map([[file.path, [commentAt(file, lineStart, `## botwright: ${verb} ${code}`)]]]);
      const after = snapshot.fork(edits).source(file.path);
      if (!isUnreadable(after) && onlyAddsComment(file, after)) return [{ title, edits }];
    }
    return [];
  };
  return [
    ...action(`Ignore ${code} here`, "ignore", linesAbove(file, place.start)),
    ...action(`Ignore ${code} in this file`, "ignore-file", [topOf(file)]),
  ];
}

/** A comment that fell into a block string or a prompt would be text, and one that ended either would leave faults. */
const onlyAddsComment = (before: SourceFile, after: SourceFile) =>
  after.comments.length === before.comments.length + 1 &&
  after.faults.length === before.faults.length &&
  after.profile.escapes === before.profile.escapes;
