import { ancestorsOf } from "../../embedded/shell/tree";
import { closureOf, fieldsOf } from "../../embedded/summary/dependencies";
import type { Command } from "../../embedded/summary/summary";
import { gates } from "../../flow/guards";
import { type Argv, gitCommandOf } from "../../flow/heuristics/commands";
import { fateIn, runsOf } from "../../flow/tools/runs";
import { rescueOf, lastCarrierOf } from "../../flow/tools/status";
import { summaryOf } from "../../flow/tools/summary";
import { hasPostcondition } from "../../flow/tools/tool";
import { checkingStatus } from "../edits/statuses";
import { scriptTool } from "../examples";
import { defineRule } from "../rule";

const example = (options: string) =>
  "schema changes:\n  empty: bool\n\n" +
  scriptTool(
    "py",
    `import json, subprocess\nr = subprocess.run(['git', 'diff', 'main'], capture_output=True${options})\nprint(json.dumps({'empty': not r.stdout}))`,
  ) +
  "  output: changes\n\nworkflow w:\n  entry: run\n  run -> done when empty\n  run -> fail else\n";

/** It lists things, so that a failure looks like an empty list. Of `grep`, a failure is a plain "no". */
function listerIn(argv: Argv): string | undefined {
  const git = /^(?:diff|status|log|ls-files|rev-list|show|diff-tree)$/.exec(gitCommandOf(argv)[0] ?? "")?.[0];
  return git
    ? `git ${git}`
    : /^(?:gh \w+ (?:list|view|checks|diff)|gh api|kubectl get|curl)\b/.exec(argv.join(" "))?.[0];
}

/** `|| true`, or `2>/dev/null`, says that the author expects a failure. The status of `<( )` cannot be had. */
const isMeantToFail = ({ syntax }: Command) =>
  syntax !== undefined &&
  (rescueOf(lastCarrierOf(syntax.command)) !== undefined ||
    ancestorsOf(syntax.command).some((node) => node.kind === "substitution" && node.opener === "<(") ||
    syntax.command.redirections.some(({ descriptor, target }) => descriptor === "2" && target.value === "/dev/null"));

export const ignoredStatus = defineRule({
  id: "program/ignored-status",
  severity: "warning",
  certainty: "decided",
  summary: "A command's output decides where the run goes, and nothing looks at whether it failed.",
  why: "A `git diff` that fails prints nothing, and that reads as no changes. The run goes on as if the answer were true.",
  mend: "Let the failure end the tool, with `check=True` or `|| exit 1`, or read the status.",
  examples: () => ({ flagged: [example("")], quiet: [example(", check=True")] }),
  checkBody(body, report, unit) {
    if (body.namesTool || hasPostcondition(body.node)) return;
    const reported = new Set<number>();
    for (const { argv, command, site } of runsOf(body)) {
      const name = command.stdout === "captured" ? listerIn(argv) : undefined;
      if (!name || reported.has(site.start) || isMeantToFail(command) || fateIn(body, command) !== "lost") continue;
      const decides = [...fieldsOf(summaryOf(body))].find(
        ([field, { value }]) =>
          gates(unit, body.node, field) &&
          [...closureOf([value])].some((source) => source.kind === "output" && source.command === command),
      );
      if (!decides) continue;
      reported.add(site.start);
      report({
        at: site,
        message: `If ${name} fails, its empty output decides ${decides[0]} as though it had found nothing.`,
        remedies: () => checkingStatus(body, command.at),
      });
    }
  },
});
