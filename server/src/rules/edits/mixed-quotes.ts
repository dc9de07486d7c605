import { isShellCode, programAround } from "../../embedded/shell/consumers";
import type { ShellReference } from "../../embedded/shell/context";
import { shellOf } from "../../embedded/shell/shell";
import type { ToolBody } from "../../model/bodies";
import { refuse, type Remedy } from "../../text/remedy";
import { bodySuggestion } from "./body";
import { moveToJqArgument } from "./jq-argument";
import { dropBang, outOfQuotes } from "./quotes";
import { moveToVariable } from "./variables";

/** Whether the word that holds a reference is itself a program, for a shell or another interpreter. */
export const isInProgram = (body: ToolBody, found: ShellReference): boolean =>
  programAround(shellOf(body.text), found) !== undefined || isShellCode(found);

/** The refusal for a reference among other text in quotes, and the way forward. */
export function mixedQuotes(body: ToolBody, found: ShellReference): Remedy[] {
  const { reference, quotes, node, afterBackslash } = found;
  // Closing the quotes of a program would make code of the value.
  const moved = isInProgram(body, found) ? moveToVariable(body, found) : moveToJqArgument(body, found);
  if (moved) {
    return [refuse("mixed-quotes", "The quotes hold a program. Pass the value to it in a variable."), ...moved];
  }
  const canClose = node?.parent === quotes && !afterBackslash;
  const advice = canClose ? "Close them around the reference." : "Assign the reference to a variable, and read that.";
  return [
    refuse("mixed-quotes", `The quotes hold other text too. ${advice}`),
    ...bodySuggestion(
      body,
      `Close the quotes around the reference${reference.raw ? ", and drop the !" : ""}`,
      "The value joins the text around it as one word, whatever characters it holds.",
      canClose ? [...outOfQuotes(quotes, reference), ...dropBang(reference)] : undefined,
    ),
  ];
}
