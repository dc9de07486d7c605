import { replace } from "../../text/edits";
import { lineEndAt, lineStartAt } from "../../text/lines";
import { oneOfTwoReadings, safeFix } from "../../text/remedy";
import { type Site, sourceOf } from "../../text/site";
import type { Span } from "../../text/span";
import type { SyntaxFault } from "../ast";

// The engine separates tokens with space and tab, and indents with space alone. The grammar also skips what only
// looks like a space, so that the file is still read; each kind of it is then reported once.

/** The columns that a tab counts for in indentation. The scanner holds the same number. */
const TAB_WIDTH = 2;

/** For use in a character class. */
export const LOOK_ALIKES = String.raw`\v\f\u00a0\u2000-\u200b\u202f\u3000\ufeff`;

export const ODD_SPACE = new RegExp(`[\\t${LOOK_ALIKES}]`);

/** Passes the indentation of the line that starts at `start`, up to `limit` columns. */
export function measureIndentation(text: string, start: number, limit = Infinity): { end: number; width: number } {
  let end = start;
  let width = 0;
  while (width < limit && (text[end] === " " || ODD_SPACE.test(text[end] ?? ""))) {
    width += text[end++] === "\t" ? TAB_WIDTH : 1;
  }
  return { end, width };
}

/** The start of the line that holds an offset. A BOM is no part of the first line. */
export function marginStartAt(text: string, offset: number): number {
  const start = lineStartAt(text, offset);
  return start === 0 && offset > 0 && text.startsWith("\ufeff") ? 1 : start;
}

/** The whole lines that a stretch touches, with the line break that ends them. */
export const linesAround = (text: string, start: number, end: number): Span => ({
  start: marginStartAt(text, start),
  end: Math.min(lineEndAt(text, end) + 1, text.length),
});

const codePointOf = (site: Site) => `U+${sourceOf(site).charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

/** No width of a tab changes the order of lines as long as each margin starts with every shorter one. */
function mixesTabsAndSpaces(text: string): boolean {
  return text.split(/^(?=[^\s#])/m).some((block) => {
    const margins = [...new Set(block.match(/^[ \t]+(?=[^\s#])/gm))].sort((a, b) => a.length - b.length);
    return margins.some((margin, index) => !margin.startsWith(margins[index - 1] ?? ""));
  });
}

const KINDS = [
  {
    pattern: /\t/,
    code: "E003",
    cause: () => "The engine refuses a tab in indentation",
    title: "Indent with spaces",
    isAmbiguous: mixesTabsAndSpaces,
    why: "Tabs and spaces are mixed in one block, so where a line belongs depends on the width of a tab.",
    changes: `A tab counts for ${TAB_WIDTH} spaces; check where its lines end up.`,
  },
  {
    pattern: /\r/,
    code: "E001",
    cause: () => "The engine refuses a carriage return that no line feed follows",
    title: "Remove the stray carriage returns",
    isAmbiguous: (text: string) => /\S[ \t]*\r+[ \t]*\S/.test(text),
    why: "A carriage return between two texts may be meant as a line end.",
    changes: "The texts on its two sides are joined.",
  },
  {
    pattern: /[^\t\r]/,
    code: "E001",
    cause: (site: Site) =>
      `The engine refuses ${sourceOf(site) === "\u00a0" ? "a no-break space" : "an invisible character"} (${codePointOf(site)}) outside strings and comments`,
    title: "Use ordinary spaces",
    isAmbiguous: (text: string) => /^[ \u00a0]*[\u2001\u2003\u3000]/m.test(text),
    why: "A wide space in a margin may stand for more than one column.",
    changes: "Each counts for one space; check where its line ends up.",
  },
];

function plainSpace(character: string): string {
  if (character === "\t") return " ".repeat(TAB_WIDTH);
  return /[\r\u200b\ufeff]/.test(character) ? "" : " ";
}

/** One fault for each kind among the characters, on the first of that kind, with a fix for them all. */
export function whiteSpaceFaults(characters: readonly Site[], text: string): SyntaxFault[] {
  return KINDS.flatMap(({ pattern, code, cause, title, isAmbiguous, why, changes }) => {
    const sites = characters.filter((site) => pattern.test(sourceOf(site)));
    const [at] = sites;
    if (!at) return [];
    const others = sites.length > 1 ? `; this file has ${sites.length}` : "";
    const edits = sites.map((site) => replace(site, plainSpace(sourceOf(site))));
    const remedies = isAmbiguous(text) ? oneOfTwoReadings(title, edits, why, changes) : [safeFix(title, edits)];
    return { code, message: `${cause(at)}${others}.`, at, remedies };
  });
}
