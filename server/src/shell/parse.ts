import { parse, type ParsedScript, type ParseError, type SyntaxNode } from "unbash";
import { lastAtMost } from "../text/search";
import type { Span } from "../text/span";
import { withWholeExpansions } from "./continuations";
import { rejectionOf, type Respelling, respellingsOf } from "./dash-syntax";
import { MOST_OPEN_BRACKETS } from "./limits";
import { backquotedText, isBackquoted, type Positioned, spanOf, spanWithin, walk } from "./tree";
import type { Shell } from "./types";

const MOST_RESPELLING_ROUNDS = 64;

export interface SyntaxFault {
  readonly message: string;
  readonly span: Span;
}

export interface ParsedText {
  readonly script: ParsedScript;
  /** The text that the tree's positions index. For dash it has a few characters more than the given one. */
  readonly text: string;
  /** The span of a node in the given text. */
  place(node: Positioned): Span;
  readonly fault?: SyntaxFault;
  /** Nested beyond the parser's limit, so neither the tree nor a fault can be trusted. */
  readonly tooDeep: boolean;
}

/** The tree that a shell would build. unbash knows only bash, so for dash the text is respelt until both agree. */
export function parseShell(given: string, shell: Shell): ParsedText {
  if (nestsTooDeep(given)) return { script: parse(""), text: given, place: spanOf, tooDeep: true };
  let script = parse(given);
  let text = withWholeExpansions(given, script);
  if (text !== given) script = parse(text);
  const rounds: number[][] = [];
  while (shell === "dash" && rounds.length < MOST_RESPELLING_ROUNDS) {
    const respellings = respellingsIn(script, text);
    if (respellings.length === 0) break;
    rounds.push(respellings.map(({ at }, index) => at + index));
    text = respell(text, respellings);
    script = parse(text);
  }
  const back = (offset: number) =>
    rounds.reduceRight((at, added) => at - 1 - lastAtMost(added, at - 1, Number), offset);
  const place = ({ pos, end }: Positioned) => spanWithin(given, { start: back(pos), end: back(end) });
  const faults = faultsIn(script, text, shell);
  const tooDeep = faults.some(({ message }) => message.startsWith("maximum "));
  const first = tooDeep ? undefined : faults.sort((a, b) => a.pos - b.pos)[0];
  return { script, text, place, tooDeep, fault: first && { message: first.message, span: place(first) } };
}

/** Quotes are not told apart: to count too many only leaves the text unjudged. */
export function nestsTooDeep(text: string): boolean {
  let open = 0;
  for (const [bracket] of text.matchAll(/[(){}]/g)) {
    open = bracket === "(" || bracket === "{" ? open + 1 : Math.max(0, open - 1);
    if (open > MOST_OPEN_BRACKETS) return true;
  }
  return false;
}

function respellingsIn(script: ParsedScript, text: string): Respelling[] {
  const found: Respelling[] = [];
  walk(script, (node) => {
    found.push(...respellingsOf(node, text));
    return !isBackquoted(node);
  });
  found.sort((a, b) => a.at - b.at);
  const unsettling = found.findIndex(({ unsettles }) => unsettles);
  return unsettling < 0 ? found : found.slice(0, unsettling + 1);
}

function respell(text: string, respellings: readonly Respelling[]): string {
  const pieces = respellings.map(({ at, insert }, index) => text.slice(respellings[index - 1]?.at ?? 0, at) + insert);
  return pieces.join("") + text.slice(respellings.at(-1)?.at);
}

type Fault = Positioned & { readonly message: string };

function faultsIn(script: ParsedScript, text: string, shell: Shell): Fault[] {
  const faults: Fault[] = [];
  const add = ({ pos, end }: Positioned, message: string) => faults.push({ pos, end, message });
  const takingExtglob = new Set<SyntaxNode | undefined>();
  walk(script, (node, parent) => {
    if (node.type === "TestCommand" || node.type === "ParameterExpansion") takingExtglob.add(node);
    else if (node.type !== "Script" && takingExtglob.has(parent)) takingExtglob.add(node);

    if (node.type === "Script") {
      for (const error of node.errors ?? []) if (stops(error, shell)) add(tokenAt(text, error.pos), error.message);
    } else if (
      node.type === "Command" &&
      node.name &&
      /^[ \t]*\(/.test(text.slice(node.name.end, node.name.end + 80))
    ) {
      // unbash drops a parenthesis after a name when no function definition follows.
      add(tokenAt(text, text.indexOf("(", node.name.end)), "unexpected token '('");
    } else if (
      node.type === "HereDocDelimiter" &&
      /['"]/.test(node.text.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, ""))
    ) {
      add(node, "unterminated quote");
    } else if (node.type === "Statement" && /^[ \t]*;[ \t]+;(?![;&])/.test(text.slice(node.end, node.end + 80))) {
      add(tokenAt(text, text.indexOf(";", text.indexOf(";", node.end) + 1)), "unexpected token ';'");
    } else if (parent?.type === "HereDocBody" && isUnterminated(node)) {
      add(node, "unterminated expansion in a heredoc");
    } else if (node.type === "ExtendedGlob" && !takingExtglob.has(node)) {
      add(node, "unexpected token '(': extended patterns are off");
    } else if (shell === "dash") {
      const rejection = rejectionOf(node, text);
      if (rejection) add(rejection, `dash has no ${rejection.feature}`);
      const inner = isBackquoted(node) ? parseShell(backquotedText(node), shell).fault : undefined;
      if (inner) add(node, inner.message);
    }
    // bash reads backquotes and heredoc bodies only when it runs them.
    return !isBackquoted(node) && (shell === "dash" || node.type !== "HereDocBody");
  });
  return faults;
}

export const isUnterminated = (node: SyntaxNode): boolean =>
  node.type !== "Literal" && "text" in node && /^(?:`|\$[({])/.test(node.text) && !/.[`)}]$/s.test(node.text);

/** dash takes any command as the body of a function. */
const stops = (error: ParseError, shell: Shell): boolean =>
  shell === "bash" || error.message !== "expected compound command as function body";

/** The token at an offset, or the last character when the text ends too soon. */
function tokenAt(text: string, offset: number): Positioned {
  const token = /^(?:\w+|[;&|<>]+|.)/su.exec(text.slice(offset, offset + 80));
  if (token) return { pos: offset, end: offset + token[0].length };
  const end = text.trimEnd().length;
  return { pos: Math.max(0, end - 1), end };
}
