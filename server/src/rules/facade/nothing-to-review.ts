import { isWhollyKnown } from "../../flow/certainty";
import { worktreeOf } from "../../flow/gates/landings";
import { gates } from "../../flow/guards";
import { gitCommandOf } from "../../flow/heuristics/commands";
import { UNCOMMITTED_DIFF } from "../../flow/heuristics/words";
import { isNegative, promptLinesOf } from "../../flow/prompt-lines";
import { isWriter, mayReview, ownName } from "../../flow/roles";
import { changesSomething, isUnreadable } from "../../flow/tools/observations";
import { isPartlyUnread } from "../../flow/tools/runs";
import { toolFactsOf } from "../../flow/tools/tool";
import type { BotNode } from "../../model/graph";
import { promptsOf } from "../../model/prompts";
import type { Unit } from "../../model/unit";
import { suggestion } from "../../text/remedy";
import type { Site } from "../../text/site";
import { setProperty } from "../edits/properties";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, decides, prompted, reviewer } from "./examples";

const REVIEW = reviewer(["approved: bool"], ...prompted("Run git diff HEAD and judge the changes."));
const ALONE = bot([REVIEW], ...decides("review", "approved"));

export const nothingToReview = defineRule({
  id: "facade/nothing-to-review",
  severity: "warning",
  certainty: "suspected",
  summary: "Uncommitted changes are reviewed in a fresh worktree, which has none.",
  why: "Unless the workflow says `worktree: none`, a run starts in a new checkout of the last commit. What the user has not committed is not in it, so the reviewer approves an empty diff.",
  mend: "Add `worktree: none` to the workflow, or review the commits since a base branch.",
  upstreamHeading: HEADINGS.emptyInput,
  examples: () => ({
    flagged: [ALONE],
    quiet: [
      `${ALONE}  worktree: none\n`,
      bot([builder(), REVIEW], "build -> review", ...decides("review", "approved")),
    ],
  }),
  checkNode(node, report, unit) {
    const at = worktreeOf(unit) !== "none" ? uncommittedDiffIn(unit, node) : undefined;
    if (!at || !isWhollyKnown(unit) || !unit.outgoing(node.name).length) return;
    const nodesIn = (names: Iterable<string>) => [...names].flatMap((name) => unit.nodes.get(name) ?? []);
    if (nodesIn([node.name, ...unit.ancestors([node.name])]).some((one) => mayChangeFiles(unit, one))) return;
    const judge = nodesIn([node.name, ...unit.descendants([node.name])]).find(
      (one) => mayReview(unit, one) && (one === node || gates(unit, one)),
    );
    if (!judge) return;
    report({
      at,
      message: `The run starts in a fresh worktree and nothing edits it first, so this diff is empty and ${ownName(judge)} has nothing to review.`,
      remedies: () => {
        const { workflow } = unit;
        const changes = "The run works in the user's own checkout, with its uncommitted changes.";
        return workflow ? [suggestion("Set worktree: none", changes, [setProperty(workflow, "worktree", "none")])] : [];
      },
    });
  },
});

function mayChangeFiles(unit: Unit, node: BotNode): boolean {
  const { body, runs } = toolFactsOf(node);
  if (node.kind !== "tool") return isWriter(unit, node) || /^(?:human|subbot|wait)$/.test(node.kind);
  return (
    !body ||
    body.namesTool ||
    changesSomething(body) ||
    isPartlyUnread(body) ||
    runs.some(({ command }) => isUnreadable(command))
  );
}

/** The node's one and only way of looking at changes, if that is a diff with no base. */
function uncommittedDiffIn(unit: Unit, node: BotNode): Site | undefined {
  if (node.kind === "tool") {
    const diffs = toolFactsOf(node).runs.filter(({ argv }) => /^(?:diff|show|log)$/.test(gitCommandOf(argv)[0] ?? ""));
    const isBare = (argv: readonly string[]) => /^diff(?: --[\w-]+)*(?: HEAD)?$/.test(gitCommandOf(argv).join(" "));
    return diffs.every(({ argv }) => isBare(argv)) ? diffs[0]?.site : undefined;
  }
  const orders = promptsOf(unit, node).flatMap(({ pieces }) =>
    pieces.flatMap((piece) =>
      (piece.text.includes("git") ? promptLinesOf(piece) : [])
        .filter((line) => /\bgit\b.*\b(?:diff|show|log)\b/.test(line.text) && !isNegative(line))
        .map(({ text, start }) => {
          const found = UNCOMMITTED_DIFF.exec(text);
          return found
            ? piece.site({ start: start + found.index, end: start + found.index + found[0].length })
            : undefined;
        }),
    ),
  );
  return orders.includes(undefined) ? undefined : orders[0];
}
