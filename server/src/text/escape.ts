// eslint-disable-next-line no-control-regex -- these are the characters to catch
const HIDDEN = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Spells out terminal escapes, other controls and direction overrides. LF and tab stay. */
export function visible(text: string): string {
  return text.replace(HIDDEN, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return hex.length <= 2 ? `\\x${hex.padStart(2, "0")}` : `\\u${hex}`;
  });
}

/** As `visible`, and on one line. */
export const visibleLine = (text: string): string => visible(text).replaceAll("\n", "\\n");

/** Text that Markdown shows as it is: no link, image, HTML or emphasis can come of it. */
export const markdownText = (text: string): string => visibleLine(text).replace(/[!-/:-@[-`{-~]/g, "\\$&");

/** A notification makes a link of `[text](command:…)`, which a file's name or a bot's text could spell. */
export const unlinked = (text: string): string => text.replaceAll("](", "] (");

function fenceFor(text: string, shortest: number): string {
  if (!text.includes("`")) return "`".repeat(shortest);
  let longest = 0;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return "`".repeat(Math.max(shortest, longest + 1));
}

export function markdownCode(text: string): string {
  if (/^[\w.]+$/.test(text)) return `\`${text}\``;
  const fence = fenceFor(text, 1);
  const padding = /^[` ]|[` ]$|^$/.test(text) ? " " : "";
  return fence + padding + visibleLine(text) + padding + fence;
}

export function markdownBlock(text: string, language = ""): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${visible(text).replace(/\n$/, "")}\n${fence}`;
}

/** Whether an odd number of backslashes comes just before an offset. */
export function isEscaped(text: string, offset: number): boolean {
  let start = offset;
  while (text[start - 1] === "\\") start--;
  return (offset - start) % 2 === 1;
}

/** One UTF-16 unit, as JSON escapes it. */
export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
