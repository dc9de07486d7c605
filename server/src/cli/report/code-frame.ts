import type { Snapshot } from "../../analysis/snapshot";
import { visibleLine } from "../../text/escape";
import type { Location } from "../../text/site";
import { shownPath } from "../inputs";
import type { Colour, Paint } from "../terminal";
import { placeOf } from "./report";

/** Characters of a long line that are shown before the marked text, and in all. */
const LEAD = 60;
const WIDTH = 140;

const printable = (text: string) => visibleLine(text.replace(/^\uFEFF/, "").toWellFormed()).replaceAll("\t", "    ");

function columnsOf(text: string): number {
  // The patterns below take V8 milliseconds to compile.
  if (/^[ -~]*$/.test(text)) return text.length;
  const wide = /[\p{Emoji_Presentation}\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;
  return [...text.replace(/[\p{Mn}\p{Cf}]/gu, "").replace(wide, "..")].length;
}

export function pathAndPlace(snapshot: Snapshot, { path, start }: Location): string {
  const { line, column } = placeOf(snapshot, path, start);
  return `${visibleLine(shownPath(path))}:${line}:${column}`;
}

/** The place, its first line, and carets under the marked text. `margin` lines later notes up with it. */
export function codeFrame(snapshot: Snapshot, location: Location, paint: Paint, colour: Colour) {
  const lines = snapshot.lines(location.path);
  const { line } = lines.positionAt(location.start);
  const [lineStart, lineEnd] = [lines.lineStart(line), lines.lineEnd(line)];
  const from = lineEnd - lineStart > WIDTH ? Math.max(lineStart, location.start - LEAD) : lineStart;
  const to = Math.min(lineEnd, from + WIDTH);
  const markEnd = Math.max(location.start, Math.min(location.end, to));
  const before = (from > lineStart ? "…" : "") + printable(lines.text.slice(from, location.start));
  const marked = printable(lines.text.slice(location.start, markEnd));
  const after = printable(lines.text.slice(markEnd, to)) + (to < lineEnd ? "…" : "");

  const margin = " ".repeat(String(line + 1).length);
  const carets = " ".repeat(columnsOf(before)) + paint(colour, "^".repeat(Math.max(1, columnsOf(marked))));
  const frame = [
    `${margin}${paint("blue", "-->")} ${pathAndPlace(snapshot, location)}`,
    `${paint("blue", `${line + 1} |`)} ${before}${marked}${after}`,
    `${margin} ${paint("blue", "|")} ${carets}`,
  ];
  return { frame: `${frame.join("\n")}\n`, margin };
}
