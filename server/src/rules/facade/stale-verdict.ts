import { type Fault, staleVerdictsOf } from "../../flow/gates/faults";
import { ownNameOf } from "../../flow/roles";
import type { BotEdge } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { type Suggestion, suggestion } from "../../text/remedy";
import { sourceOf } from "../../text/site";
import { partsOf, rewriteEdge } from "../edits/routing";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, REPORT_TESTS, reviewer, tool } from "./examples";
import { conditionSiteOf, pointAtName, witnessed } from "./wording";

const example = (afterMending: string) =>
  bot(
    [
      builder(),
      tool("tests", REPORT_TESTS, "passed: bool"),
      reviewer(["approved: bool"]),
      "agent mend:\n  backend: claude_code\n",
    ],
    "build -> tests",
    "tests -> review",
    'review -> done when "approved && outputs.tests.passed"',
    "review -> mend as rounds(3)",
    "review -> fail",
    `mend -> ${afterMending}`,
  );

export const staleVerdict = defineRule({
  id: "facade/stale-verdict",
  severity: "warning",
  certainty: "decided",
  summary: "A gate reads a check's result from before the last edit.",
  why: "A node's output stays as it was until the node runs again. An agent that edits after the check, and goes straight on to the gate, ships on a pass that other code earned.",
  mend: "Send the agent back through the check.",
  upstreamHeading: HEADINGS.practicalRules,
  examples: () => ({ flagged: [example("review")], quiet: [example("tests")] }),
  check(unit, report) {
    const reported = new Set<BotEdge>();
    for (const fault of staleVerdictsOf(unit)) {
      const { edge: gate, judge, way } = fault;
      const edge = skipOf(unit, fault) ?? gate;
      if (reported.has(edge)) continue;
      reported.add(edge);
      const [writer, check] = [way.writer, judge].map((name) => ownNameOf(unit, name));
      report({
        at: edge.syntax.site,
        about: edge,
        message: `${check} does not run again after ${writer} edits, so ${ownNameOf(unit, gate.from)} lets the new work through on the old result.`,
        ...witnessed(unit, way),
        related: [pointAtName(unit, judge, "the check"), { at: conditionSiteOf(gate), label: "reads the old result" }],
        remedies: () => sendThrough(unit, edge, judge),
      });
    }
  },
});

/** The first edge of the way that leads to a node which the check leads to, without a writer. */
function skipOf(unit: Unit, { judge, way }: Fault): BotEdge | undefined {
  const onWay = new Set([way.writer]);
  const after = new Set([judge]);
  for (const name of after) for (const { to } of unit.outgoing(name)) if (!onWay.has(to) && to !== judge) after.add(to);
  const first = way.after.findIndex(
    ({ move }) => after.has(move.to) && !unit.outgoing(move.to).some(({ to }) => to === judge),
  );
  return way.after[Math.max(0, first)]?.move.edge;
}

/** The check is given what its other edge gives it. */
function sendThrough(unit: Unit, edge: BotEdge, check: string): Suggestion[] {
  const [model, ...others] = unit.incoming(check);
  if (!model || model.instance !== edge.instance || !unit.descendants([check]).has(edge.to)) return [];
  const { mapping } = partsOf(model.syntax);
  const isPortable = !mapping?.includes("input.") && others.every(({ syntax }) => partsOf(syntax).mapping === mapping);
  const closesCycle = unit.descendants([edge.to]).has(check) || unit.descendants([check]).has(edge.from);
  const isBounded = unit.incoming(edge.from).every(({ syntax }) => syntax.loop) || edge.syntax.loop;
  const to = sourceOf(model.syntax.to.site);
  if (!isPortable || (closesCycle && !isBounded)) return [];
  return [
    suggestion(`Go through ${to} again`, `${to} runs on the new work, and the gate reads that result.`, [
      rewriteEdge(edge.syntax, { ...partsOf(edge.syntax), to, mapping }),
    ]),
  ];
}
