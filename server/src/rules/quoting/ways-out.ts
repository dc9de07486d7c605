import { isShellCode, programAround } from "../../embedded/shell/consumers";
import type { ShellReference } from "../../embedded/shell/context";
import { shellOf } from "../../embedded/shell/shell";
import type { ToolBody } from "../../model/bodies";
import type { Suggestion } from "../../text/remedy";
import { bodySuggestion } from "../edits/body";
import { moveToVariable } from "./environment";
import { dropBang, outOfQuotes } from "./quotes";

/** Whether the word that holds a reference is itself a program, for this shell or another interpreter. */
export const isInProgram = (body: ToolBody, found: ShellReference): boolean =>
  programAround(shellOf(body.text), found) !== undefined || isShellCode(found);

/** For a reference among other text in quotes. Closing the quotes of a program would make code of the value. */
export function outOfMixedQuotes(body: ToolBody, found: ShellReference): Suggestion[] {
  const { reference, quotes, node, afterBackslash } = found;
  if (isInProgram(body, found)) return moveToVariable(body, found);
  return bodySuggestion(
    body,
    `Close the quotes around the reference${reference.raw ? ", and drop the !" : ""}`,
    "The value joins the text around it as one word, whatever characters it holds.",
    node?.parent === quotes && !afterBackslash
      ? [...outOfQuotes(quotes, reference), ...dropBang(reference)]
      : undefined,
  );
}
