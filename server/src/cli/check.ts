import { resolve } from "pathe";
import type { Diagnostic } from "../analysis/diagnostic";
import type { Workspace } from "../analysis/workspace";
import { isUnreadable } from "../model/sources";
import { InputError } from "../text/input-error";
import { defineCommand, Exit } from "./command";
import { botsNamedBy, openWorkspace, readStdin, RULE_FLAG, ruleFilter, shownPath } from "./inputs";
import { jsonReporter } from "./report/json";
import { textReporter } from "./report/text";
import { complain } from "./terminal";

const REPORTERS = { text: textReporter, json: jsonReporter };

async function botsToCheck(workspace: Workspace, operands: readonly string[], stdinName: string | undefined) {
  if (!operands.includes("-")) {
    if (stdinName !== undefined) throw new InputError("--stdin-filename goes with the path -.");
    return botsNamedBy(workspace.snapshot(), operands);
  }
  if (operands.length > 1) throw new InputError("The path - stands alone.");
  const path = resolve(stdinName ?? "stdin.bot");
  workspace.setText(path, await readStdin());
  return [path];
}

export const command = defineCommand({
  operands: "[PATH…]",
  flags: {
    format: { choices: ["text", "json"], help: "How to print the findings" },
    strict: { help: "Exit with 1 on a warning too" },
    rule: RULE_FLAG,
    "stdin-filename": { value: "FILE", help: "With the path -, the file that the standard input stands for" },
  },
  examples: ["botwright check", "botwright check bots/release.bot --strict --format json"],

  async run(operands, flags) {
    const wanted = ruleFilter(flags.rule);
    const workspace = await openWorkspace();
    const bots = await botsToCheck(workspace, operands, flags["stdin-filename"]);
    const reporter = REPORTERS[flags.format]();
    const fails = ({ severity }: Diagnostic) => severity === "error" || (flags.strict && severity === "warning");
    const reported = new Set<string>();
    let status: Exit = Exit.ok;

    for (const bot of bots) {
      if (reported.has(bot)) continue;
      const snapshot = workspace.separateSnapshot();
      const text = snapshot.text(bot);
      if (isUnreadable(text) && snapshot.diagnostics(bot).length === 0) {
        complain(`${shownPath(bot)} ${text.reason}.`);
        status = Exit.couldNotRun;
        continue;
      }
      for (const path of snapshot.filesReportedWith(bot).filter((path) => !reported.has(path))) {
        reported.add(path);
        const diagnostics = snapshot.diagnostics(path).filter(wanted);
        if (status === Exit.ok && diagnostics.some(fails)) status = Exit.found;
        reporter.add({ snapshot, path, diagnostics });
      }
    }
    reporter.finish();
    return status;
  },
});
