import { replaceFile } from "../host/replace-file";
import { visible } from "../text/escape";
import { messageOf } from "../text/words";
import { shownPath } from "./inputs";
import { complain, paintFor, print } from "./terminal";

/** Writes a file's new text, or says why it could not. Gives whether it did. */
export function save(path: string, before: string | Uint8Array, after: string): boolean {
  try {
    replaceFile(path, before, after);
    return true;
  } catch (error) {
    complain(`${shownPath(path)} is left as it was: ${messageOf(error)}.`);
    return false;
  }
}

/** Piped, it is an exact patch. On a terminal it is coloured, and controls are spelt out. */
export async function printDiff(path: string, before: string, after: string): Promise<void> {
  const { createTwoFilesPatch } = await import("diff");
  const name = shownPath(path);
  const patch = createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, { context: 3 });
  const body = patch.slice(patch.indexOf("--- "));
  if (!process.stdout.isTTY) return print(body);
  const paint = paintFor(process.stdout);
  const coloured = (line: string) => paint(line[0] === "+" ? "green" : line[0] === "-" ? "red" : "cyan", line);
  print(visible(body.replaceAll("\r\n", "\n")).replace(/^[-+@].*/gm, coloured));
}
