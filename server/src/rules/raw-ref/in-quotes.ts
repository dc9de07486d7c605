import type { ShellReference } from "../../embedded/shell/context";
import { isClosed } from "../../flow/origins";
import type { ToolBody } from "../../model/bodies";
import { bodyScope } from "../../model/resolve";
import type { Unit } from "../../model/unit";
import { type Refusal, refuse, type Remedy } from "../../text/remedy";
import { bodyFix, bodySuggestion } from "../edits/body";
import { mixedQuotes } from "../edits/mixed-quotes";
import { dropBang, outOfQuotes, retypeAsJson } from "../edits/quotes";
import { afterAgent, commandTool } from "../examples";
import { HEADINGS } from "../headings";
import { authorsOf, referencesInShell, typeOf } from "../references";
import { defineRule } from "../rule";

const TITLE = "Drop the ! and the quotes";

export const inQuotes = defineRule({
  id: "raw-ref/in-quotes",
  severity: "warning",
  certainty: "decided",
  summary: "A raw reference sits inside shell quotes.",
  why:
    "The engine escapes nothing in a raw value, so its first apostrophe or quote ends your quotes, and the rest is " +
    "parsed as shell. It is an error when a model or a person writes the value.",
  mend:
    "Drop the `!` and the quotes, and the engine quotes the value itself. The safe fix does so for a `string` in a " +
    "command. It refuses when the quotes hold more, in a `script:`, for `json`, which older engines write " +
    "differently, and for a `string[]`, which would become several words: declare that one `json`.",
  overlaps: ["C137"],
  upstreamHeading: HEADINGS.rawForm,
  examples: () => ({
    flagged: [
      afterAgent("notes: string", commandTool("NOTES='{{!outputs.plan.notes}}' ./record")),
      afterAgent("title: string", commandTool('git commit -m "fix: {{!outputs.plan.title}}"')),
    ],
    quiet: [
      afterAgent("notes: string", commandTool("NOTES={{outputs.plan.notes}} ./record")),
      afterAgent("attempt: int", commandTool('echo "attempt {{!outputs.plan.attempt}}"')),
    ],
  }),
  checkBody(body, report, unit) {
    for (const found of referencesInShell(body)) {
      const { reference, quotes } = found;
      if (!reference.raw || !quotes || isClosed(unit, bodyScope(body), reference)) continue;
      const single = quotes.kind === "single-quoted";
      // The engine escapes a raw secret for single quotes.
      if (single && reference.namespace === "secrets") continue;
      const authors = authorsOf(unit, body, reference);
      if (!authors && typeOf(unit, body, reference) === undefined) continue;
      report({
        at: body.text.site(reference),
        severity: authors && "error",
        message: `${reference.source} is pasted in as it is, so the first ${single ? "apostrophe" : "double quote"} in ${
          authors ? `what ${authors.names} writes` : "its value"
        } ends these quotes.`,
        note: single ? "With the value it's, the shell reads 'it's'." : "A $(…) in the value is run, too.",
        related: authors?.related,
        remedies: () => remedies(unit, body, found),
      });
    }
  },
});

function remedies(unit: Unit, body: ToolBody, found: ShellReference): Remedy[] {
  const { reference, quotes, hugged } = found;
  const type = typeOf(unit, body, reference);
  const changes = [...outOfQuotes(quotes, reference), ...dropBang(reference)];
  if (type === "string[]" && body.field !== "script") {
    const refusal = refuse("list", "Without the !, a string[] is one word for each element, and no longer JSON.");
    return [refusal, ...(hugged ? retypeAsJson(unit, body, reference, changes) : [])];
  }
  if (!hugged) return mixedQuotes(body, found);
  const refusal = huggedRefusal(body, type);
  if (!refusal) return [bodyFix(body, TITLE, changes)];
  return [
    refusal,
    ...bodySuggestion(body, TITLE, "On a current engine, the value arrives whole, as one word.", changes),
  ];
}

function huggedRefusal({ field }: ToolBody, type: string | undefined): Refusal | undefined {
  if (field === "script")
    return refuse("in-script", "In a shell script, older engines write a plain reference as JSON.");
  if (type === "json") return refuse("json", "Older engines write a json list as several words.");
  return type === "string" ? undefined : refuse("unknown-type", "The value may be a list. Declare its type.");
}
