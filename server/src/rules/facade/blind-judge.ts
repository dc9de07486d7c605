import { hasKnownEdges, mayHideTool, unsureNodesOf } from "../../flow/certainty";
import { gates } from "../../flow/guards";
import { writerBefore } from "../../flow/landing";
import { originsGivenTo } from "../../flow/read-fields";
import { backendOf, commitToolsOf, listsWriteTool, ownName, reviewersOf, writersOf } from "../../flow/roles";
import type { BotNode } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { itemsOf, propertyOf, textAt } from "../../syntax/properties";
import { suggestion } from "../../text/remedy";
import { setProperty } from "../edits/properties";
import { defineRule } from "../rule";
import { bot, builder, decides, reviewer, SAVE } from "./examples";
import { headerOf, pointAt } from "./wording";

const READ_ONLY_TOOLS = "[read_file, glob, grep]";

const example = (...properties: string[]) =>
  bot(
    [builder(), reviewer(["approved: bool"], ...properties), SAVE],
    "build -> review",
    ...decides("review", "approved", "save"),
    "save -> done",
  );

export const blindJudge = defineRule({
  id: "facade/blind-judge",
  severity: "warning",
  certainty: "suspected",
  summary: "A reviewer decides on changed files that it has no way to see.",
  why: "With `tools: []`, or on `claw` with no `tools:` line, a model has no tools. If no tool's output is handed to it either, all that it can grade is the builder's account of the work.",
  mend: "Give it read-only tools and tell it to use them, or show it a diff or a log that a tool collected.",
  upstreamHeading: "4. Tools on judges + explicit USE-TOOLS preamble",
  examples: () => ({
    flagged: [example("backend: claw", 'model: "m"'), example("backend: claude_code", "tools: []")],
    quiet: [example("backend: claw", 'model: "m"', `tools: ${READ_ONLY_TOOLS}`), example("backend: claude_code")],
  }),
  check(unit, report) {
    if (!hasKnownEdges(unit) || propertyOf(unit.settings, "mcp")) return;
    const changesFiles = commitToolsOf(unit).size > 0 || [...writersOf(unit).values()].some(listsWriteTool);
    for (const node of reviewersOf(unit)) {
      if (!hasNoTools(unit, node) || !gates(unit, node)) continue;
      const writer = writerBefore(unit, node);
      if (!writer || !changesFiles || isShownEvidence(unit, node)) continue;
      report({
        at: headerOf(node),
        about: node,
        message: `${ownName(node)} has no tools and is shown no tool's output, so it judges the work of ${ownName(writer)} without seeing it.`,
        note: "A confident summary passes, whatever the files hold.",
        related: [pointAt(writer, "the agent that changes the files")],
        remedies: () => [
          suggestion("Give it read-only tools", "It can read and search the workspace. Its prompt should tell it to.", [
            setProperty(node.declaration, "tools", READ_ONLY_TOOLS),
          ]),
        ],
      });
    }
  },
});

function hasNoTools(unit: Unit, node: BotNode): boolean {
  const tools = propertyOf(node, "tools");
  return !propertyOf(node, "mcp") && (tools ? itemsOf(tools).length === 0 : backendOf(unit, node) === "claw");
}

/** Or may be, for all we know. */
const isShownEvidence = (unit: Unit, node: BotNode) =>
  unsureNodesOf(unit).has(node.name) ||
  !/^(?:fresh|artifacts_only)$/.test(textAt(node, "session") ?? "fresh") ||
  propertyOf(node, "images") !== undefined ||
  originsGivenTo(unit, node).some(
    ({ kind }) => kind === "tool" || kind === "human" || (kind === "unknown" && mayHideTool(unit)),
  );
