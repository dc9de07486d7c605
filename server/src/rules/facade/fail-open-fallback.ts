import { hasKnownEdges } from "../../flow/certainty";
import { exhaustionsOf } from "../../flow/exhaustion";
import { conditionsOf, fallbackOf } from "../../flow/guards";
import { landingAfter } from "../../flow/landing";
import { comesFrom } from "../../flow/origins";
import { ownName } from "../../flow/roles";
import { soundsLikeVerdict } from "../../flow/heuristics/words";
import { type BotEdge, type BotNode, isIteration } from "../../model/graph";
import { fieldOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { refuse, type Remedy, safeFix, suggestion } from "../../text/remedy";
import { partsOf, rewriteEdge } from "../edits/routing";
import { defineRule } from "../rule";
import { bot, tool } from "./examples";
import { outcomeAt } from "./wording";

const example = (edge: string) =>
  bot([tool("tests", "./report.sh --json", "passed: bool")], "tests -> fail when not passed", edge);

export const failOpenFallback = defineRule({
  id: "facade/fail-open-fallback",
  severity: "warning",
  certainty: "suspected",
  summary: "A tool's failure needs an explicit `false`, and anything else ships.",
  why: 'A tool\'s output is not validated. If it prints nothing, leaves the field out or prints `"false"`, the `when not` edge is skipped and the fallback is taken.',
  mend: "Make success the explicit side. The safe fix adds `when passed` to the fallback, so that a missing answer fails the run. It refuses if the `when not` edge carries a loop or the tool has further edges.",
  examples: () => ({
    flagged: [example("tests -> done"), example("tests -> done else")],
    quiet: [example("tests -> done when passed")],
  }),
  checkNode(node, report, unit) {
    if (!hasKnownEdges(unit)) return;
    const fallback = node.kind === "tool" ? fallbackOf(unit, node.name) : undefined;
    const rejection = fallback && rejectionOf(unit, node);
    const landing = rejection && !exhaustionsOf(unit).has(fallback) ? landingAfter(unit, fallback) : undefined;
    if (!fallback || !rejection || !landing) return;
    const { edge, field } = rejection;
    // With `when not clean` going to a commit, it is the fallback that holds back.
    if (landing === "done" && (landingAfter(unit, edge) ?? "done") !== "done") return;
    report({
      at: fallback.syntax.site,
      about: fallback,
      message: isIteration(edge)
        ? `If ${ownName(node)} leaves out ${field}, or its loop is spent, this edge is taken and ${outcomeAt(unit, landing)}.`
        : `If ${ownName(node)} leaves out ${field}, this edge is taken and ${outcomeAt(unit, landing)}.`,
      note: `Empty output, or {"${field}":"false"}, matches neither "when ${field}" nor "when not ${field}".`,
      related: [{ at: edge.syntax.site, label: "taken only for the bool false" }],
      remedies: () => remedies(unit, fallback, edge, field),
    });
  },
});

/** A `when not f` on a verdict, with no edge that takes the yes. */
function rejectionOf(unit: Unit, node: BotNode): { edge: BotEdge; field: string } | undefined {
  const edges = unit.outgoing(node.name);
  const conditions = edges.flatMap((edge) => conditionsOf(unit).get(edge) ?? []);
  if (conditions.some(({ origins }) => origins.some(({ kind }) => kind === "unknown"))) return undefined;
  const accepted = new Set(
    conditions.flatMap(({ origins, requires: [origin] }) =>
      origin && origins.length === 1 && comesFrom(origin, node) ? [origin.field] : [],
    ),
  );
  for (const edge of edges) {
    const { when } = edge.syntax;
    const field = when?.kind === "field" && when.negated ? when.field.text : undefined;
    const isBool = fieldOf(unit, node, "output", field)?.type === "bool";
    if (field && isBool && !accepted.has(field) && (edge.to === "fail" || soundsLikeVerdict(field)))
      return { edge, field };
  }
  return undefined;
}

function remedies(unit: Unit, { from, syntax }: BotEdge, rejection: BotEdge, field: string): Remedy[] {
  const title = `Take this edge only when ${field}`;
  const parts = { ...partsOf(syntax), condition: `when ${field}` };
  if (!isIteration(rejection) && unit.outgoing(from).length === 2)
    return [safeFix(title, [rewriteEdge(syntax, parts)])];
  return [
    isIteration(rejection)
      ? refuse("loop-exit", `This edge is also the way out when the loop is spent and ${field} is still false.`)
      : refuse("other-edges", "The tool has further edges, so a condition here could change which one is taken."),
    suggestion(`${title}, and otherwise fail`, `The run fails if ${field} is not true and no other edge is taken.`, [
      rewriteEdge(syntax, parts, [{ to: "fail" }]),
    ]),
  ];
}
