import { uncheckedCommitsOf } from "../../flow/gates/faults";
import { ownName, ownNameOf } from "../../flow/roles";
import { toolFactsOf } from "../../flow/tools/tool";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, SAVE, tool } from "./examples";
import { insertCheck } from "./scaffolds";
import { headerOf, pointAtName, witnessed } from "./wording";

export const uncheckedCommit = defineRule({
  id: "facade/unchecked-commit",
  severity: "warning",
  certainty: "suspected",
  summary: "An agent's work is committed or pushed with no check, reviewer or person on the way.",
  why: "Whatever the agent left in the tree goes in: code that does not build, a stub, a deleted test. A check after a push comes too late, and so does one after a commit, unless the workflow says `worktree: auto`.",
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
  checkNode(node, report, unit) {
    const { commit } = toolFactsOf(node);
    const arrivals = commit ? uncheckedCommitsOf(unit).filter(({ tool }) => tool === node.name) : [];
    const way = arrivals[0]?.way;
    if (!commit || !way) return;
    report({
      at: headerOf(node),
      message: `${ownName(node)} runs ${commit.name} on whatever ${ownNameOf(unit, way.writer)} left, with no check in between.`,
      ...witnessed(unit, way),
      related: [
        pointAtName(unit, way.writer, "the agent that changes the files"),
        { at: commit.site, label: "the work lands here" },
      ],
      remedies: () => insertCheck(unit, [...new Set(arrivals.map(({ edge }) => edge))]),
    });
  },
});
