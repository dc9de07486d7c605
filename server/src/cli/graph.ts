import { graphOf } from "../features/graph";
import { graphMermaid, graphText } from "../features/graph-formats";
import type { WorkflowGraph } from "../features/graph-types";
import { InputError } from "../text/input-error";
import { defineCommand, Exit } from "./command";
import { openBot, shownPath } from "./inputs";
import { rangeOf } from "./report/report";
import { print, printJson } from "./terminal";

function savedPathIn({ grade, witness }: WorkflowGraph): string {
  if (witness?.savedPath) return witness.savedPath;
  throw new InputError(
    witness
      ? `No values were found that replay this way: ${witness.story}.`
      : `There is no witness, since the workflow ${grade === "Enforced" ? "is Enforced" : "has no proven grade"}.`,
  );
}

export const command = defineCommand({
  operands: "FILE",
  flags: {
    format: {
      choices: ["text", "mermaid", "json", "witness"],
      help: "How to print it. witness is a saved path on which bad work lands",
    },
  },
  examples: ["botwright graph main.bot", "botwright graph main.bot --format mermaid > main.mmd"],

  async run(operands, { format }) {
    const { snapshot, unit } = await openBot(operands);
    const graph = graphOf(snapshot, unit, (at) => ({ path: shownPath(at.path), range: rangeOf(snapshot, at) }), {
      savedPaths: format === "json" || format === "witness",
    });
    if (format === "json") printJson({ ...graph, grade: graph.grade ?? null });
    else if (format === "witness") print(savedPathIn(graph));
    else print(format === "mermaid" ? graphMermaid(graph) : graphText(graph));
    return Exit.ok;
  },
});
