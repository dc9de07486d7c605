import type { Unit } from "../../model/unit";
import type { Comment, Declaration, KeyedBlock } from "../../syntax/ast";
import { lastCommentBefore } from "../../syntax/items";
import type { SourceFile } from "../../syntax/source-file";
import { type Edit, insertBefore, remove } from "../../text/edits";
import { type Site, siteIn } from "../../text/site";
import { addProperty } from "./properties";

/** Front matter and the `strict-escape` directive count only above all code, and so does `ignore-file`. */
const BELONGS_TO_HEAD = /^\s*(---\s*$|strict-escape|botwright:\s*ignore-file)/;

/** Where a declaration or an import starts, with the comments that touch it from above. */
export function startWithComments(file: SourceFile, { site }: { site: Site }): number {
  let { start } = file.locate(site);
  for (let index = lastCommentBefore(file, start); index >= 0; index--) {
    const comment = file.comments[index] as Comment;
    const span = file.locate(comment.site);
    const inColumnOne = span.start === 0 || file.text[span.start - 1] === "\n";
    const touches = /^\r?\n$/.test(file.text.slice(span.end, start));
    if (!inColumnOne || !touches || BELONGS_TO_HEAD.test(comment.text)) break;
    start = span.start;
  }
  return start;
}

/**
 * Adds a declaration such as `schema s:\n  ok: bool` to the file of `near`: below the last one of its kind, or else
 * above the declaration that holds `near`. It always goes above some declaration, where it can change no string.
 */
export function addDeclaration(unit: Unit, near: Site, text: string): Edit {
  const own = unit.file(near.anchor.path);
  const file = own ?? unit.main;
  const { declarations } = file;
  const kind = /^\w+/.exec(text)?.[0];
  const lastOfKind = declarations.findLastIndex((declaration) => declaration.kind === kind);
  const offset = own && !/^\w+:/.test(text) ? file.locate(near).start : 0;
  const holder = declarations.findLast(({ site }) => file.locate(site).start <= offset) ?? declarations[0];
  const below = (lastOfKind < 0 ? undefined : declarations[lastOfKind + 1]) ?? holder;
  const at = below ? startWithComments(file, below) : file.text.length;
  return insertBefore(siteIn(file.anchor, at, at), below ? `${text.trimEnd()}\n\n` : `\n${text.trimEnd()}\n`);
}

/** Adds a line such as `mode: string` to the bot's `vars:` (or other keyed block), which it creates if need be. */
export function addToKeyedBlock(unit: Unit, kind: KeyedBlock["kind"], line: string): Edit {
  const [block] = unit.all(kind);
  if (block) return addProperty(block, line);
  return addDeclaration(unit, siteIn(unit.main.anchor, 0, 0), `${kind}:\n${line.replace(/^/gm, "  ")}`);
}

/** Removes a declaration (not a workflow), the comments that touch it from above, and the blank lines below it. */
export function removeDeclaration(unit: Unit, declaration: Declaration): Edit {
  const file = unit.file(declaration.site.anchor.path) ?? unit.main;
  const restOfLineAndBlanks = /[^\n]*\n?(?: *\r?\n)*/y;
  restOfLineAndBlanks.lastIndex = file.locate(declaration.site).end;
  restOfLineAndBlanks.test(file.text);
  return remove(siteIn(file.anchor, startWithComments(file, declaration), restOfLineAndBlanks.lastIndex));
}
