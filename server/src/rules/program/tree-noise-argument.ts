import { siteOf } from "../../embedded/summary/values/values";
import { summaryOf } from "../../flow/tools/summary";
import { bodySuggestion, put } from "../edits/body";
import { scriptTool } from "../examples";
import { defineRule } from "../rule";

const example = (argument: string) =>
  scriptTool("py", `import shlex, subprocess\nsubprocess.run(['git', 'status', '--', ':/', ${argument}], check=True)`);

export const treeNoiseArgument = defineRule({
  id: "program/tree-noise-argument",
  severity: "warning",
  certainty: "decided",
  summary: "A script passes `{{run.tree_noise}}` to a program as one argument.",
  why: "It holds several pathspecs with spaces between. As one argument it is a single pathspec that excludes nothing.",
  mend: "Split it first, as with `*shlex.split({{run.tree_noise}})`.",
  examples: () => ({ flagged: [example("{{run.tree_noise}}")], quiet: [example("*shlex.split({{run.tree_noise}})")] }),
  checkBody(body, report) {
    if ((body.language !== "python" && body.language !== "javascript") || !body.text.text.includes("tree_noise"))
      return;
    const { reads, commands } = summaryOf(body);
    for (const read of reads) {
      if (
        read.kind !== "reference" ||
        read.template.kind !== "reference" ||
        read.template.namespace !== "run" ||
        read.template.path[0] !== "tree_noise"
      )
        continue;
      const isIt = (value: (typeof read)["value"]) =>
        value === read.value || (value.kind === "unknown" && value.from.length === 1 && value.from[0] === read.value);
      const word = commands.flatMap(({ argv }) => argv).find(({ value, many }) => !many && isIt(value));
      if (!word) continue;
      const { source } = read.template;
      const isInList = word.at?.start === read.at.start && body.language === "python";
      report({
        at: siteOf(read.at),
        message: `${source} holds several pathspecs, and as one argument it excludes nothing.`,
        remedies: () =>
          bodySuggestion(
            body,
            "Split it",
            "Each pathspec is an argument.",
            isInList ? [put(read.at, `*__import__("shlex").split(${source})`)] : undefined,
          ),
      });
    }
  },
});
