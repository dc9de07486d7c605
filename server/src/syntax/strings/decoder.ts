import { isEscaped } from "../../text/escape";
import { lineEndAt } from "../../text/lines";
import { MappedText, MappedTextBuilder } from "../../text/mapped-text";
import { type Site, siteIn, sourceOf } from "../../text/site";
import type { Profile, StringForm, StringLiteral } from "../ast";
import { measureIndentation } from "../faults/white-space";

/** What the character after a backslash stands for, where escapes are decoded. */
export const ESCAPES: ReadonlyMap<string, string> = new Map([
  ['"', '"'],
  ["\\", "\\"],
  ["n", "\n"],
  ["t", "\t"],
  ["r", "\r"],
  ["0", "\0"],
]);

/**
 * Decodes the string at a site. A quoted or raw one comes with its quotes, and a block from its `|` to the end of the
 * last line that it takes. A prompt comes with the indentation of its first line.
 */
export function decodeString(form: StringForm, site: Site, profile: Profile): StringLiteral {
  const { escapes } = profile;
  if (form === "block" || form === "prompt") {
    const dropsBlankLines = form === "prompt" && profile.version === 1;
    const text = form === "block" ? decodeBlock(site) : decodePrompt(site, dropsBlankLines);
    return { kind: "string", form, escapes, indent: text.indent, dropsBlankLines, value: text.value, site: text.site };
  }
  const value = decodeInline(contentOf(form, site), form === "quoted" && escapes);
  return { kind: "string", form, escapes, indent: 0, value, site };
}

/** Whether a quoted or raw string has its closing quote. */
export function isClosed(source: string): boolean {
  if (source.length < 2 || source.at(-1) !== source[0]) return false;
  return source[0] !== '"' || !isEscaped(source, source.length - 1);
}

function contentOf(form: StringForm, site: Site): Site {
  const source = sourceOf(site);
  if (form === "file") return siteIn(site.anchor, site.start + Number(source.startsWith("\ufeff")), site.end);
  return siteIn(site.anchor, site.start + 1, site.end - Number(isClosed(source)));
}

function decodeInline(content: Site, escapes: boolean): MappedText {
  const source = MappedText.of(content);
  if (!source.text.includes("\r\n") && !(escapes && source.text.includes("\\"))) return source;
  const value = new MappedTextBuilder(source);
  let done = 0;
  for (const { 0: found, index } of source.text.matchAll(escapes ? /\r\n|\\[^\r]/g : /\r\n/g)) {
    const meaning = found === "\r\n" ? "\n" : ESCAPES.get(found.charAt(1));
    if (meaning === undefined) continue;
    value.copy(done, index).replace(index, index + 2, meaning);
    done = index + 2;
  }
  return value.copy(done, source.text.length).build();
}

/** A line of a block or prompt: its text without the indentation, and then its line ending up to `next`. */
interface Line {
  readonly start: number;
  readonly end: number;
  readonly next: number;
}

const isBlank = (line: Line) => line.start === line.end;

function endOfSpaces(text: string, start: number): number {
  while (text[start] === " ") start++;
  return start;
}

/** The lines from the first that is not blank to the one that holds `to`. */
function indentedLines(text: string, from: number, to: number): { lines: Line[]; indent: number } {
  const lines: Line[] = [];
  let indent = 0;
  let margin = "";
  for (let start = from; start <= to && start < text.length;) {
    const feed = lineEndAt(text, start);
    const end = feed < text.length && feed > start && text[feed - 1] === "\r" ? feed - 1 : feed;
    const next = Math.min(feed + 1, text.length);
    // Most lines have the margin of the first, and end in something other than a space.
    if (margin !== "" && text[end - 1] !== " " && text.startsWith(margin, start)) {
      lines.push({ start: start + indent, end, next });
    } else if (endOfSpaces(text, start) < end) {
      if (lines.length === 0) {
        indent = endOfSpaces(text, start) - start || measureIndentation(text, start).width;
        margin = " ".repeat(indent);
      }
      lines.push({ start: measureIndentation(text, start, indent).end, end, next });
    } else if (lines.length > 0) lines.push({ start: end, end, next });
    start = next;
  }
  return { lines, indent };
}

function join(site: Site, lines: readonly Line[], endsLastLine: boolean): MappedText {
  const { anchor } = site;
  const value = new MappedTextBuilder(MappedText.of(siteIn(anchor, 0, anchor.text.length)));
  const last = lines.at(-1);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as Line;
    const end = line === last && !endsLastLine ? line.end : line.next;
    if (end - line.end === 2) value.copy(line.start, line.end).replace(line.end, end, "\n");
    else value.copy(line.start, end);
  }
  return value.build(siteIn(anchor, lines[0]?.start ?? site.end, (endsLastLine ? last?.next : last?.end) ?? site.end));
}

function decodeBlock({ anchor, start, end }: Site) {
  const { lines, indent } = indentedLines(anchor.text, lineEndAt(anchor.text, start) + 1, end);
  const site = siteIn(anchor, start, lines.findLast((line) => !isBlank(line))?.end ?? start + 1);
  return { indent, site, value: join(site, lines, true) };
}

function decodePrompt(site: Site, dropsBlankLines: boolean) {
  const { lines, indent } = indentedLines(site.anchor.text, site.start, site.end > site.start ? site.end : -1);
  const kept = dropsBlankLines
    ? lines.filter((line) => !isBlank(line))
    : lines.slice(0, lines.findLastIndex((line) => !isBlank(line)) + 1);
  const value = join(site, kept, false);
  return { indent, site: value.origin, value };
}
