import { type Edit, replace } from "../../text/edits";
import { visibleLine } from "../../text/escape";
import { lineEndAt, lineStartAt } from "../../text/lines";
import { oneOfTwoReadings, safeFix, suggestion } from "../../text/remedy";
import { type Site, siteIn, sourceOf } from "../../text/site";
import { excerpt } from "../../text/words";
import type { SyntaxFault } from "../ast";

// Says why some text is not what was expected, in terms of the habit behind it where there is a common one.

const FOREIGN_QUOTES = /"[^"]*"|#.*|('[^']*'|[‘’][^‘’]*[‘’]|[“”„«][^“”»"]*[“”»"])/g;

export const shown = (source: string): string =>
  `\`${/^[ -~]{0,40}$/.test(source) ? source : visibleLine(excerpt(source, 40))}\``;

/** The fault for text that stands where `expected` should. A character that starts no token is always E001. */
export function strayText(site: Site, expected: string, code: string): SyntaxFault {
  const source = sourceOf(site);
  const first = (length: number) => siteIn(site.anchor, site.start, site.start + length);
  const token = /^(?:->|[\p{L}\p{Nd}_]+|"[^"\n]*"?|`[^`\n]*`?|=(?!>)|[:,.*[\]{}()])/u.exec(source)?.[0];
  if (token) return { code, message: `Expected ${expected}, but found ${shown(token)}.`, at: first(token.length) };

  const [character = ""] = source;
  const at = first(character.length);
  if (/['‘’“”„«]/.test(character)) return foreignQuotes(site, at);
  if (source.startsWith("//")) {
    const [title, edits] = ["Start the comment with `#`", [replace(first(2), "#")]];
    const remedies = isComment(site)
      ? [safeFix(title, edits)]
      : oneOfTwoReadings(title, edits, "The `//` may be part of the value.", "The rest of the line is no longer read.");
    return { code: "E001", message: "A comment starts with `#`, not `//`.", at: first(2), remedies };
  }
  const arrow = /^(?:[→⟶➔]|[=–—]>|-->)/.exec(source)?.[0];
  if (arrow) {
    const fix = suggestion("Write `->`", "The line is read as an edge.", [replace(first(arrow.length), "->")]);
    return {
      code: "E001",
      message: `An arrow is written \`->\`, not ${shown(arrow)}.`,
      at: first(arrow.length),
      remedies: [fix],
    };
  }
  return { code: "E001", message: `Expected ${expected}, but found ${shown(character)}.${hint(site, source)}`, at };
}

/** After a bare word or number, only a few words of prose show that `//` does not go on with the value. */
function isComment({ anchor: { text }, start }: Site): boolean {
  const [before, after] = [text.slice(lineStartAt(text, start), start), text.slice(start + 2, lineEndAt(text, start))];
  if (!/(?:^|\s)$/.test(before)) return false;
  const isValueOpen = /^\s+\w+:\s*$/.test(before) && !/^\s/.test(after);
  return !isValueOpen && (/(?:^|[:"`\]}|]|->.*)\s*$/.test(before) || /^\s+\p{L}{2,}[,:]?\s+\p{L}/u.test(after));
}

function hint({ anchor, start }: Site, source: string): string {
  const before = anchor.text[start - 1] ?? "";
  if (before === "|") return " Only a comment may follow the `|` of a block.";
  if (/^[-/]/.test(source) && /[\p{L}\p{Nd}_]/u.test(before)) return " A name holds only letters, digits and `_`.";
  if (/^[-+]\d/.test(source)) return " A number has no sign.";
  if (/^>[-+]?\s*$/.test(source)) return " Text on several lines starts with `|`.";
  return /^(?:[&<>!+]|\|\|)/.test(source) ? " An operator needs a quoted expression." : "";
}

function foreignQuotes(rest: Site, opening: Site): SyntaxFault {
  const edits: Edit[] = [];
  let isPlain = true;
  let isClear = true;
  for (const { 1: quoted, index } of sourceOf(rest).slice(0, 2000).matchAll(FOREIGN_QUOTES)) {
    if (!quoted) continue;
    const content = quoted.slice(1, -1);
    const quote = /["\\]/.test(content) ? "`" : '"';
    isPlain &&= !content.includes(quote);
    // A backslash may be an escape, and a quote with text right after it may be an apostrophe.
    isClear &&=
      !content.includes("\\") &&
      /^(?:$|[\s,\]}):])/.test(sourceOf(rest).slice(index + quoted.length, index + quoted.length + 1));
    const start = rest.start + index;
    edits.push(replace(siteIn(rest.anchor, start, start + quoted.length), quote + content + quote));
  }
  const whole = edits[0]?.at.start === rest.start ? edits[0].at : undefined;
  const kind = sourceOf(opening) === "'" ? "Single" : "Curly";
  const title = "Use quotes that the engine takes";
  const why = "The text has a backslash or a further quote, which can be read in two ways.";
  const remedies = isClear
    ? [safeFix(title, edits)]
    : oneOfTwoReadings(title, edits, why, "The string ends at the next quote, and keeps its backslashes.");
  return {
    code: "E001",
    message: `${kind} quotes do not make a string: the engine takes only \`"\` and backticks.`,
    at: whole ?? opening,
    remedies: whole && isPlain ? remedies : [],
  };
}
