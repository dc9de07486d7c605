import { isKnownFrom } from "../../flow/certainty";
import { type Condition, conditionsOf, fallbackOf } from "../../flow/guards";
import { wayBy } from "../../flow/gates/faults";
import { ownName } from "../../flow/roles";
import { passingSkipOf } from "../../flow/weak-verdicts";
import type { BotEdge, BotNode } from "../../model/graph";
import { nameWithin } from "../../model/nodes";
import { nodeOf } from "../../model/signature";
import type { Unit } from "../../model/unit";
import { expressionOf } from "../../syntax/expressions/expression";
import { sourceOf } from "../../text/site";
import { type Suggestion, suggestion } from "../../text/remedy";
import { partsOf, rewriteEdge } from "../edits/routing";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, tool } from "./examples";
import { witnessed } from "./wording";

const BODY = `if [ ! -f verify.sh ]; then
  echo '{"passed":true,"skipped":true}'
else
  sh verify.sh >&2 && echo '{"passed":true,"skipped":false}'
fi`;

const example = (condition: string) =>
  bot([tool("tests", BODY, "passed: bool", "skipped: bool")], `tests -> done when ${condition}`, "tests -> fail");

export const skipIsPass = defineRule({
  id: "facade/skip-is-pass",
  severity: "warning",
  certainty: "suspected",
  summary: "A tool reports a skipped check as passed, and no edge tells the two apart.",
  why: "Having nothing to run opens the gate just as a passing run does. An agent that deletes the check, or never writes it, gets through.",
  mend: 'Test both fields, as in `when "passed && !skipped"`, or have a skip report `false`.',
  upstreamHeading: HEADINGS.emptyInput,
  examples: () => ({ flagged: [example("passed")], quiet: [example('"passed && !skipped"')] }),
  check(unit, report) {
    for (const [edge, condition] of conditionsOf(unit)) {
      for (const origin of condition.requires) {
        const { kind, field = "" } = origin;
        const skip = kind === "tool" ? passingSkipOf(unit, origin.node, field) : undefined;
        if (!skip) continue;
        const node = nodeOf(unit, origin.node);
        if (!isKnownFrom(unit, node)) continue;
        report({
          at: edge.syntax.when?.site ?? edge.syntax.site,
          about: edge,
          message: `${ownName(node)} also reports ${field} when it skips its check, so this edge is taken with nothing checked.`,
          ...witnessed(unit, wayBy(unit, edge, node.name)),
          related: [{ at: skip.site, label: `${skip.skipped} and ${field} are both true here` }],
          remedies: () => excludeSkip(unit, edge, condition, node, skip.skipped),
        });
        break;
      }
    }
  },
});

function excludeSkip(unit: Unit, edge: BotEdge, { passage }: Condition, node: BotNode, skipped: string): Suggestion[] {
  const { when } = edge.syntax;
  if (!when || (when.kind === "expression" && when.source.form === "block")) return [];
  const producer = nameWithin(edge.instance, node);
  const path = edge.from === node.name ? skipped : `outputs.${producer}.${skipped}`;
  const tree = expressionOf(passage.text).expression;
  const written = when.kind === "field" ? `"${when.negated ? "!" : ""}${when.field.text}"` : sourceOf(when.source.site);
  const [quote, inner] = [written.slice(0, 1), written.slice(1, -1)];
  const operand = tree?.kind === "binary" && tree.operator === "||" ? `(${inner})` : inner;
  const parts = { ...partsOf(edge.syntax), condition: `when ${quote}${operand} && !${path}${quote}` };
  const below = fallbackOf(unit, edge.from) ? [] : [{ to: "fail" }];
  return [
    suggestion(`Require !${path} too`, "A skipped check no longer takes this edge.", [
      rewriteEdge(edge.syntax, parts, below),
    ]),
  ];
}
