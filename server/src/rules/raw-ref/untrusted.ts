import type { ShellReference } from "../../embedded/shell/context";
import type { ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import { refuse, type Remedy } from "../../text/remedy";
import { bodyFix, bodySuggestion } from "../edits/body";
import { dropBang, retypeAsJson } from "../edits/quotes";
import { moveToVariable } from "../edits/variables";
import { afterAgent, commandTool, withVar } from "../examples";
import { HEADINGS } from "../headings";
import { authorsOf, referencesInShell, typeOf } from "../references";
import { defineRule } from "../rule";

export const untrusted = defineRule({
  id: "raw-ref/untrusted",
  severity: "error",
  certainty: "decided",
  summary: "A raw reference pastes text from a model or a person into shell code.",
  why:
    "`{{!ref}}` goes in with no quoting, so the shell parses the value. A space splits it, an apostrophe breaks the " +
    "command, and `;` or `$(…)` runs whatever follows.",
  mend:
    "Drop the `!`, and the engine passes the value as one word. The safe fix does so for a `string` that is the whole " +
    "value of an assignment in a command. Elsewhere it refuses, as you may want a command or several words: let the " +
    "model choose from an enum, or return a `string[]`.",
  upstreamHeading: HEADINGS.rawForm,
  examples: () => ({
    flagged: [
      afterAgent("title: string", commandTool("TITLE={{!outputs.plan.title}} ./announce")),
      afterAgent("check: string", commandTool("{{!outputs.plan.check}} --verbose")),
    ],
    quiet: [
      afterAgent("title: string", commandTool("TITLE={{outputs.plan.title}} ./announce")),
      afterAgent("count: int", commandTool("head -n {{!outputs.plan.count}} log.txt")),
      withVar('check: string = "make test"', commandTool("{{!vars.check}} --verbose")),
    ],
  }),
  checkBody(body, report, unit) {
    for (const found of referencesInShell(body)) {
      const { reference, quotes, heredoc } = found;
      const authors = reference.raw && !quotes && !heredoc?.quoted ? authorsOf(unit, body, reference) : undefined;
      if (!authors) continue;
      report({
        at: body.text.site(reference),
        message: `${reference.source} is pasted in unquoted, so the shell runs what ${authors.names} writes.`,
        note: `With the value ${heredoc ? "$(rm -r src)" : "x; rm -r src"}, the shell runs rm.`,
        related: authors.related,
        remedies: () => remedies(unit, body, found),
      });
    }
  },
});

function remedies(unit: Unit, body: ToolBody, found: ShellReference): Remedy[] {
  const { reference, assignment, word, heredoc } = found;
  const type = typeOf(unit, body, reference);
  const isCommand = body.field !== "script";
  const isAssigned = assignment !== undefined && assignment.value === word;
  const changes = dropBang(reference);
  if (isCommand && type === "string" && isAssigned && word.parts.length === 1) {
    return [bodyFix(body, "Drop the !", changes)];
  }
  const refusal = refuse("may-be-code", "It may be meant as a command or as several words, which needs the raw form.");
  if (heredoc) return [refusal, ...(type === "string[]" ? [] : moveToVariable(body, found))];
  if (isCommand && type === "string[]" && isAssigned) return [refusal, ...retypeAsJson(unit, body, reference, changes)];
  const words = isCommand && type === "string[]" ? "one word for each element" : "one word";
  return [refusal, ...bodySuggestion(body, "Drop the !", `The value arrives as ${words}, and is not parsed.`, changes)];
}
