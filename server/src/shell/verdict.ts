import type { Span } from "../text/span";
import { parseShell } from "./parse";
import type { Shell } from "./types";

const BUILT_IN = "built-in";

/** Whether a text parses. `checkedBy` is `built-in`, or a real shell and its version, such as `bash 5.2.15`. */
export type Verdict =
  | { readonly parses: true; readonly checkedBy: string }
  | { readonly parses: false; readonly checkedBy: string; readonly error: string; readonly span: Span };

/** Judges syntax, and runs nothing. A host may supply one that asks the real shells. */
export type ShellChecker = (text: string, shell: Shell) => Verdict;

export const builtInVerdict: ShellChecker = (text, shell) => {
  const { fault } = parseShell(text, shell);
  if (!fault) return { parses: true, checkedBy: BUILT_IN };
  return { parses: false, checkedBy: BUILT_IN, error: fault.message, span: fault.span };
};
