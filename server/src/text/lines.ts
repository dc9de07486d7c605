export const lineStartAt = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;

/** The offset of the line break at or after an offset, or the end of the text. */
export function lineEndAt(text: string, offset: number): number {
  const found = text.indexOf("\n", offset);
  return found < 0 ? text.length : found;
}

/** Whether only blanks precede an offset on its line. */
export function startsLine(text: string, offset: number): boolean {
  while (text[offset - 1] === " " || text[offset - 1] === "\t") offset--;
  return offset === 0 || text[offset - 1] === "\n";
}
