import { hasKnownEdges } from "../../flow/certainty";
import { conditionsOf, guardOf, isVerdict } from "../../flow/guards";
import { landingAfter } from "../../flow/landing";
import { isNodeOrigin, type NodeOrigin, originsOf } from "../../flow/origins";
import { search } from "../../flow/routes";
import { type Choice, requiredBy, truthOf } from "../../flow/truth";
import type { BotEdge } from "../../model/graph";
import { nodeOf } from "../../model/signature";
import type { Unit } from "../../model/unit";
import { type BinaryExpression, type Expression, pathsOf } from "../../syntax/expressions/expression";
import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { sourceOf } from "../../text/site";
import { defineRule } from "../rule";
import { bot, builder, REPORT_TESTS, tool } from "./examples";
import { outcomeAt, pointAt } from "./wording";

const example = (condition: string) =>
  bot(
    [builder("complete: bool"), tool("tests", REPORT_TESTS, "passed: bool")],
    "build -> tests",
    `tests -> done when "${condition}"`,
    "tests -> fail",
  );

export const eitherOrGate = defineRule({
  id: "facade/either-or-gate",
  severity: "warning",
  certainty: "suspected",
  summary: "A condition accepts a model's yes in place of a passing check.",
  why: "With `||`, the check counts only when it agrees. When it fails, the model's word is enough to ship the work.",
  mend: "Use `&&`, so that both must agree.",
  upstreamHeading: "3. Strict 8-condition AND for completion",
  examples: () => ({
    flagged: [example("passed || outputs.build.complete")],
    quiet: [example("passed && outputs.build.complete")],
  }),
  check(unit, report) {
    if (!hasKnownEdges(unit)) return;
    const reported = new Set<BinaryExpression>();
    for (const [edge, { truth }] of conditionsOf(unit)) {
      const landing = truth.choices.length > 0 ? landingAfter(unit, edge) : undefined;
      if (!landing) continue;
      for (const choice of truth.choices) {
        const { passage, expression } = choice;
        const sides = overrideIn(unit, choice);
        if (!sides || reported.has(expression) || isRequiredAnyway(unit, edge, sides.verdict)) continue;
        reported.add(expression);
        const { verdict, model } = sides;
        const at = passage.text.site(expression.operatorSpan);
        const and = sourceOf(at) === "or" ? "and" : "&&";
        report({
          at,
          about: passage.node ?? edge,
          message: `A yes from ${model.node.ownName} overrides ${verdict.field} of ${verdict.node.ownName}, so ${outcomeAt(unit, landing)} even when the check fails.`,
          related: [
            pointAt(nodeOf(unit, verdict.node), "the check"),
            { at: edge.syntax.site, label: "the edge that it decides" },
          ],
          remedies: () => [suggestion(`Use ${and}`, "The edge is taken only if both sides hold.", [replace(at, and)])],
        });
      }
    }
  },
});

const alternativesIn = (expression: Expression): Expression[] =>
  expression.kind === "binary" && expression.operator === "||"
    ? [...alternativesIn(expression.left), ...alternativesIn(expression.right)]
    : [expression];

/** A tool's verdict on one side of the operator, and on the other a test that only models decide. */
function overrideIn(
  unit: Unit,
  { passage, expression }: Choice,
): { verdict: NodeOrigin; model: NodeOrigin } | undefined {
  const verdictIn = (side: Expression) =>
    requiredBy(truthOf(unit, passage, side)).find((origin) => origin.kind === "tool" && isVerdict(unit, origin));
  const modelIn = (side: Expression) => {
    const origins = pathsOf(side).flatMap((path) => originsOf(unit, passage, path));
    return origins.every(({ kind }) => kind === "model") ? origins.find(isNodeOrigin) : undefined;
  };
  const [left, right] = [expression.left, expression.right].map(alternativesIn).map((sides) => ({
    verdict: sides.map(verdictIn).find(Boolean),
    model: sides.map(modelIn).find(Boolean),
  }));
  // In a chain, only the operator that first brings the two together is at fault.
  if ((left?.verdict && left.model) || (right?.verdict && right.model)) return undefined;
  const [verdict, model] = [left?.verdict ?? right?.verdict, left?.model ?? right?.model];
  return verdict && model && { verdict, model };
}

/** A tool farther from the edge than this is taken to be heeded, which keeps the rule linear. */
const MOST_NODES_SEARCHED = 100;

/** The edge's own guard requires the verdict, or some edge does on every route from the tool to it. */
function isRequiredAnyway(unit: Unit, edge: BotEdge, verdict: NodeOrigin): boolean {
  const crosses = (step: BotEdge) => !guardOf(unit, step).requires.includes(verdict);
  const tool = verdict.node.name;
  if (!crosses(edge)) return true;
  let searched = 0;
  const passes = (name: string) => name !== tool && ++searched <= MOST_NODES_SEARCHED;
  return edge.from !== tool && !search(unit, [edge.from], { backwards: true, crosses, passes }).has(tool);
}
