import { graphOf } from "../features/graph";
import { graphMermaid, graphText } from "../features/graph-formats";
import { defineCommand, Exit } from "./command";
import { openBot, shownPath } from "./inputs";
import { rangeOf } from "./report/report";
import { print, printJson } from "./terminal";

export const command = defineCommand({
  operands: "FILE",
  flags: { format: { choices: ["text", "mermaid", "json"], help: "How to print it" } },
  examples: ["botwright graph main.bot", "botwright graph main.bot --format mermaid > main.mmd"],

  async run(operands, { format }) {
    const { snapshot, unit } = await openBot(operands);
    const graph = graphOf(snapshot, unit, (at) => ({ path: shownPath(at.path), range: rangeOf(snapshot, at) }));
    if (format === "json") printJson({ ...graph, grade: graph.grade ?? null });
    else print(format === "mermaid" ? graphMermaid(graph) : graphText(graph));
    return Exit.ok;
  },
});
