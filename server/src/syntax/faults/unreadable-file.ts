import { type Edit, remove, replace } from "../../text/edits";
import { lineEndAt } from "../../text/lines";
import { safeFix, suggestion } from "../../text/remedy";
import { type Anchor, type Site, siteIn } from "../../text/site";
import { byteLength } from "../../text/utf8";
import type { SyntaxFault } from "../ast";
import { MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES } from "../limits";

// Faults that leave nothing of a file worth analysing. Each is the file's only fault.

const figure = (number: number) => number.toLocaleString("en");

/** Why the text is not to be parsed at all, if it is not. */
export function refusalOf(file: Anchor): SyntaxFault | undefined {
  const { text } = file;
  const fault = (message: string, start = 0) => ({ code: "E001", message, at: siteIn(file, start, start + 1) });
  // A UTF-16 unit takes one to three bytes.
  if (text.length > MAX_FILE_BYTES || (text.length * 3 > MAX_FILE_BYTES && byteLength(text) > MAX_FILE_BYTES)) {
    return fault(`The engine refuses a file of more than ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
  }
  if (!text.includes("\n") && /\r./.test(text)) {
    const fix = safeFix("End the lines with LF", [replace(siteIn(file, 0, text.length), text.replaceAll("\r", "\n"))]);
    return {
      ...fault("The lines of this file end in CR alone, so the engine reads them as one.", text.indexOf("\r")),
      remedies: [fix],
    };
  }
  if (text.length <= Math.min(MAX_LINES, MAX_LINE_LENGTH)) return undefined;
  for (let start = 0, lines = 1; start < text.length; lines++) {
    const end = lineEndAt(text, start);
    if (lines > MAX_LINES)
      return fault(`Botwright does not read a file of more than ${figure(MAX_LINES)} lines.`, start);
    if (end - start > MAX_LINE_LENGTH) {
      return fault(
        `Botwright does not read a file with a line of more than ${figure(MAX_LINE_LENGTH)} characters.`,
        start,
      );
    }
    start = end + 1;
  }
  return undefined;
}

/** The marker lines of one conflict, each with its line end. */
interface Conflict {
  readonly ours: Site;
  base?: Site;
  theirs?: Site;
  end?: Site;
}

function conflictsIn(file: Anchor, isInString: (offset: number) => boolean): Conflict[] {
  const conflicts: Conflict[] = [];
  for (const { 0: line, index } of file.text.matchAll(/(?<=^\ufeff?|\n)([<|=>])\1{6}(?: [^\n]*|\r?)(?:\n|$)/g)) {
    const site = siteIn(file, index, index + line.length);
    const open = conflicts.at(-1);
    if (line[0] === "<") {
      if (!isInString(index)) conflicts.push({ ours: site });
    } else if (open && !open.end) open[line[0] === "|" ? "base" : line[0] === "=" ? "theirs" : "end"] ??= site;
  }
  return conflicts;
}

/** Both sides of a conflict together are no program, and whatever was said about it would be noise. */
export function mergeConflict(file: Anchor, isInString: (offset: number) => boolean): SyntaxFault | undefined {
  const conflicts = conflictsIn(file, isInString);
  const [first] = conflicts;
  if (!first) return undefined;
  const between = (from: Site, to: Site) => remove(siteIn(file, from.start, to.end));
  const keepOurs: Edit[] = [];
  const keepTheirs: Edit[] = [];
  for (const { ours, base, theirs, end } of conflicts) {
    if (!theirs || !end) continue;
    keepOurs.push(remove(ours), between(base ?? theirs, end));
    keepTheirs.push(between(ours, theirs), remove(end));
  }
  const keep = (side: string, other: string, edits: Edit[]) =>
    suggestion(`Keep the ${side} side of each conflict`, `The lines of the ${other} side are deleted.`, edits);
  return {
    code: "E001",
    message: `This file has ${conflicts.length > 1 ? `${conflicts.length} unresolved merge conflicts` : "an unresolved merge conflict"}. Nothing else in it is checked until then.`,
    at: siteIn(file, first.ours.start, first.ours.start + 7),
    remedies:
      keepOurs.length === conflicts.length * 2
        ? [keep("current", "incoming", keepOurs), keep("incoming", "current", keepTheirs)]
        : [],
  };
}
