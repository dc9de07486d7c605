import { isClosed } from "../../flow/origins";
import type { ToolBody } from "../../model/bodies";
import { bodyScope } from "../../model/resolve";
import { refuse, type Remedy } from "../../text/remedy";
import { bodyFix, bodySuggestion } from "../edits/body";
import { literalRefusal, outOfLiteral } from "../edits/literals";
import { dropBang } from "../edits/quotes";
import { afterAgent, scriptTool, withVar } from "../examples";
import { HEADINGS } from "../headings";
import { authorsOf, referencesInScript, type ScriptReference, typeOf } from "../references";
import { defineRule } from "../rule";

const AS_STRING = "The value arrives as a string, whatever characters it holds.";

export const inScript = defineRule({
  id: "raw-ref/in-script",
  severity: "error",
  certainty: "decided",
  summary: "A raw `string` reference stands in a JavaScript or Python script.",
  why:
    "The value goes in with no quotes and no escapes, so it is read as code: `const v = 4.18.1;` is a syntax error. " +
    "Inside a string literal it works until the value has a quote, a backslash or a line break, so there it is a " +
    "warning.",
  mend: "Drop the `!` and any quotes, and the engine writes a proper string. The fix refuses when the literal holds other text or has a prefix. It is a suggestion where the value may be meant as code, such as `False` or `3`, or may be missing.",
  upstreamHeading: HEADINGS.rawForm,
  examples: () => ({
    flagged: [
      afterAgent("version: string", scriptTool("js", "const version = {{!outputs.plan.version}};")),
      afterAgent("note: string", scriptTool("py", 'note = "{{!outputs.plan.note}}"')),
    ],
    quiet: [
      afterAgent("version: string", scriptTool("js", "const version = {{outputs.plan.version}};")),
      afterAgent("rows: json", scriptTool("js", "const rows = {{!outputs.plan.rows}};")),
      withVar('setup: string = "import json"', scriptTool("py", "{{!vars.setup}}\nprint(1)")),
    ],
  }),
  checkBody(body, report, unit) {
    for (const found of referencesInScript(body)) {
      const { reference, place } = found;
      if (!reference.raw || typeOf(unit, body, reference) !== "string") continue;
      const authors = authorsOf(unit, body, reference);
      const isCode = place.kind === "code";
      if (isCode ? place.aloneOnLine && !authors : isClosed(unit, bodyScope(body), reference)) continue;
      report({
        at: body.text.site(reference),
        severity: isCode ? undefined : "warning",
        message: isCode
          ? `${reference.source} is pasted in with no quotes, so its value is read as code.`
          : `${reference.source} is pasted in with no escapes, so a quote or a backslash in its value breaks this literal.`,
        note: isCode ? "The value 4.18.1 is a syntax error, and the value main an unknown name." : undefined,
        related: authors?.related,
        remedies: () => remedies(body, found),
      });
    }
  },
});

function remedies(body: ToolBody, { reference, script, place }: ScriptReference): Remedy[] {
  if (place.kind === "code") return [bodyFix(body, "Drop the !", dropBang(reference))];
  if (place.kind !== "string")
    return [refuse("mixed-quotes", "It is part of a pattern. Build that with new RegExp().")];
  const opened = outOfLiteral(script, place.literal, reference);
  const changes = opened && [...opened, ...dropBang(reference)];
  const refusal = literalRefusal(script, place.literal, place.hugged);
  if (!refusal) return changes ? [bodyFix(body, "Drop the ! and the quotes", changes)] : [];
  return [refusal, ...bodySuggestion(body, "Take the reference out of the string, and drop the !", AS_STRING, changes)];
}
