import { lineEndAt } from "../../text/lines";
import { type Anchor, type Site, siteIn } from "../../text/site";
import type { Span } from "../../text/span";
import type { Comment } from "../ast";
import type { ParseNode } from "./parse-node";
import { LOOK_ALIKES, marginStartAt, measureIndentation, ODD_SPACE } from "../faults/white-space";

/** What lies between the tokens. */
export interface Trivia {
  readonly comments: readonly Comment[];
  /** Those of the comments that start with `botwright:`. */
  readonly instructions: readonly Comment[];
  /** Each character that the grammar skipped as white space and the engine would refuse. */
  readonly oddSpaces: readonly Site[];
}

const BETWEEN_TOKENS = new RegExp(String.raw`#[^\n]*|\r(?!\n)|[\t${LOOK_ALIKES}]`, "g");
const INDENTED_TEXTS = new Set(["text", "prompt_text"]);
const OTHER_TEXTS = new Set(["quoted_string", "raw_string", "unexpected"]);

const NO_TRIVIA: Trivia = { comments: [], instructions: [], oddSpaces: [] };

export const commentText = (source: string): string => source.replace(/^##? ?/, "");

export function triviaOf(anchor: Anchor, nodes: readonly ParseNode[]): Trivia {
  const { text } = anchor;
  if (text.search(BETWEEN_TOKENS) < 0) return NO_TRIVIA;
  const comments: Comment[] = [];
  const oddSpaces: Site[] = [];
  let line = { end: -1, codeStart: 0 };
  let done = 0;

  const isBeforeCode = (offset: number) => {
    if (offset > line.end) {
      line = { end: lineEndAt(text, offset), codeStart: measureIndentation(text, marginStartAt(text, offset)).end };
    }
    return offset <= line.codeStart;
  };

  const scanCode = (to: number) => {
    const code = text.slice(done, to);
    BETWEEN_TOKENS.lastIndex = 0;
    for (let match = BETWEEN_TOKENS.exec(code); match; match = BETWEEN_TOKENS.exec(code)) {
      const found = match[0];
      const start = done + match.index;
      if (found.startsWith("#")) {
        const source = found.endsWith("\r") ? found.slice(0, -1) : found;
        const site = siteIn(anchor, start, start + source.length);
        comments.push({ text: commentText(source), ownLine: isBeforeCode(start), site });
      } else if (found === "\r" ? text[start + 1] !== "\n" : found !== "\t" || isBeforeCode(start)) {
        oddSpaces.push(siteIn(anchor, start, start + 1));
      }
    }
  };

  const visit = (node: ParseNode) => {
    if (INDENTED_TEXTS.has(node.type) || OTHER_TEXTS.has(node.type)) {
      scanCode(node.start);
      if (INDENTED_TEXTS.has(node.type)) for (const site of oddIndentation(anchor, node)) oddSpaces.push(site);
      done = node.end;
    } else node.children.forEach(visit);
  };

  nodes.forEach(visit);
  scanCode(text.length);
  const instructions = text.includes("botwright:") ? comments.filter((one) => /^\s*botwright:/.test(one.text)) : [];
  return { comments, instructions, oddSpaces };
}

/** In a block or prompt, a tab is text once the line is indented as far as the first. */
function* oddIndentation(anchor: Anchor, { start, end }: Span): Iterable<Site> {
  const text = anchor.text.slice(start, end);
  if (!ODD_SPACE.test(text)) return;
  const indent = text.search(/[^ ]/) || measureIndentation(text, 0).width;
  for (let line = 0; line < text.length; line = lineEndAt(text, line) + 1) {
    const indented = measureIndentation(text, line, indent).end;
    for (let at = line; at < indented; at++) if (text[at] !== " ") yield siteIn(anchor, start + at, start + at + 1);
  }
}
