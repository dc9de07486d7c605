import type { ToolBody } from "../../model/bodies";
import type { TextEdit } from "../../text/edits";
import { putAt } from "../edits/body";

/** Puts a statement first in a body, below any `#!` line. It gets a line of its own unless the body is a single one. */
export function startWith({ text: { text }, literal }: ToolBody, statement: string): TextEdit[] {
  const isOneLine = !text.trim().includes("\n") || (literal?.form === "quoted" && !literal.escapes);
  const [lead = "", indentation = ""] = /^(?:#!.*\n)?(?:[ \t]*\n)*([ \t]*)/.exec(text) ?? [];
  return [putAt(lead.length, isOneLine ? `${statement}; ` : `${statement}\n${indentation}`)];
}
