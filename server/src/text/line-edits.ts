import { diffLines } from "diff";
import { difference, type TextEdit } from "./edits";

/** Past this many changed lines, the search for the smallest edits gives way to one large edit. */
const MOST_LINES_COMPARED = 2000;

/** Edits that turn one text into another, and touch only the lines that differ. */
export function lineEdits(before: string, after: string): TextEdit[] {
  const changes = diffLines(before, after, { maxEditLength: MOST_LINES_COMPARED });
  if (!changes) return [difference(before, after)];
  const edits: TextEdit[] = [];
  let at = 0;
  for (const { value, added, removed } of changes) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const adjoining = edits.at(-1)?.end === at ? edits.pop() : undefined;
      edits.push({ start: adjoining?.start ?? at, end, text: (adjoining?.text ?? "") + (added ? value : "") });
    }
    at = end;
  }
  return edits;
}
