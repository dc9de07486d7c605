import type { Property, StringForm } from "../../syntax/ast";
import { literalFor } from "../../syntax/strings/encoder";
import { type Edit, replace } from "../../text/edits";
import { indentationAt, siteIn, sourceOf } from "../../text/site";
import type { Target } from "./refactoring";

/** The line whose whole value the string is. */
export function lineOf({ items, literal }: Target): Property | undefined {
  const line = items.at(-1);
  return line?.kind === "property" && line.value === literal ? line : undefined;
}

const commentAfterBar = ({ literal }: Target) =>
  (literal.form === "block" && /^\|([ \t]*#[^\r\n]*)/.exec(sourceOf(literal.site))?.[1]) || "";

/** Puts a word or a one-token string in the string's place. A comment after its `|` stays on the line. */
export const replaceWith = (target: Target, source: string): Edit =>
  replace(target.literal.site, source + commentAfterBar(target));

/** The rest of a line if it holds no code, and the blank lines below it, which a block would take into its value. */
const LINE_END = /([ \t]*#[^\r\n]*)?[ \t]*(?:\r?\n|$)(?: *\r?\n)*/y;

function replaceWithBlock(target: Target, text: string): Edit | undefined {
  const { file, literal } = target;
  const line = lineOf(target);
  const block = line && literalFor(text, { ...literal, form: "block", indentation: `${indentationAt(line.site)}  ` });
  const { start, end } = file.locate(literal.site);
  LINE_END.lastIndex = end;
  const rest = LINE_END.exec(file.text);
  if (!block || !rest) return undefined;
  const comment = rest[1] ?? commentAfterBar(target);
  return replace(siteIn(file.anchor, start, end + rest[0].length), `|${comment}${block.slice(1)}\n`);
}

/** Writes a string with this value in the string's place. Undefined if the form cannot hold it there. */
export function replaceString(target: Target, text: string, form: StringForm): Edit | undefined {
  if (form === "block") return replaceWithBlock(target, text);
  const source = literalFor(text, { ...target.literal, form });
  return source === undefined ? undefined : replaceWith(target, source);
}
