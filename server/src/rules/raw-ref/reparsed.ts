import { invocationOf } from "../../embedded/shell/invocation";
import { originsOf } from "../../embedded/summary/dependencies";
import type { Use } from "../../embedded/summary/summary";
import { siteOf } from "../../embedded/summary/values/values";
import { summaryOf } from "../../flow/tools/summary";
import type { ToolBody } from "../../model/bodies";
import { type Reference, referencesOf } from "../../syntax/strings/template";
import { afterAgent, commandTool, withVar } from "../examples";
import { HEADINGS } from "../headings";
import { authorsOf, referencesInShell } from "../references";
import { defineRule } from "../rule";

const check = (body: string) => afterAgent("check: string", commandTool(body));

export const reparsed = defineRule({
  id: "raw-ref/reparsed",
  severity: "warning",
  certainty: "decided",
  summary: "Text from a model or a person is handed to `eval`, `sh -c` or `shell=True`.",
  why: "The engine quotes the value, and then a shell parses it all the same. It is a raw reference in disguise.",
  mend:
    "Let the model choose from an enum, and map each choice to a command. If the value is data, pass it as an " +
    "argument: `bash -c 'wc -l \"$1\"' _ {{input.file}}`.",
  overlaps: ["C346"],
  upstreamHeading: HEADINGS.rawForm,
  examples: () => ({
    flagged: [check("bash -c {{outputs.plan.check}}"), check('CHECK={{outputs.plan.check}}\neval "$CHECK"')],
    quiet: [
      afterAgent('check: string [enum: "test", "lint"]', commandTool("make {{outputs.plan.check}}")),
      check("bash -c 'echo \"$1\"' _ {{outputs.plan.check}}"),
      withVar('check: string = "make test"', commandTool("bash -c {{vars.check}}")),
    ],
  }),
  checkBody(body, report, unit) {
    if (body.namesTool || referencesOf(body.text).length === 0) return;
    const reported = new Set<Reference>();
    for (const use of summaryOf(body).uses) {
      const reference = referencesRunBy(body, use).find((one) => !reported.has(one) && authorsOf(unit, body, one));
      const authors = reference && authorsOf(unit, body, reference);
      if (!reference || !authors) continue;
      reported.add(reference);
      const { at, command } = use;
      report({
        at: siteOf(
          command?.syntax && command.at.text === at.text
            ? { ...at, start: invocationOf(command.syntax.command)?.word.start ?? at.start }
            : at,
        ),
        message: `This ${command?.syntax ? "command parses" : "parses"} ${reference.source} as code, so it runs what ${authors.names} writes.`,
        note: "With the value $(rm -r src), a shell runs rm.",
        related: authors.related,
      });
    }
  },
});

/** The references whose text reaches a place where it is run. One that is pasted in where it stands is another rule's. */
function referencesRunBy(body: ToolBody, { kind, value, at, command }: Use): Reference[] {
  if (kind !== "code" || (command?.syntax && command.inner !== undefined && command.inner !== "shell")) return [];
  return originsOf(value, "code").flatMap((origin) => {
    if (origin.kind !== "reference" || origin.template.kind !== "reference") return [];
    const isInPlace =
      value.kind === "unknown" && value.from[0] === origin && siteOf(origin.at).start === siteOf(at).start && !command;
    // In single quotes of a script, a plain reference is a read that the inner shell makes, and stays data.
    const isRead =
      body.field === "script" &&
      !origin.template.raw &&
      referencesInShell(body).some(
        ({ reference, quotes }) => reference === origin.template && quotes?.kind === "single-quoted",
      );
    return isInPlace || isRead ? [] : origin.template;
  });
}
