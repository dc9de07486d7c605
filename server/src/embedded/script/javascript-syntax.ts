import { type Options, parse } from "acorn";
import { lineEndAt } from "../lines";
import { javascriptTokens } from "./javascript-tokens";
import { unclosedBracket } from "./tokens";
import { failure, OK, type SyntaxCheck, type SyntaxFailure, UNCHECKED } from "./verdict";

/** Node runs a file as CommonJS or, failing that, as a module. */
const READINGS: readonly Partial<Options>[] = [
  { sourceType: "script", allowAwaitOutsideFunction: true },
  { sourceType: "module" },
  { sourceType: "script" },
];

type AcornError = SyntaxError & { pos: number };

const isAcornError = (error: unknown): error is AcornError =>
  error instanceof SyntaxError && "pos" in error && !/stack space/.test(error.message);

export function checkJavascript(text: string): SyntaxCheck {
  let furthest: AcornError | undefined;
  for (const reading of READINGS) {
    try {
      parse(text, { ecmaVersion: "latest", allowHashBang: true, allowReturnOutsideFunction: true, ...reading });
      return OK;
    } catch (error) {
      if (!isAcornError(error)) return UNCHECKED;
      if (!furthest || error.pos > furthest.pos) furthest = error;
    }
  }
  return furthest ? describe(text, furthest) : UNCHECKED;
}

function describe(text: string, { pos, message }: AcornError): SyntaxFailure {
  const { tokens } = javascriptTokens(text);
  if (pos >= text.trimEnd().length) {
    const open = unclosedBracket(tokens);
    const last = tokens.findLast(({ kind }) => kind !== "comment") ?? { start: pos, end: pos };
    return failure(open ? `this ${open.text} is never closed` : "it ends too soon", open ?? last, Infinity);
  }
  const token = tokens.find(({ start }) => start === pos);
  const lineEnd = lineEndAt(text, pos);
  const span = { start: pos, end: Math.max(pos + 1, Math.min(token?.end ?? lineEnd, lineEnd)) };
  const phrase = message.replace(/ \(\d+:\d+\)$/, "").replace(/^./, (letter) => letter.toLowerCase());
  const unexpected = phrase === "unexpected token" && token;
  const wording = unexpected ? `unexpected ${token.kind === "string" ? "string" : token.text}` : phrase;
  return failure(wording, span, /^unterminated (?:template|comment)/.test(phrase) ? Infinity : lineEnd);
}
