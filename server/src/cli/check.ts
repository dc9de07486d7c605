import { CONFIG_NAME } from "../analysis/config";
import { type Diagnostic, inFileOrder } from "../analysis/diagnostic";
import type { Workspace } from "../analysis/workspace";
import { absolutePath } from "../host/node-disk";
import { isUnreadable } from "../model/sources";
import { InputError } from "../text/input-error";
import { count } from "../text/words";
import { Baseline } from "./baseline";
import { defineCommand, Exit } from "./command";
import { eachBot, type Visit } from "./each-bot";
import { botsNamedBy, exclusionOf, openWorkspace, readStdin, RULE_FLAG, ruleFilter, shownPath } from "./inputs";
import { conciseReporter } from "./report/concise";
import { githubReporter } from "./report/github";
import { jsonReporter } from "./report/json";
import { sarifReporter } from "./report/sarif";
import { textReporter } from "./report/text";
import { Skipped } from "./skipped";
import { complain, tell } from "./terminal";

const REPORTERS = {
  text: textReporter,
  concise: conciseReporter,
  json: jsonReporter,
  sarif: sarifReporter,
  github: githubReporter,
};

async function botsToCheck(workspace: Workspace, operands: readonly string[], stdinName: string | undefined) {
  if (!operands.includes("-")) {
    if (stdinName !== undefined) throw new InputError("--stdin-filename goes with the path -.");
    return botsNamedBy(workspace.snapshot(), operands);
  }
  if (operands.length > 1) throw new InputError("The path - stands alone.");
  const path = absolutePath(stdinName ?? "stdin.bot");
  workspace.setText(path, await readStdin());
  return [path];
}

async function loadShellCheck(operands: readonly string[]): Promise<(visit: Visit) => Promise<Diagnostic[]>> {
  const [{ shellCheckFindings }, { findShellCheck }] = await Promise.all([
    import("../analysis/shellcheck"),
    import("../host/shellcheck"),
  ]);
  const shellCheck = findShellCheck({ untrusted: operands });
  if (!shellCheck) throw new InputError("--shellcheck needs shellcheck on the PATH, outside the project.");
  return async ({ snapshot, bot }) => {
    const unit = snapshot.unitOf(bot);
    return unit ? shellCheckFindings(snapshot, unit, shellCheck) : [];
  };
}

export const command = defineCommand({
  operands: "[PATH…]",
  flags: {
    format: { choices: ["text", "concise", "json", "sarif", "github"], help: "How to print the findings" },
    strict: { help: "Exit with 1 on a warning too" },
    hints: { help: "List the hints too, which the text and concise formats otherwise leave out" },
    rule: RULE_FLAG,
    shellcheck: { help: "Also run ShellCheck on the shell bodies" },
    baseline: { value: "FILE", help: "Leave out the findings that this file lists" },
    "write-baseline": { value: "FILE", help: "List today's findings in this file, in place of reporting them" },
    "stdin-filename": { value: "FILE", help: "With the path -, the file that the standard input stands for" },
  },
  examples: ["botwright check", "botwright check bots/release.bot --strict --format json"],

  async run(operands, flags) {
    const wanted = ruleFilter(flags.rule);
    const shellCheck = flags.shellcheck ? await loadShellCheck(operands) : undefined;
    const recording = flags["write-baseline"] === undefined ? undefined : new Baseline(flags["write-baseline"]);
    const accepted = flags.baseline === undefined || recording ? undefined : Baseline.read(flags.baseline);
    const workspace = await openWorkspace();
    const reporter = REPORTERS[flags.format]({ hints: flags.hints || flags.rule.length > 0 });
    const fails = ({ severity }: Diagnostic) => severity === "error" || (flags.strict && severity === "warning");
    const skipped = new Skipped();
    let status: Exit = Exit.ok;

    for await (const visit of eachBot(workspace, await botsToCheck(workspace, operands, flags["stdin-filename"]))) {
      const { snapshot, bot, paths, failure } = visit;
      const text = snapshot.text(bot);
      const problem = failure ?? (isUnreadable(text) && snapshot.diagnostics(bot).length === 0 && text.reason);
      if (problem) {
        complain(`${shownPath(bot)} ${problem}.`);
        status = Exit.couldNotRun;
        continue;
      }
      if (!isUnreadable(text) && !snapshot.unitOf(bot) && !bot.endsWith(`/${CONFIG_NAME}`)) {
        skipped.add(shownPath(bot), "not a bot, and no part of one");
        continue;
      }
      const extra = (await shellCheck?.(visit)) ?? [];
      for (const path of paths) {
        // An excluded fragment is read for the sake of its bot, and gets no findings.
        const exclusion = exclusionOf(snapshot, path);
        if (exclusion) {
          skipped.add(shownPath(path), exclusion);
          continue;
        }
        const diagnostics = [...snapshot.diagnostics(path), ...extra.filter(({ location }) => location.path === path)]
          .filter((diagnostic) => wanted(diagnostic) && !accepted?.take(snapshot, diagnostic))
          .sort(inFileOrder);
        if (recording) {
          for (const diagnostic of diagnostics) recording.add(snapshot, diagnostic);
          continue;
        }
        if (status === Exit.ok && diagnostics.some(fails)) status = Exit.found;
        reporter.add({ snapshot, path, diagnostics });
      }
    }
    skipped.tell();
    if (recording) tell(`The baseline lists ${count(recording.write(), "finding")}.`);
    else reporter.finish();
    return status;
  },
});
