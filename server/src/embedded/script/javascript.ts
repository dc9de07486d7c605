import { type Options, parse } from "acorn";
import { lineEndAt } from "../../text/lines";
import { collector, tokensOf } from "./javascript-tokens";
import { type Token, type Tokens, unclosedBracket } from "./tokens";
import { failure, OK, type SyntaxCheck, type SyntaxFailure, UNCHECKED } from "./verdict";

const USUAL_READING: Partial<Options> = { sourceType: "script", allowAwaitOutsideFunction: true };

/** Node runs a file as CommonJS or, failing that, as a module. */
const READINGS: readonly Partial<Options>[] = [USUAL_READING, { sourceType: "module" }, { sourceType: "commonjs" }];

type AcornError = SyntaxError & { pos: number };

const isAcornError = (error: unknown): error is AcornError =>
  error instanceof SyntaxError && "pos" in error && !/stack space/.test(error.message);

type Reading = Tokens & { readonly syntax: SyntaxCheck; readonly statementStarts?: readonly number[] };

/** One parse gives both the tokens and the verdict. */
export function readJavascript(text: string): Reading {
  const errors: unknown[] = [];
  for (const reading of /\b(?:import|export|await|target|using)\b/.test(text) ? READINGS : [USUAL_READING]) {
    const { found, options } = collector(text);
    try {
      const { body } = parse(text, { ...options, ...reading });
      return { ...found, syntax: OK, statementStarts: body.map(({ start }) => start) };
    } catch (error) {
      errors.push(error);
    }
  }
  const found = tokensOf(text);
  const furthest = errors.every(isAcornError) ? errors.sort((a, b) => b.pos - a.pos)[0] : undefined;
  return { ...found, syntax: furthest ? describe(text, found.tokens, furthest) : UNCHECKED };
}

function describe(text: string, tokens: readonly Token[], { pos, message }: AcornError): SyntaxFailure {
  if (pos >= text.trimEnd().length) {
    const open = unclosedBracket(tokens);
    const last = tokens.at(-1) ?? { start: pos, end: pos };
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
