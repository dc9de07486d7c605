import { quoteWord } from "../../render/shell-words";
import { toBytes } from "./values";

/** The places that read backslash escapes, each in its own way. */
export type EscapeStyle = "ansi-c" | "format" | "echo" | "%b";

const LETTERS = "abefnrtv\\";
const MEANINGS = "\x07\b\x1b\f\n\r\t\v\\";

const OCTAL: Record<EscapeStyle, string> = {
  "ansi-c": "[0-7]{1,3}",
  format: "[0-7]{1,3}",
  echo: "0[0-7]{0,3}",
  "%b": "0?[0-7]{1,3}",
};

export interface Unescaped {
  readonly text: string;
  /** A `\c` ends all output. */
  readonly stopped: boolean;
}

export function unescape(
  text: string,
  style: EscapeStyle,
  { bash, utf8 }: { bash: boolean; utf8: boolean },
): Unescaped {
  if (!text.includes("\\")) return { text, stopped: false };
  const octal = OCTAL[!bash && style === "echo" ? "%b" : style];
  const numeric = bash ? `${octal}|x[\\da-fA-F]{1,2}|u[\\da-fA-F]{1,4}|U[\\da-fA-F]{1,8}` : octal;
  const inOperand = style === "echo" || style === "%b";
  let result = "";
  let from = 0;
  for (const match of text.matchAll(new RegExp(`\\\\(${numeric}|${style === "ansi-c" ? "c.|" : ""}.)`, "gs"))) {
    const escape = match[1] as string;
    result += text.slice(from, match.index);
    from = match.index + match[0].length;
    if (escape === "c" && inOperand) return { text: result, stopped: true };
    if (new RegExp(`^(?:${numeric})$`).test(escape)) result += numbered(escape, utf8);
    else if (escape.length === 2) result += String.fromCharCode(escape === "c?" ? 127 : escape.charCodeAt(1) & 31);
    else if (bash && !inOperand && `"'?`.includes(escape)) result += escape;
    else result += MEANINGS[LETTERS.indexOf(bash && escape === "E" ? "e" : escape)] ?? match[0];
  }
  return { text: result + text.slice(from), stopped: false };
}

function numbered(escape: string, utf8: boolean): string {
  if (/^\d/.test(escape)) return String.fromCharCode(parseInt(escape, 8) & 255);
  const code = parseInt(escape.slice(1), 16);
  if (escape.startsWith("x") || code < 128) return String.fromCharCode(code);
  if (utf8 && code <= 0x10ffff) return toBytes(String.fromCodePoint(code));
  const hex = code.toString(16).toUpperCase();
  return code > 0xffff ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
}

/** A known value as bash quotes it for reuse: `printf %q` with backslashes, `${x@Q}` with single quotes. */
export function quoteForBash(value: string, style: "backslashes" | "quotes", utf8: boolean): string {
  const unprintable = utf8 ? /[^ -~\x80-\xff]/ : /[^ -~]/;
  if (unprintable.test(value)) {
    const spelt = Array.from(value, (character) => {
      const letter = LETTERS[MEANINGS.indexOf(character)]?.replace("e", "E") ?? (character === "'" ? "'" : undefined);
      if (letter) return `\\${letter}`;
      return unprintable.test(character) ? `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}` : character;
    });
    return `$'${spelt.join("")}'`;
  }
  if (value === "'") return "\\'";
  if (style === "quotes" || value === "") return quoteWord(value);
  return value.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]|^#|(?<=^|[:=])~/g, "\\$&");
}
