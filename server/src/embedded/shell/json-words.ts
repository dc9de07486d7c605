import { query } from "../../incremental/query";
import { sliceOf } from "../../text/span";
import { argvOf } from "./invocation";
import type { Shell } from "./shell";
import type { Command, Word } from "./tree";

// JSON written as a bare shell word, from which the shell takes the quotes.

/** The offsets of a word's unquoted braces, if a pair of them holds an unquoted comma. */
export function expandingBraces(word: Word): number[] {
  const braces: number[] = [];
  const open: boolean[] = [];
  let expands = false;
  for (const part of word.parts) {
    for (const { 0: mark, index } of part.kind === "literal" ? part.value.matchAll(/[{},]/g) : []) {
      if (mark !== ",") braces.push(part.start + index);
      if (mark === "{") open.push(false);
      else if (mark === "}") expands = open.pop() || expands;
      else if (open.length > 0) open[open.length - 1] = true;
    }
  }
  return expands ? braces : [];
}

/** The arguments of `echo` and `printf` that look like JSON, and that bash would split at their commas. */
export const splitJsonWordsOf = query((shell: Shell): readonly { command: Command; word: Word }[] =>
  shell.commands
    .filter((command) => /^(?:echo|printf)$/.test(argvOf(command)[0] ?? ""))
    .flatMap((command) => command.words.map((word) => ({ command, word })))
    .filter(({ word }) => sliceOf(shell.text.text, word).includes('":') && expandingBraces(word).length > 0),
);
