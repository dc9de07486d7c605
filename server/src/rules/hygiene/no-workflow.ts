import { defineRule, type Examples } from "../rule";

const TOOL = 'tool test:\n  command: "make test"\n';
const WORKFLOW = "workflow main:\n  entry: test\n  test -> done\n";

export const noWorkflow = defineRule({
  id: "hygiene/no-workflow",
  severity: "info",
  certainty: "decided",
  summary: "A file has no workflow, and no bot imports it.",
  why: "The engine cannot run it, and stops before it compiles anything. Botwright too checks only its syntax and its bodies.",
  mend: "Add a `workflow`, or put the file under `lib/` and import it from a bot.",
  examples: (): Examples => ({
    flagged: [{ "main.bot": TOOL }, { "lib/tools.bot": TOOL }],
    quiet: [
      { "main.bot": `${TOOL}\n${WORKFLOW}` },
      { "main.bot": `import "lib/tools.bot"\n\n${WORKFLOW}`, "lib/tools.bot": TOOL },
      { "main.bot": "" },
      { "main.bot": "## Notes.\n" },
    ],
  }),
  check(unit, report) {
    const first = unit.settings || unit.hasUnreadText ? undefined : unit.main.declarations[0];
    if (!first) return;
    const message = unit.orphan
      ? "No bot beside lib/ imports this file, so its names and settings are not checked."
      : "This file has no workflow, so it cannot run, and its names and settings are not checked.";
    report({ at: first.keyword.site, message });
  },
});
