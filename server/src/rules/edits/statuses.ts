import type { Located } from "../../embedded/summary/values/values";
import type { ToolBody } from "../../model/bodies";
import type { Suggestion } from "../../text/remedy";
import { sliceOf } from "../../text/span";
import { bodySuggestion, put, putAt } from "./body";
import { changesIn, shellCommandAt } from "./located";

/** Makes the failure of the command at a place end the tool. */
export function checkingStatus(body: ToolBody, at: Located): Suggestion[] {
  const effect = "A failure of the command fails the node.";
  const command = shellCommandAt(body, at);
  if (command) {
    const holder =
      command.parent?.parent?.kind === "substitution" ? command.parent.parent.parent?.parent?.parent : undefined;
    const isAlone =
      holder?.kind === "command" &&
      holder.words.length === 0 &&
      holder.parent?.kind === "list" &&
      !holder.parent.parent;
    return bodySuggestion(body, "Add || exit 1", effect, isAlone ? [putAt(holder.end, " || exit 1")] : undefined);
  }
  const source = sliceOf(at.text.text, at);
  const unchecked = /\bcheck\s*=\s*False/.exec(source);
  const change = unchecked
    ? put({ start: at.start + unchecked.index, end: at.start + unchecked.index + unchecked[0].length }, "check=True")
    : putAt(at.start + source.replace(/[,\s]*\)$/, "").length, ", check=True");
  const takesIt = source.startsWith("subprocess.run(") && (unchecked !== null || !/\bcheck\b|\*\*/.test(source));
  return bodySuggestion(body, "Add check=True", effect, takesIt ? changesIn(body, at.text, [change]) : undefined);
}
