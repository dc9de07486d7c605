import type { Script, ScriptLanguage } from "../../embedded/script/script";
import { symbolOf, type Token } from "../../embedded/script/tokens";
import type { Span } from "../../text/span";

/** All are standard types of the protocol, so that every editor has a colour for them. */
export const COLOUR_TYPES = [
  "keyword",
  "string",
  "number",
  "regexp",
  "comment",
  "operator",
  "function",
  "class",
  "property",
  "variable",
  "macro",
] as const;

export const COLOUR_MODIFIERS = ["quoted", "raw"] as const;

export interface Colour extends Span {
  readonly type: (typeof COLOUR_TYPES)[number];
  readonly modifier?: (typeof COLOUR_MODIFIERS)[number];
}

const KEYWORDS: Record<ScriptLanguage, RegExp> = {
  python:
    /^(?:False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)$/,
  javascript:
    /^(?:async|await|break|case|catch|class|const|continue|debugger|default|delete|do|else|export|extends|false|finally|for|function|if|import|in|instanceof|let|new|null|of|return|static|super|switch|this|throw|true|try|typeof|undefined|var|void|while|yield)$/,
};

function typeOf({ tokens, language }: Script, token: Token, index: number): Colour["type"] {
  if (token.kind === "string") return "string";
  if (token.kind === "punctuation") return "operator";
  if (token.kind === "other") return token.text.startsWith("/") ? "regexp" : "number";
  const previous = symbolOf(tokens[index - 1]);
  const isMember = previous === "." || previous === "?.";
  if (!isMember && KEYWORDS[language].test(token.text)) return "keyword";
  if (previous === "class" || previous === "new") return "class";
  if (symbolOf(tokens[index + 1]) === "(") return "function";
  return isMember ? "property" : "variable";
}

/** Punctuation gets a colour too: underneath lies that of a shell string, or of the wrong language. */
export const scriptColours = (script: Script): Colour[] => [
  ...script.tokens.map((token, index) => ({ start: token.start, end: token.end, type: typeOf(script, token, index) })),
  ...script.comments.map(({ start, end }): Colour => ({ start, end, type: "comment" })),
];
