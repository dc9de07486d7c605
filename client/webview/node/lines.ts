import type { HoleReport } from "../../../server/src/dry-run/report";

export interface Piece {
  readonly text: string;
  readonly hole?: HoleReport;
  /** Whether the hole began on an earlier line. */
  readonly continues?: boolean;
}

/** Cuts a text at its line ends and at the bounds of its holes. A hole that was filled with nothing is a piece too. */
export function linesOf(text: string, holes: readonly HoleReport[]): Piece[][] {
  const lines: Piece[][] = [[]];
  function add(stretch: string, hole?: HoleReport) {
    for (const [index, part] of stretch.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (part !== "" || (hole && index === 0)) lines.at(-1)?.push({ text: part, hole, continues: index > 0 });
    }
  }
  let offset = 0;
  for (const hole of holes) {
    // A hole inside another is shown as part of the outer one.
    if (hole.offset < offset) continue;
    add(text.slice(offset, hole.offset));
    offset = hole.offset + hole.text.length;
    add(text.slice(hole.offset, offset), hole);
  }
  add(text.slice(offset));
  return lines.length > 1 && lines.at(-1)?.length === 0 ? lines.slice(0, -1) : lines;
}
