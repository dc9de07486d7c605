import { isClosedSlot, originsOf } from "../../flow/origins";
import { manifestOf } from "../../model/manifest";
import { bodyScope } from "../../model/resolve";
import { varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { textOf } from "../../syntax/properties";
import { entriesOf, listAt, scalarAt, yamlAt } from "../../syntax/yaml";
import { bodySuggestion, cut } from "../edits/body";
import { commandTool, withVar } from "../examples";
import { HEADINGS } from "../headings";
import { referencesInShell, typeOf } from "../references";
import { defineRule } from "../rule";

const example = (reference: string) => ({
  "main.bot": `${withVar('title: string = ""', commandTool(`./note ${reference}`))}\nworkflow main:\n  entry: run\n  run -> done\n`,
  "manifest.yaml": 'schema_version: 1\nname: notes\ndispatch_vars:\n  title: "{{issue.title}}"\n',
});

/** The manifest fills it with what a stranger typed, and nothing constrains it. */
function isFromOutside(unit: Unit, name: string | undefined): boolean {
  const [manifest, slot] = [manifestOf(unit), varOf(unit, name)];
  const pattern = slot?.declaration.constraints.find(({ keyword }) => keyword.text === "matching")?.values[0];
  if (slot?.type !== "string" || isClosedSlot(slot) || /^\^.*\$$/.test(textOf(pattern) ?? "")) return false;
  return (
    listAt(manifest, "invocations").some((invocation) => scalarAt(invocation, "args_var")?.text === name) ||
    entriesOf(yamlAt(manifest, "dispatch_vars")).some(
      ({ key, value }) => key === name && /\{\{ *issue\.(?:title|body) *\}\}/.test(scalarAt(value)?.text ?? ""),
    )
  );
}

export const triggerVar = defineRule({
  id: "raw-ref/trigger-var",
  severity: "error",
  certainty: "decided",
  summary: "A raw reference pastes an issue's text, or a comment, into shell code.",
  why: "The manifest fills this var from outside, and `{{!ref}}` goes in with no quoting. Whoever can open an issue can run a command.",
  mend: "Drop the `!`.",
  upstreamHeading: HEADINGS.rawForm,
  examples: () => ({ flagged: [example("{{!vars.title}}")], quiet: [example("{{vars.title}}")] }),
  checkBody(body, report, unit) {
    for (const { reference, quotes, heredoc } of referencesInShell(body)) {
      if (!reference.raw || heredoc?.quoted || (typeOf(unit, body, reference) ?? "string") !== "string") continue;
      const origin = originsOf(unit, bodyScope(body), reference).find(
        (one) => one.kind === "var" && isFromOutside(unit, one.name),
      );
      if (origin?.kind !== "var") continue;
      const bang = body.text.text.indexOf("!", reference.start);
      report({
        at: body.text.site(reference),
        message: `The manifest fills ${origin.name} from outside, so with ${reference.source} the shell runs what a stranger writes.`,
        remedies: () =>
          bodySuggestion(
            body,
            "Drop the !",
            "The value arrives as one word, and is not parsed.",
            quotes || heredoc ? undefined : [cut(bang, bang + 1)],
          ),
      });
    }
  },
});
