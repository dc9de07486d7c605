import { Lexer, type MarkedToken, type Token } from "marked";
import type { MarkupContent, MarkupKind } from "vscode-languageserver";

/** Markdown for a client that lists it among its `formats`, and plain text for any other. */
export const markup = (formats: readonly MarkupKind[] | undefined, markdown: string): MarkupContent =>
  formats?.includes("markdown")
    ? { kind: "markdown", value: markdown }
    : { kind: "plaintext", value: blocks(Lexer.lex(markdown), "\n\n") };

/** As `markup`, where a string may stand. A client that lists no format takes nothing else. */
export function documentation(formats: readonly MarkupKind[] | undefined, markdown: string): MarkupContent | string {
  const content = markup(formats, markdown);
  return content.kind === "markdown" ? content : content.value;
}

const inline = (tokens: readonly Token[]): string => tokens.map(plain).join("");

const blocks = (tokens: readonly Token[], between: string): string => tokens.map(plain).filter(Boolean).join(between);

function plain(lexed: Token): string {
  const token = lexed as MarkedToken;
  switch (token.type) {
    case "br":
      return "\n";
    case "hr":
      return "---";
    case "link":
      return token.text === token.href ? token.href : `${inline(token.tokens)} (${token.href})`;
    case "list":
      return token.items.map((item) => `- ${blocks(item.tokens, "\n").replaceAll("\n", "\n  ")}`).join("\n");
    case "table":
      return [token.header, ...token.rows].map((row) => row.map((cell) => inline(cell.tokens)).join(" | ")).join("\n");
    case "blockquote":
      return blocks(token.tokens, "\n\n");
    default:
      return "tokens" in token && token.tokens ? inline(token.tokens) : "text" in token ? token.text : "";
  }
}
