import { type Options, parse } from "acorn";
import { lineEndAt } from "../../text/lines";
import { retyped, type Scanned } from "./javascript-retyping";
import { LONGEST_SCANNED, scanValid } from "./javascript-scanner";
import { collector, tokensOf } from "./javascript-tokens";
import { type Token, type Tokens, unclosedBracket } from "./tokens";
import { failure, OK, type SyntaxCheck, type SyntaxFailure, UNCHECKED } from "./verdict";

const USUAL_READING: Partial<Options> = { sourceType: "script", allowAwaitOutsideFunction: true };

/** Node runs a file as CommonJS or, failing that, as a module. */
const READINGS: readonly Partial<Options>[] = [USUAL_READING, { sourceType: "module" }, { sourceType: "commonjs" }];

type AcornError = SyntaxError & { pos: number };

const isAcornError = (error: unknown): error is AcornError =>
  error instanceof SyntaxError && "pos" in error && !/stack space/.test(error.message);

type Reading = Tokens & { readonly syntax: SyntaxCheck };

let isSurelyValid: ((text: string) => boolean) | undefined;

/** Where the host has a parser of its own, acorn reads only the texts that this one does not pass. */
export function useQuickVerdict(passes: typeof isSurelyValid): void {
  isSurelyValid = passes;
}

/** The script that is being typed in is the one that was read last. */
let last: Scanned | undefined;

function readQuickly(text: string): Tokens | undefined {
  if (!isSurelyValid || text.length > LONGEST_SCANNED) return undefined;
  const moved = last && retyped(last, text);
  return moved?.surelyParses || isSurelyValid(text) ? (moved ?? scanValid(text)) : undefined;
}

export function readJavascript(text: string): Reading {
  const found = readQuickly(text);
  if (!found) return parseJavascript(text);
  const { tokens, comments } = found;
  last = { text, tokens, comments };
  return { tokens, comments, syntax: OK };
}

/** One parse gives both the tokens and the verdict. */
export function parseJavascript(text: string): Reading {
  const errors: unknown[] = [];
  for (const reading of /\b(?:import|export|await|target|using)\b/.test(text) ? READINGS : [USUAL_READING]) {
    const { found, options } = collector(text);
    try {
      parse(text, { ...options, ...reading });
      return { ...found, syntax: OK };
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
