import { shellOf } from "../../embedded/shell/shell";
import type { Command } from "../../embedded/shell/tree";
import type { Located } from "../../embedded/summary/values/values";
import { isShell, type ToolBody } from "../../model/bodies";
import type { TextEdit } from "../../text/edits";
import type { MappedText } from "../../text/mapped-text";

// From places in a summary, which may lie in an inner program, back to the body.

/** Changes to a program inside a body, as changes to the body. Undefined if a shell would read their text first. */
export function changesIn(body: ToolBody, program: MappedText, changes: readonly TextEdit[]): TextEdit[] | undefined {
  if (program === body.text) return [...changes];
  const moved = changes.flatMap(({ text, ...span }) => {
    const site = program.site(span);
    const [start, end] = [body.text.offsetAt(site.start), body.text.offsetAt(site.end)];
    const isWritten =
      start !== undefined && end !== undefined && program.isEditable(span) && end - start === span.end - span.start;
    return isWritten && !/["'`$\\]/.test(text) ? { start, end, text } : [];
  });
  return moved.length === changes.length ? moved : undefined;
}

/** The command of the body's own shell text that stands at a place. */
export const shellCommandAt = (body: ToolBody, at: Located): Command | undefined =>
  isShell(body) && at.text === body.text
    ? shellOf(body.text).commands.find(({ start, end }) => start === at.start && end === at.end)
    : undefined;
