import type { Declaration } from "../../syntax/ast";
import type { SourceFile } from "../../syntax/source-file";
import { isClosed } from "../../syntax/strings/decoder";
import { marginStartAt } from "../../syntax/faults/white-space";
import { lastAtMost } from "../../text/search";
import { siteIn } from "../../text/site";
import type { Span } from "../../text/span";
import { type CodeLine, type CodeToken, openMapping, readCodeLines } from "./code-lines";

/** How the text around an offset is laid out. */
export interface Cursor {
  /** The lines that open the blocks around it, outermost first. */
  readonly parents: readonly CodeLine[];
  /** The other lines of its block. */
  readonly siblings: readonly CodeLine[];
  readonly indent: number;
  /** The tokens of its line on either side, less the word or string that it is in. */
  readonly before: readonly CodeToken[];
  readonly after: readonly CodeToken[];
  /** The word that it touches, or else an empty span. */
  readonly word: Span;
  /** The text of the string that it is in, without the quotes. */
  readonly string?: Span & { readonly form: CodeToken["kind"] };
  readonly comment?: Span;
}

export const isString = ({ kind }: CodeToken): boolean => kind !== "word" && kind !== "symbol";

function contentOf(token: CodeToken): Span {
  if (token.kind !== "quoted" && token.kind !== "raw") return token;
  const closing = isClosed(token.text) || token.text.endsWith("\r");
  return { start: token.start + 1, end: token.end - Number(closing) };
}

function parentsOf(above: readonly CodeLine[], indent: number): CodeLine[] {
  const parents: CodeLine[] = [];
  for (const line of above.toReversed()) if (line.indent < (parents.at(-1)?.indent ?? indent)) parents.push(line);
  return parents.reverse();
}

function childrenOf(lines: readonly CodeLine[], parent: CodeLine): CodeLine[] {
  const children: CodeLine[] = [];
  for (const line of lines.slice(lines.indexOf(parent) + 1)) {
    if (line.indent <= parent.indent) break;
    if (line.indent <= (children.at(-1)?.indent ?? Infinity)) children.push(line);
  }
  return children;
}

/** Most of a long workflow is whole edges, which say nothing about the cursor's own line. */
function otherEdges(file: SourceFile, declaration: Declaration | undefined, offset: number): Span[] {
  return (declaration?.kind === "workflow" ? declaration.edges : [])
    .filter(({ broken }) => !broken)
    .map(({ site: { anchor } }) => file.locate(siteIn(anchor, 0, anchor.text.length)))
    .filter(({ start, end }) => offset < start || end < offset);
}

export function cursorAt(file: SourceFile, offset: number): Cursor {
  const starts = ({ site }: Declaration) => file.locate(site).start;
  const declaration = file.declarations[lastAtMost(file.declarations, offset, starts)];
  const from = declaration ? starts(declaration) : 0;
  const { lines, comments } = readCodeLines(file.text, from, offset, otherEdges(file, declaration, offset));

  const column = offset - marginStartAt(file.text, offset);
  const index = lastAtMost(lines, offset, ({ start }) => start);
  const last = lines[index];
  const own = last && (offset <= last.end || (column > last.indent && openMapping(last.tokens))) ? last : undefined;
  const indent = own ? Math.min(own.indent, offset - own.start) : column;
  const parents = parentsOf(lines.slice(0, own ? index : index + 1), indent);
  const parent = parents.at(-1);

  const tokens = own?.tokens ?? [];
  const held = tokens.find((token) => {
    const { start, end } = contentOf(token);
    return token.kind !== "symbol" && start <= offset && offset <= end;
  });
  const { start, end } = held ?? { start: offset, end: offset };
  return {
    parents,
    siblings: parent ? childrenOf(lines, parent).filter((line) => line !== own) : [],
    indent,
    before: tokens.filter((token) => token !== held && token.start < start),
    after: tokens.filter((token) => token !== held && token.start >= end),
    word: held?.kind === "word" ? { start, end } : { start: offset, end: offset },
    string: held && isString(held) ? { ...contentOf(held), form: held.kind } : undefined,
    comment: comments.find((comment) => comment.start < offset && offset <= comment.end),
  };
}
