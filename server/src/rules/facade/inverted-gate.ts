import { expressionsOf } from "../../flow/cells";
import { type Inversion, inversionsOf } from "../../flow/gates/faults";
import { gatesOf } from "../../flow/gates/ways";
import { conditionsOf } from "../../flow/guards";
import { comesFrom, originsOf } from "../../flow/origins";
import { ownNameOf } from "../../flow/roles";
import { isNegated, pipelineOf } from "../../flow/tools/status";
import { toolFactsOf } from "../../flow/tools/tool";
import type { BotEdge, BotNode } from "../../model/graph";
import type { Passage } from "../../model/passages";
import type { Unit } from "../../model/unit";
import { expressionOf, pathsOf, walkExpression } from "../../syntax/expressions/expression";
import { type Edit, replace } from "../../text/edits";
import { type Remedy, type Suggestion, suggestion } from "../../text/remedy";
import { sourceOf } from "../../text/site";
import { sliceOf } from "../../text/span";
import { bodySuggestion, cut } from "../edits/body";
import { partsOf, rewriteEdge } from "../edits/routing";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, REPORT_TESTS, reviewer, tool } from "./examples";
import { conditionSiteOf, headerOf, outcomeAt, pointAtName, witnessed } from "./wording";

const example = (condition: string) =>
  bot(
    [builder(), tool("tests", REPORT_TESTS, "passed: bool")],
    "build -> tests",
    `tests -> done when ${condition}`,
    "tests -> fail",
  );

export const invertedGate = defineRule({
  id: "facade/inverted-gate",
  severity: "warning",
  certainty: "suspected",
  summary: "Work goes on when its check fails, and is turned away when it passes.",
  why: "The gate lets through exactly the work that it was written to stop. With a known test, build or lint command the direction is certain. With a model or another program it is a suspicion, from a field named as praise, such as `passed` or `approved`.",
  mend: "Turn the condition round. If a failure is the goal, as for a test that reproduces a bug, silence the finding.",
  upstreamHeading: HEADINGS.practicalRules,
  examples: () => ({
    flagged: [
      example("not passed"),
      bot([builder(), tool("tests", "! go test ./...")], "build -> tests", "tests -> done"),
      bot(
        [builder(), reviewer(["approved: bool"])],
        "build -> review",
        "review -> fail when approved",
        "review -> done",
      ),
    ],
    quiet: [example("passed")],
  }),
  check(unit, report) {
    for (const inversion of inversionsOf(unit)) {
      const { edge, judge, way, field, byStatus } = inversion;
      const [name, outcome] = [ownNameOf(unit, judge), outcomeAt(unit, way.landing)];
      const check = gatesOf(unit)?.explorer.conducts.get(judge)?.check;
      const node = unit.nodes.get(judge) as BotNode;
      report({
        at: byStatus ? headerOf(node) : conditionSiteOf(edge),
        about: byStatus ? node : edge,
        message: field
          ? `Work is turned away when ${name} says ${field}, and when it does not, ${outcome}.`
          : `Work is turned away when ${check} passes in ${name}, and when it fails, ${outcome}.`,
        ...witnessed(unit, way),
        related: byStatus ? [] : [pointAtName(unit, judge, "gives the verdict")],
        remedies: () => (byStatus ? dropNegation(node) : turnRound(unit, inversion)),
      });
    }
  },
});

function dropNegation(node: BotNode): Remedy[] {
  const { body, checks } = toolFactsOf(node);
  const [check, other] = checks
    .flatMap(({ command: { syntax, at } }) => (syntax && at.text === body?.text ? pipelineOf(syntax.command) : []))
    .filter(isNegated);
  if (!body || !check || other) return [];
  const start = body.text.text.lastIndexOf("!", check.start);
  const end = start + (/^!\s*/.exec(body.text.text.slice(start))?.[0].length ?? 0);
  return bodySuggestion(body, "Drop the !", "The node fails when the check does.", [cut(start, end)]);
}

const OPPOSITES = new Map(Object.entries({ "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">" }));

function negated(edge: BotEdge, { text }: Passage): Edit[] {
  const { when } = edge.syntax;
  if (when?.kind === "field") {
    const condition = `when ${when.negated ? "" : "not "}${when.field.text}`;
    return [rewriteEdge(edge.syntax, { ...partsOf(edge.syntax), condition })];
  }
  const tree = expressionOf(text).expression;
  const opposite = tree?.kind === "binary" && OPPOSITES.get(tree.operator);
  if (opposite) return [replace(text.site(tree.operatorSpan), opposite)];
  const whole = text.site({ start: 0, end: text.text.trimEnd().length });
  const isPlainNegation = tree?.kind === "unary" && tree.operator === "!" && tree.operand.kind === "path";
  return [replace(whole, isPlainNegation ? sliceOf(text.text, tree.operand) : `!(${sourceOf(whole)})`)];
}

/** Each `!` that stands directly before a path to the judge's answer. */
function negationsIn(unit: Unit, passage: Passage, judge: string): Edit[] {
  const tree = expressionOf(passage.text).expression;
  return [...(tree ? walkExpression(tree) : [])].flatMap((node) => {
    if (node.kind !== "unary" || node.operator !== "!" || node.operand.kind !== "path") return [];
    const origins = pathsOf(node).flatMap((path) => originsOf(unit, passage, path));
    const isJudges = origins.length > 0 && origins.every((origin) => comesFrom(origin, { name: judge }));
    return isJudges ? replace(passage.text.site(node), sliceOf(passage.text.text, node.operand)) : [];
  });
}

function turnRound(unit: Unit, { edge, judge }: Inversion): Suggestion[] {
  const tested = unit.outgoing(edge.from).flatMap((one) => {
    const condition = conditionsOf(unit).get(one);
    return condition ? { edge: one, ...condition } : [];
  });
  const relay = unit.signature(edge.from)?.relay;
  const passages = [
    ...(relay?.kind === "compute" ? expressionsOf(relay).values() : []),
    ...tested.map(({ passage }) => passage),
  ];
  const negations = passages.flatMap((passage) => negationsIn(unit, passage, judge));
  const readsOnlyJudge = tested.every(({ origins }) => origins.every((origin) => comesFrom(origin, { name: judge })));
  const edits = readsOnlyJudge
    ? tested.flatMap((one) => negated(one.edge, one.passage))
    : negations.length === 1
      ? negations
      : [];
  return edits.length > 0
    ? [suggestion("Turn the condition round", "Work that passes goes on, and work that fails does not.", edits)]
    : [];
}
