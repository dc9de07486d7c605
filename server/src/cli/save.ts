import { NotReplaced, type Replacement, replaceFiles } from "../host/replace-file";
import { visible } from "../text/escape";
import { shownPath } from "./inputs";
import { complain, paintFor, print, stdout } from "./terminal";

/** Writes all of these files, or none, and then says which one is to blame and why. */
export function save(replacements: readonly Replacement[]): { saved: true } | { saved: false; blamed: string } {
  try {
    replaceFiles(replacements);
    return { saved: true };
  } catch (error) {
    if (!(error instanceof NotReplaced)) throw error;
    complain(`${shownPath(error.path)} is left as it was: ${error.message}.`);
    return { saved: false, blamed: error.path };
  }
}

/** Piped, it is an exact patch. On a terminal it is coloured, and controls are spelt out. */
export async function printDiff(path: string, before: string, after: string): Promise<void> {
  const { createTwoFilesPatch } = await import("diff");
  const name = shownPath(path);
  const patch = createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, { context: 3 });
  const body = patch.slice(patch.indexOf("--- "));
  if (!stdout.isTTY) return print(body);
  const paint = paintFor(stdout);
  const coloured = (line: string) => paint(line[0] === "+" ? "green" : line[0] === "-" ? "red" : "cyan", line);
  print(visible(body.replaceAll("\r\n", "\n")).replace(/^[-+@].*/gm, coloured));
}
