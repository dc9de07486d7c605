import { originsOf, successOf } from "../../embedded/summary/dependencies";
import type { Exit, ToolSummary } from "../../embedded/summary/summary";
import { given } from "../../embedded/summary/values/conditions";
import { siteOf } from "../../embedded/summary/values/values";
import { isRead } from "../../flow/read-fields";
import { ownName } from "../../flow/roles";
import { summaryOf } from "../../flow/tools/summary";
import { bodySuggestion, putAt } from "../edits/body";
import { commandTool, scriptTool } from "../examples";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { promisedFields, withOutput } from "./printing";
import { answeringExitsOf, onePerPlace } from "./prints";

const example = (tool: string) =>
  `${withOutput("found: bool", tool)}\nworkflow w:\n  entry: run\n  run -> done when found\n  run -> fail else\n`;

export const noAnswer = defineRule({
  id: "output/no-answer",
  severity: "error",
  certainty: "decided",
  summary: "A tool can end with status 0 and print nothing, though a field of its output is read.",
  why: "The engine takes blank output for an empty answer. No edge that tests a field is taken, and a body that reads one is refused. It is a warning where only some runs end so.",
  mend: "Print the object before each way out, or exit with another status. `jq` needs `-n` where it has no input.",
  upstreamHeading: HEADINGS.output,
  examples: () => ({
    flagged: [
      example(commandTool("jq '{found: true}'")),
      example(scriptTool("py", "import json\njson.dumps({'found': True})")),
    ],
    quiet: [example(commandTool("jq -n '{found: true}'")), example(commandTool("./probe"))],
  }),
  checkBody(body, report, unit) {
    const exits = answeringExitsOf(unit, body);
    const blanks = exits.filter(({ output }) => output.kind === "blank");
    const field =
      blanks.length > 0
        ? [...(promisedFields(unit, body)?.keys() ?? [])].find((name) => isRead(unit, body.node, name))
        : undefined;
    if (field === undefined) return;
    const summary = summaryOf(body);
    const isAlways = blanks.length === exits.length && summary.unread.length === 0;
    const jq = summary.commands.find(
      ({ inner, output, stdout }) => inner === "jq" && stdout === "inherited" && output.kind === "constant",
    );
    const word = jq?.at.text === body.text ? jq.syntax?.command.words[0] : undefined;
    for (const { at, cause } of onePerPlace(
      isAlways ? blanks.slice(0, 1) : blanks.filter((exit) => isPlainlyTaken(summary, exit)),
      ({ at }) => at,
    )) {
      report({
        at: word ? body.text.site(word) : cause === "exit" ? siteOf(at) : body.property.key.site,
        severity: isAlways ? undefined : "warning",
        message: word
          ? `With no input and no -n, jq prints nothing, so ${field} is missing.`
          : `${ownName(body.node)} ${isAlways ? "ends" : "can end"} ${cause === "exit" ? "here " : ""}with status 0 and prints nothing, so ${field} is missing.`,
        remedies: () =>
          bodySuggestion(body, "Add -n", "jq runs the filter once, with no input.", word && [putAt(word.end, " -n")]),
      });
    }
  },
});

/** The author wrote this way out, or it follows from a failure alone. Tests of values may cover every case unseen. */
function isPlainlyTaken(summary: ToolSummary, { cause, when }: Exit): boolean {
  if (!summary.isExact) return false;
  const origins = originsOf(given(when, successOf(summary)));
  return cause === "exit" || (origins.length > 0 && origins.every(({ kind }) => kind === "status" || kind === "file"));
}
