import { whyNotRewritten } from "../analysis/config";
import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import { fixAll, type FixOptions, type FixResult } from "../fixes/fix-all";
import { isUnreadable } from "../model/sources";
import { visibleLine } from "../text/escape";
import { InputError } from "../text/input-error";
import type { Fix, Refusal } from "../text/remedy";
import { count } from "../text/words";
import { defineCommand, Exit } from "./command";
import { conversionOf, FROM_UTF16, GUESSED_ENCODING } from "./convert";
import { eachBot, type Visit } from "./each-bot";
import { botsToRewrite, openWorkspace, RULE_FLAG, ruleFilter, shownPath } from "./inputs";
import { pathAndPlace } from "./report/code-frame";
import { rangeOf } from "./report/report";
import { printDiff, save } from "./save";
import { complain, print, printJson, tell } from "./terminal";

/** One run of the command: what it has fixed and refused so far, and its exit status. */
class FixRun {
  readonly fixed: { path: string; code: string; title: string; safety: string }[] = [];
  readonly refused: { path: string; code: string; range: object; reason: string; refusal: string }[] = [];
  status: Exit = Exit.ok;

  constructor(
    private readonly options: FixOptions & Required<Pick<FixOptions, "wanted">> & { readonly diff: boolean },
    private readonly say: (line: string) => void,
  ) {}

  /** Saves a bot as UTF-8 if it is UTF-16. Gives whether there is more to do for it. */
  convert(snapshot: Snapshot, bot: string): boolean {
    const conversion = conversionOf(snapshot, bot);
    if (!conversion || !this.options.wanted(conversion.diagnostic)) return true;
    const { diagnostic, bytes, text } = conversion;
    if (text === undefined) {
      this.recordRefusal(snapshot, diagnostic, GUESSED_ENCODING);
      this.worsen(Exit.found);
    } else if (this.options.diff || save([{ path: bot, before: bytes, after: text }]).saved) {
      this.recordFix(diagnostic, FROM_UTF16);
      // No patch can change an encoding, or apply to the file before that is done.
      return !this.options.diff;
    } else this.worsen(Exit.couldNotRun);
    return false;
  }

  /** Gives whether it changed a file. */
  async fix({ snapshot, bot, paths, failure }: Visit): Promise<boolean> {
    const text = snapshot.text(bot);
    const problem = failure ?? (isUnreadable(text) ? text.reason : undefined);
    if (problem) {
      complain(`${shownPath(bot)} ${problem}.`);
      this.worsen(Exit.couldNotRun);
      return false;
    }
    const { after, applied, refused, changedPaths } = await this.written(snapshot, paths);
    for (const { diagnostic, fix } of applied) this.recordFix(diagnostic, fix);
    for (const { diagnostic, refusal } of refused) this.recordRefusal(after, diagnostic, refusal);
    const isError = (diagnostic: Diagnostic) => this.options.wanted(diagnostic) && diagnostic.severity === "error";
    if (paths.some((path) => after.diagnostics(path).some(isError))) this.worsen(Exit.found);
    return changedPaths.length > 0;
  }

  /** A bot's files are written together. If one cannot be, the fixes are worked out again without it. */
  private async written(snapshot: Snapshot, paths: readonly string[]): Promise<FixResult> {
    const unwritable = paths.filter((path) => whyNotRewritten(snapshot, path));
    for (;;) {
      const result = fixAll(snapshot, paths, { ...this.options, unwritable });
      const changes = result.changedPaths.map((path) => ({
        path,
        before: snapshot.lines(path).text,
        after: result.after.lines(path).text,
      }));
      if (this.options.diff) {
        for (const { path, before, after } of changes) await printDiff(path, before, after);
        return result;
      }
      const outcome = save(changes);
      if (outcome.saved) return result;
      unwritable.push(outcome.blamed);
      this.worsen(Exit.couldNotRun);
    }
  }

  private recordFix({ code, location }: Diagnostic, fix: Fix): void {
    const path = shownPath(location.path);
    this.fixed.push({ path, code, title: fix.title, safety: fix.safety });
    this.say(`${path}: fixed ${code}: ${fix.title}${fix.safety === "suggestion" ? `. ${fix.changes}` : ""}`);
  }

  private recordRefusal(snapshot: Snapshot, { code, location }: Diagnostic, { reason, detail }: Refusal): void {
    const range = rangeOf(snapshot, location);
    this.refused.push({ path: shownPath(location.path), code, range, reason, refusal: detail });
    this.say(`${pathAndPlace(snapshot, location)}: refused ${code} (${reason}): ${detail}`);
  }

  private worsen(status: Exit): void {
    if (status > this.status) this.status = status;
  }
}

export const command = defineCommand({
  operands: "[PATH…]",
  flags: {
    diff: { help: "Print the changes as a patch, and write nothing" },
    rule: RULE_FLAG,
    suggestions: {
      help: "Also mend errors and warnings in ways that change what the bot does; with --rule, any finding",
    },
    format: { choices: ["text", "json"], help: "How to list the fixes and refusals" },
  },
  examples: ["botwright fix --diff", "botwright fix bots/release.bot --rule quoting/quoted-ref"],

  async run(operands, { diff, rule, suggestions, format }) {
    if (diff && format === "json") throw new InputError("--diff prints a patch, so it has no JSON form.");
    const scope = rule.length > 0 ? "chosen" : "bulk";
    const run = new FixRun({ wanted: ruleFilter(rule), suggestions: suggestions ? scope : undefined, diff }, (line) => {
      if (diff) tell(line);
      else if (format === "text") print(`${visibleLine(line)}\n`);
    });
    const workspace = await openWorkspace();
    const named = botsToRewrite(workspace.snapshot(), operands);
    // Encodings come first, since a bot cannot be fixed while one of its fragments is unreadable.
    const bots = named.filter((bot) => run.convert(workspace.snapshot(), bot));
    workspace.diskChanged();
    for await (const visit of eachBot(workspace, bots)) if (await run.fix(visit)) workspace.diskChanged();

    const { fixed, refused } = run;
    if (format === "json") printJson({ fixed, refused });
    else if (named.length === 0) tell("No bot was checked, so nothing was fixed.");
    else tell(`${diff ? "Would fix" : "Fixed"} ${count(fixed.length, "finding")}; refused ${refused.length}.`);
    return run.status;
  },
});
