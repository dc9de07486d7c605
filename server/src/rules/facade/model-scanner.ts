import { builtInVerdict } from "../../shell/verdict";
import { type ModelCount, modelCountsOf } from "../../flow/model-counts";
import { ownName } from "../../flow/roles";
import type { Unit } from "../../model/unit";
import type { Suggestion } from "../../text/remedy";
import { sliceOf } from "../../text/span";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, prompted, reviewer, tool } from "./examples";
import { insertTool, placeholder } from "./scaffolds";
import { headerOf } from "./wording";

const example = (node: string, declaration: string) =>
  bot([builder(), declaration], `build -> ${node}`, `${node} -> done when "left == 0"`, `${node} -> fail`);

export const modelScanner = defineRule({
  id: "facade/model-scanner",
  severity: "warning",
  certainty: "suspected",
  summary: "The search or count that decides whether the work is finished is made by a model.",
  why: "A model can miscount, search the wrong folder, or explain a match away. Its number looks like a measurement, and is an opinion.",
  mend: "Make the count in a tool node, and put `left == 0` in the condition.",
  upstreamHeading: HEADINGS.scanner,
  examples: () => ({
    flagged: [
      example("review", reviewer(["left: int"], ...prompted("Run `grep -rl oldlib .` and report the total as left."))),
      example("review", reviewer(["left: int"], ...prompted("Set left to the number of files that import oldlib."))),
    ],
    quiet: [example("scan", tool("scan", `printf '{"left":%d}' "$(grep -rl oldlib . | wc -l)"`, "left: int"))],
  }),
  check(unit, report) {
    for (const [node, counts] of modelCountsOf(unit)) {
      const count = counts.find(({ scan }) => scan) ?? counts[0];
      if (!count) continue;
      report({
        at: headerOf(node),
        about: node,
        message: `${count.field.name} helps decide that the work is finished, but it is what ${ownName(node)} says it found, and no tool searches.`,
        note: "If the model misses a match or explains it away, the run succeeds with the work undone.",
        related: [
          { at: count.prompt.site(count.span), label: "the model is asked to search or count here" },
          { at: count.edge.syntax.site, label: "the edge that depends on it" },
        ],
        remedies: () => searchInTool(unit, count),
      });
    }
  },
});

function searchInTool(unit: Unit, { prompt, scan, edge }: ModelCount): Suggestion[] {
  const target = edge.syntax.to.text;
  // A count prints 0 for no match, so only a plain list of matches can be tested for being empty.
  const written = scan?.fenced ? sliceOf(prompt.text, scan) : undefined;
  const listing =
    written && !/\{\{|\n|\bwc\b| -[a-zA-Z]*[cq]/.test(written) && builtInVerdict(written, "bash").parses
      ? written
      : undefined;
  return insertTool(unit, [edge], {
    stem: "nothing_left",
    command: listing ? `test -z "$(${listing})"` : placeholder("a search that fails if anything is left"),
    title: `Search in a tool before ${target}`,
    changes: listing
      ? `The run fails before ${target} if the search finds anything.`
      : `The run fails before ${target} until you write the new tool's command.`,
  });
}
