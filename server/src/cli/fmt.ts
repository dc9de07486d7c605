import type { Snapshot } from "../analysis/snapshot";
import { format } from "../features/format";
import { isUnreadable } from "../model/sources";
import { visibleLine } from "../text/escape";
import { count } from "../text/words";
import { defineCommand, Exit } from "./command";
import { failureOf } from "./each-bot";
import { botsToRewrite, openWorkspace, shownPath } from "./inputs";
import { printDiff, save } from "./save";
import { complain, print, tell } from "./terminal";

/** A text in its place completes "The file …". */
function formatted(snapshot: Snapshot, path: string) {
  try {
    const file = snapshot.source(path);
    return isUnreadable(file) ? file.reason : { file, result: format(file) };
  } catch (error) {
    return failureOf(error);
  }
}

export const command = defineCommand({
  operands: "[PATH…]",
  flags: {
    check: { help: "Write nothing, list the files that would change, and exit 1 if there are any" },
    diff: { help: "Print the changes as a patch, and write nothing" },
  },
  examples: ["botwright fmt", "botwright fmt --check bots/"],

  async run(operands, { check, diff }) {
    const snapshot = (await openWorkspace()).snapshot();
    const paths = botsToRewrite(snapshot, operands);
    const statuses = new Set<Exit>();
    let changed = 0;

    for (const path of paths) {
      const attempt = formatted(snapshot, path);
      if (typeof attempt === "string") {
        complain(`${shownPath(path)} ${attempt}.`);
        statuses.add(Exit.couldNotRun);
        continue;
      }
      const { file, result } = attempt;
      if (result.kind === "refused") {
        complain(`${shownPath(path)} is left as it was. ${result.reason}`);
        statuses.add(Exit.found);
      } else if (result.edits.length === 0) continue;
      else if (check || diff || save([{ path, before: file.text, after: result.text }]).saved) {
        if (diff) await printDiff(path, file.text, result.text);
        else print(`${visibleLine(shownPath(path))}\n`);
        if (check) statuses.add(Exit.found);
        changed++;
      } else statuses.add(Exit.couldNotRun);
    }

    tell(`${check || diff ? "Would format" : "Formatted"} ${changed} of ${count(paths.length, "file")}.`);
    return Math.max(Exit.ok, ...statuses) as Exit;
  },
});
