import { gitCommandOf } from "../../flow/heuristics/commands";
import { runsOf } from "../../flow/tools/runs";
import { documentInside, isUnreadable, pathIn } from "../../model/sources";
import type { Unit } from "../../model/unit";
import { bodySuggestion, putAt } from "../edits/body";
import { shellCommandAt } from "../edits/located";
import { commandTool } from "../examples";
import { defineRule } from "../rule";

function ignoresSkills({ sources, folder }: Unit): boolean {
  const file = documentInside(sources, folder, pathIn(folder, ".gitignore"));
  return !isUnreadable(file) && /^\/?\.claude\/?\r?$/m.test(file.text);
}

export const engineFiles = defineRule({
  id: "hygiene/engine-files",
  severity: "info",
  certainty: "suspected",
  summary: "A `git add` or a `git clean` of the whole tree takes in the engine's own files.",
  why: "The engine puts `.claude/`, with the skills, in the workspace. Staging everything commits them. Cleaning deletes them in the middle of the run, which is a warning.",
  mend: "Add `-- ':/' $ITERION_TREE_NOISE`, or to a clean `-- . ':(exclude).claude'`.",
  examples: () => ({
    flagged: [commandTool("git add -A"), commandTool("git clean -fd")],
    quiet: [commandTool("git add -A -- ':/' $ITERION_TREE_NOISE"), commandTool("git add -A docs")],
  }),
  checkBody(body, report, unit) {
    if (/\.claude|tree_noise/i.test(body.text.text)) return;
    for (const { argv, site, command } of runsOf(body)) {
      const [verb = "", ...words] = gitCommandOf(argv);
      const [options, paths] = [
        words.filter((word) => /^-./.test(word) && word !== "--"),
        words.filter((word) => !word.startsWith("-")),
      ];
      const has = (option: RegExp) => options.some((word) => option.test(word));
      const isWhole = paths.every((path) => path === "." || path === ":/");
      const stages = verb === "add" && !has(/^(?:-u|--update|-n)$/) && (paths.length > 0 || has(/^(?:-A|--all)$/));
      const cleans = verb === "clean" && has(/^-[a-z]*f/) && has(/^-[a-z]*d/) && !has(/^(?:-[a-z]*[neX]|--exclude)/);
      if (!isWhole || !(stages || cleans) || ignoresSkills(unit)) continue;
      const end =
        paths.length === 0 && body.field === "command"
          ? shellCommandAt(body, command.at)?.words.at(-1)?.end
          : undefined;
      const exclusion = stages ? " -- ':/' $ITERION_TREE_NOISE" : " -- . ':(exclude).claude'";
      report({
        at: site,
        severity: cleans ? "warning" : undefined,
        message: `Unless the repository ignores .claude/, this ${stages ? "stages the engine's skills with the work" : "deletes the engine's skills in the middle of the run"}.`,
        remedies: () =>
          bodySuggestion(
            body,
            "Leave the engine's files out",
            "They are left as they are.",
            end === undefined ? undefined : [putAt(end, exclusion)],
          ),
      });
    }
  },
});
