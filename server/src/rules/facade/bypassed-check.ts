import { type Bypass, bypassesOf } from "../../flow/gates/faults";
import { ownNameOf } from "../../flow/roles";
import type { Unit } from "../../model/unit";
import { type Suggestion, suggestion } from "../../text/remedy";
import { partsOf, rewriteEdge } from "../edits/routing";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { overridingChoicesOf } from "./either-or-gate";
import { bot, builder, REPORT_TESTS, tool } from "./examples";
import { outcomeAt, pointAtName, witnessed } from "./wording";

const example = (whenSpent: string, ship = "git commit -qam fix && git push") =>
  bot(
    [builder(), tool("tests", REPORT_TESTS, "passed: bool"), tool("ship", ship)],
    "build -> tests",
    "tests -> ship when passed",
    "tests -> build as rounds(3)",
    `tests -> ${whenSpent}`,
    "ship -> done",
  );

export const bypassedCheck = defineRule({
  id: "facade/bypassed-check",
  severity: "warning",
  certainty: "suspected",
  summary: "Work that has failed its check is shipped like work that has passed.",
  why: "When the retry loop is spent, or a model says that all is well, the run takes another edge to the same push. The check then only delays bad work.",
  mend: "Send that edge to `fail`, or to a node that hands the work to a person. A way round that a var or a person chooses, or that opens a pull request, is not reported.",
  upstreamHeading: HEADINGS.convergence,
  examples: () => ({
    flagged: [example("ship"), example("ship").replace("as rounds", "when not passed as rounds")],
    quiet: [example("fail"), example("ship", "git commit -qam fix && git push && gh pr create --fill")],
  }),
  check(unit, report) {
    for (const bypass of bypassesOf(unit)) {
      const { edge, judge, way, by } = bypass;
      if (by === "model" && overridingChoicesOf(unit, bypass).length > 0) continue;
      const loop = way.after.find(({ move }) => move.edge === edge)?.move.spent[0]?.syntax.loop?.name.text;
      const lead = { model: "On a model's yes", "spent-loop": `When ${loop} is spent`, edge: "By this edge" }[by];
      const shipper = way.landing === "done" && by !== "model" ? edge.to : way.landing;
      report({
        at: edge.syntax.site,
        about: edge,
        message: `${lead}, ${outcomeAt(unit, shipper)} although the check in ${ownNameOf(unit, judge)} has failed.`,
        ...witnessed(unit, way),
        related: [pointAtName(unit, judge, "the check")],
        remedies: () => sendToFail(unit, bypass),
      });
    }
  },
});

/** Not where good work takes the same edge. */
function sendToFail(unit: Unit, { edge, by, isAlsoForGoodWork }: Bypass): Suggestion[] {
  if (isAlsoForGoodWork) return [];
  const title = by === "spent-loop" ? "Go to fail when the loop is spent" : "Go to fail";
  const edit = rewriteEdge(edge.syntax, { to: "fail", condition: partsOf(edge.syntax).condition });
  return [
    suggestion(title, `Work that fails its check no longer reaches ${ownNameOf(unit, edge.to)} this way.`, [edit]),
  ];
}
