import { hasKnownEdges } from "../../flow/certainty";
import { uncheckedEdgesInto } from "../../flow/landing";
import { commitToolsOf, ownName } from "../../flow/roles";
import { toolFactsOf } from "../../flow/tools/tool";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, SAVE, tool } from "./examples";
import { insertCheck } from "./scaffolds";
import { headerOf, pointAt } from "./wording";

export const uncheckedCommit = defineRule({
  id: "facade/unchecked-commit",
  severity: "warning",
  certainty: "suspected",
  summary: "An agent's work is committed or pushed with no check, reviewer or person on the way.",
  why: "Whatever the agent left in the tree goes in: code that does not build, a stub, a deleted test. A check that runs after the commit comes too late.",
  mend: "Put a tool that fails for bad work before the commit, or start the commit's own command with one: `go test ./... && git commit`.",
  upstreamHeading: HEADINGS.scanner,
  examples: () => ({
    flagged: [bot([builder(), SAVE], "build -> save", "save -> done")],
    quiet: [
      bot([builder(), tool("tests", "go test ./..."), SAVE], "build -> tests", "tests -> save", "save -> done"),
      bot([builder(), tool("save", "go test ./... && git commit -qam change")], "build -> save", "save -> done"),
      bot([builder(), tool("remind", "echo 'Now run git commit.'")], "build -> remind", "remind -> done"),
    ],
  }),
  check(unit, report) {
    if (!hasKnownEdges(unit)) return;
    for (const node of commitToolsOf(unit).values()) {
      const arrivals = uncheckedEdgesInto(unit, node);
      const [writer, { commit }] = [arrivals[0]?.writer, toolFactsOf(node)];
      if (!writer || !commit) continue;
      report({
        at: headerOf(node),
        about: node,
        message: `${ownName(node)} runs ${commit.name} on whatever ${ownName(writer)} left, with no check in between.`,
        note: "Work that does not even build gets there.",
        related: [
          pointAt(writer, "the agent that changes the files"),
          { at: commit.site, label: "the work lands here" },
        ],
        remedies: () =>
          insertCheck(
            unit,
            arrivals.map(({ edge }) => edge),
          ),
      });
    }
  },
});
