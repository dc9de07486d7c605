import type { StringForm, StringLiteral } from "../ast";
import { ESCAPES } from "./decoder";

// The reverse of string-decoder.ts. Line ends are written as LF, as an `Edit` wants them.

export interface LiteralStyle {
  readonly form: StringForm;
  /** Whether the file decodes backslash escapes. */
  readonly escapes: boolean;
  /** The spaces before each line of a block's or a prompt's text, which must be more than those before its key. */
  readonly indentation?: string;
  /** For a prompt in profile 1. */
  readonly dropsBlankLines?: boolean;
}

/** The source text that decodes to `text` when it is inserted in a literal, or undefined if its form cannot hold it. */
export function encodeFor(literal: StringLiteral, text: string): string | undefined {
  if (literal.indent === 0 && (literal.form === "block" || literal.form === "prompt")) return undefined;
  return encode(text, { ...literal, indentation: " ".repeat(literal.indent) });
}

/**
 * A whole literal with the value `text`, to stand at the site of another, or undefined if the form cannot hold it.
 * A block takes its last line end from the text after it, and with that any blank lines that follow.
 */
export function literalFor(text: string, style: LiteralStyle): string | undefined {
  if (style.form === "file") return text.startsWith("\ufeff") ? undefined : encode(text, style);
  if (style.form === "quoted" || style.form === "raw") {
    const quote = style.form === "raw" ? "`" : '"';
    const content = encode(text, style);
    return content === undefined ? undefined : quote + content + quote;
  }
  const { form, indentation } = style;
  if (!indentation || /^[ \n]|^$/.test(text)) return undefined;
  // Encoding the last line end too makes the last line an inner one, whose blanks are checked.
  if (text.endsWith("\n") !== (form === "block")) return undefined;
  const lines = encode(form === "block" ? text : `${text}\n`, style)?.slice(0, -1 - indentation.length);
  return lines !== undefined && form === "block" ? `|\n${indentation}${lines}` : lines;
}

function encode(text: string, { form, escapes, indentation = "", dropsBlankLines }: LiteralStyle): string | undefined {
  if (form === "quoted" && escapes) return text.replace(/["\\\n\r\0]/g, escape);
  // A CR would join a line end that follows it, here or once the edit takes the file's line endings.
  if (text.includes("\r")) return undefined;
  if (form === "quoted") return /["\\\n]/.test(text.replace(/\\[^]/g, "")) ? undefined : text;
  if (form === "raw") return text.includes("`") ? undefined : text;
  if (form === "file") return text;
  if ((dropsBlankLines ? /\n *\n/ : /\n +\n/).test(text)) return undefined;
  return text.replace(/\n(?!\n)/g, `\n${indentation}`);
}

function escape(character: string): string {
  return `\\${[...ESCAPES].find(([, meaning]) => meaning === character)?.[0]}`;
}
