import { type Code, codeOf, masked, type Source } from "../../embedded/code";
import { query } from "../../incremental/query";
import type { Span } from "../../text/span";
import { javascriptUses } from "./javascript-uses";
import { pythonUses } from "./python-uses";
import type { Use } from "./use";

/** All that the proof asks about where values go in a Python or JavaScript program. */
export interface ScriptUses {
  /** The uses of the literal or the name that has exactly this span. */
  ofExpression(span: Span): readonly Use[];
  ofEnvironment(name: string): readonly Use[];
}

/** Each gap reads as a name. */
const textOf = ({ text, gaps }: Code) => masked(text.text, gaps, "_");

const READERS = {
  python: query((code: Code) => pythonUses(textOf(code))),
  javascript: query((code: Code) => javascriptUses(textOf(code))),
};

export const scriptUsesOf = (source: Source, language: keyof typeof READERS): ScriptUses =>
  READERS[language](codeOf(source));

/** Whether the name at an offset is one of a JavaScript program's own variables, and has its value by then. */
export const isBoundAt = (source: Source, offset: number): boolean =>
  READERS.javascript(codeOf(source)).isBoundAt(offset);
