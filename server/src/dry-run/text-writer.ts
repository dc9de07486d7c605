import { visible, visibleLine } from "../text/escape";
import type { Note } from "./report";

export type Style = "heading" | "faint" | Note["severity"];

/** How a terminal marks parts of the text. Each is given text in which nothing is hidden. */
export type Styles = Readonly<Record<Style, (text: string) => string>>;

const INDENT = "  ";

/** The lines of a report. Whatever a bot or a value holds appears as text, never as a terminal escape. */
export class TextWriter {
  private readonly lines: string[] = [];

  constructor(private readonly styles?: Styles) {}

  protected get written(): string {
    return `${this.lines.join("\n")}\n`;
  }

  protected gap(): void {
    this.lines.push("");
  }

  protected heading(depth: number, text: string): void {
    this.gap();
    this.line(depth, text, "heading");
  }

  protected line(depth: number, text: string, style?: Style): void {
    this.lines.push(INDENT.repeat(depth) + this.styled(visibleLine(text), style));
  }

  /** A text of several lines, behind a margin. */
  protected block(depth: number, text: string): void {
    const margin = INDENT.repeat(depth) + this.styled("|", "faint");
    for (const line of visible(text).replace(/\n$/, "").split("\n")) {
      this.lines.push(line ? `${margin} ${line}` : margin);
    }
  }

  private styled(text: string, style: Style | undefined): string {
    return style && this.styles ? this.styles[style](text) : text;
  }
}
