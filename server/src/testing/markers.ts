import type { Span } from "../text/span";

export interface Mark extends Span {
  readonly label: string;
}

export interface MarkedText {
  readonly text: string;
  readonly marks: readonly Mark[];
}

/**
 * Takes the marker lines out of a text. `//   ^^^ label` marks those columns of the line above it. For text in the
 * first two columns, `//^^ label` with `<` in place of the first caret marks from the start of the line.
 */
export function readMarkers(marked: string): MarkedText {
  let text = "";
  let lineStart = 0;
  const marks: Mark[] = [];
  for (const line of marked.split(/(?<=\n)/)) {
    const [, lead = "", carets, label = ""] = /^(\s*\/\/\s*)(<?\^+) ?(.*)\n?$/.exec(line) ?? [];
    if (carets) {
      const start = lineStart + (carets.startsWith("<") ? 0 : lead.length);
      marks.push({ start, end: lineStart + lead.length + carets.length, label });
    } else {
      lineStart = text.length;
      text += line;
    }
  }
  return { text, marks };
}

/** Takes the cursor, `$0`, out of a text. */
export function readCursor(marked: string): { text: string; offset: number } {
  const offset = marked.indexOf("$0");
  if (offset < 0) throw new Error("The fixture has no $0.");
  return { text: marked.slice(0, offset) + marked.slice(offset + 2), offset };
}
