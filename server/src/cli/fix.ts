import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import { fixAll, type FixResult } from "../fixes/fix-all";
import { isUnreadable } from "../model/sources";
import { visibleLine } from "../text/escape";
import { InputError } from "../text/input-error";
import { count } from "../text/words";
import { defineCommand, Exit } from "./command";
import { eachBot } from "./each-bot";
import { botsNamedBy, openWorkspace, RULE_FLAG, ruleFilter, shownPath } from "./inputs";
import { pathAndPlace } from "./report/code-frame";
import { rangeOf } from "./report/report";
import { printDiff, save } from "./save";
import { complain, print, printJson, tell } from "./terminal";

interface Outcome {
  readonly fixed: { path: string; code: string; title: string; safety: string }[];
  readonly refused: { path: string; code: string; range: object; reason: string; refusal: string }[];
}

/** Gives the paths that could not be written. */
async function write(snapshot: Snapshot, { after, changedPaths }: FixResult, asDiff: boolean): Promise<string[]> {
  const failed: string[] = [];
  for (const path of changedPaths) {
    const [before, text] = [snapshot.lines(path).text, after.lines(path).text];
    if (asDiff) await printDiff(path, before, text);
    else if (!save(path, before, text)) failed.push(path);
  }
  return failed;
}

function record(outcome: Outcome, result: FixResult, unwritten: readonly string[], say: (line: string) => void): void {
  for (const { diagnostic, fix, edits } of result.applied) {
    if (unwritten.some((path) => edits.has(path))) continue;
    const path = shownPath(diagnostic.location.path);
    outcome.fixed.push({ path, code: diagnostic.code, title: fix.title, safety: fix.safety });
    say(`${path}: fixed ${diagnostic.code}: ${fix.title}${fix.safety === "suggestion" ? `. ${fix.changes}` : ""}`);
  }
  for (const { diagnostic, refusal } of result.refused) {
    const { code, location } = diagnostic;
    const range = rangeOf(result.after, location);
    outcome.refused.push({
      path: shownPath(location.path),
      code,
      range,
      reason: refusal.reason,
      refusal: refusal.detail,
    });
    say(`${pathAndPlace(result.after, location)}: refused ${code} (${refusal.reason}): ${refusal.detail}`);
  }
}

export const command = defineCommand({
  operands: "[PATH…]",
  flags: {
    diff: { help: "Print the changes as a patch, and write nothing" },
    rule: RULE_FLAG,
    suggestions: { help: "Also apply the fixes that change what the bot does" },
    format: { choices: ["text", "json"], help: "How to list the fixes and refusals" },
  },
  examples: ["botwright fix --diff", "botwright fix bots/release.bot --rule quoting/quoted-ref"],

  async run(operands, flags) {
    if (flags.diff && flags.format === "json") throw new InputError("--diff prints a patch, so it has no JSON form.");
    const wanted = ruleFilter(flags.rule);
    const workspace = await openWorkspace();
    const say = (line: string) => {
      if (flags.diff) tell(line);
      else if (flags.format === "text") print(`${visibleLine(line)}\n`);
    };
    const isError = (diagnostic: Diagnostic) => wanted(diagnostic) && diagnostic.severity === "error";
    const outcome: Outcome = { fixed: [], refused: [] };
    let status: Exit = Exit.ok;

    for await (const { snapshot, bot, paths } of eachBot(workspace, botsNamedBy(workspace.snapshot(), operands))) {
      const text = snapshot.text(bot);
      if (isUnreadable(text)) {
        complain(`${shownPath(bot)} ${text.reason}.`);
        status = Exit.couldNotRun;
        continue;
      }
      const result = fixAll(snapshot, paths, { wanted, suggestions: flags.suggestions });
      const unwritten = await write(snapshot, result, flags.diff);
      record(outcome, result, unwritten, say);
      if (unwritten.length > 0) status = Exit.couldNotRun;
      else if (status === Exit.ok && paths.some((path) => result.after.diagnostics(path).some(isError)))
        status = Exit.found;
      if (result.changedPaths.length > 0) workspace.diskChanged();
    }

    if (flags.format === "json") printJson(outcome);
    else
      tell(
        `${flags.diff ? "Would fix" : "Fixed"} ${count(outcome.fixed.length, "finding")}; refused ${outcome.refused.length}.`,
      );
    return status;
  },
});
