import { knowsAllEdges } from "../../../../model/gaps";
import { type BotEdge, type BotNode, isIteration } from "../../../../model/graph";
import { iterationBodyOf } from "../../../../model/loops";
import { routerModeOf } from "../../../../model/routers";
import type { Unit } from "../../../../model/unit";
import type { Condition } from "../../../../syntax/ast";
import { expressionOf } from "../../../../syntax/expressions/expression";
import { textOf } from "../../../../syntax/properties";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { addEdgeToFail, arrowOf, clauseText, removeClause, removeEdge } from "./edge-remedies";

/** An edge's `when`. The engine drops one that does not parse, and so takes the edge for a plain one. */
export function conditionOf({ syntax: { when } }: BotEdge): Condition | undefined {
  return when?.kind === "expression" && expressionOf(when.source.value).error ? undefined : when;
}

const fieldKey = (field: string, negated: boolean) => `${negated ? "not" : "is"} ${field}`;

const keyOf = (condition: Condition) =>
  condition.kind === "field" ? fieldKey(condition.field.text, condition.negated) : `"${condition.source.value.text}`;

/** One field is tested both ways. */
function isExhaustive(edges: readonly BotEdge[]): boolean {
  const conditions = edges.flatMap((edge) => conditionOf(edge) ?? []);
  const keys = new Set(conditions.map(keyOf));
  return conditions.some((when) => when.kind === "field" && keys.has(fieldKey(when.field.text, !when.negated)));
}

/** What is said of an edge with an unreadable `when` is put on that clause, and so is shown with its syntax error. */
const faultSite = (edge: BotEdge) => edge.syntax.when?.site ?? arrowOf(edge);

function checkRivals(node: string, edges: readonly BotEdge[], report: EngineReport<"C010" | "C123" | "C124">): void {
  const fallbacks = edges.filter((edge) => !conditionOf(edge) && !isIteration(edge));
  const [firstElse, ...laterElses] = fallbacks.filter(({ syntax }) => syntax.else);
  const [firstBare, ...laterBare] = fallbacks
    .filter(({ syntax }) => !syntax.else)
    .sort((a, b) => Number(!!a.syntax.when) - Number(!!b.syntax.when));
  const rivalling = (edge: BotEdge, rival: BotEdge) => ({
    about: edge,
    related: [{ at: arrowOf(rival), label: "the other edge" }],
    remedies: () => [removeEdge(edge)],
  });

  if (firstBare) {
    for (const edge of laterBare) {
      report("C010", {
        at: faultSite(edge),
        message: `${node} already has a plain edge, to ${firstBare.syntax.to.text}, and a node goes on by one edge only.`,
        note: "Add a when to choose between them, or put a fan_out_all router in front to run both.",
        ...rivalling(edge, firstBare),
      });
    }
  }
  if (!firstElse) return;
  const message = `${node} already has an else edge, to ${firstElse.syntax.to.text}, and it can have only one fallback.`;
  for (const edge of laterElses) {
    report("C123", { at: edge.syntax.else ?? arrowOf(edge), message, ...rivalling(edge, firstElse) });
  }
  if (firstBare) report("C124", { at: faultSite(firstBare), message, ...rivalling(firstBare, firstElse) });
}

function checkRepeats(unit: Unit, node: string, edges: readonly BotEdge[], report: EngineReport<"C011">): void {
  const latest = new Map<string, BotEdge>();
  for (const edge of edges) {
    const condition = conditionOf(edge);
    if (!condition) continue;
    const earlier = latest.get(keyOf(condition));
    latest.set(keyOf(condition), edge);
    if (!earlier) continue;
    // The way out of a spent loop may repeat the condition of the loop's edge.
    if (isIteration(earlier) && !(knowsAllEdges(unit) && iterationBodyOf(unit, earlier).has(edge.to))) continue;
    report("C011", {
      at: condition.site,
      message: `${node} already goes to ${earlier.syntax.to.text} ${clauseText(condition.site)}, and two edges may not share a condition.`,
      related: [{ at: faultSite(earlier), label: "the same condition" }],
      about: edge,
      remedies: () => [removeEdge(edge)],
    });
  }
}

function checkFallback(node: string, edges: readonly BotEdge[], report: EngineReport<"C012" | "C015">): void {
  const last = edges.at(-1);
  if (last && edges.every(conditionOf) && !isExhaustive(edges)) {
    report("C012", {
      at: arrowOf(last),
      message: `${node} has nowhere to go when none of its conditions holds.`,
      note: 'Only "when f" beside "when not f" covers every case; quoted expressions always need a fallback edge.',
      about: last,
      remedies: () => [addEdgeToFail(last, "when no condition holds")],
    });
  }
  const stray = edges.find((edge) => edge.syntax.else && !isIteration(edge));
  const keyword = stray?.syntax.else;
  if (!keyword || edges.some(conditionOf)) return;
  report("C015", {
    at: edges.find(({ syntax }) => syntax.when)?.syntax.when?.site ?? keyword,
    message: `No edge of ${node} has a when, so this else has nothing to follow.`,
    about: stray,
    remedies: () => [removeClause(keyword, "It becomes a plain edge, which is always taken.")],
  });
}

function checkLoopExit(node: string, edges: readonly BotEdge[], report: EngineReport<"C145">): void {
  const edge = edges.find(({ syntax: { loop } }) => loop && textOf(loop.cap) !== "unbounded");
  const loop = edge?.syntax.loop;
  if (!loop) return;
  const exits = edges.filter((other) => !isIteration(other));
  if (isExhaustive(exits) || exits.some((exit) => conditionOf(exit)?.kind !== "field")) return;
  report("C145", {
    at: loop.site,
    message: `Once the loop ${loop.name.text} is spent, ${node} may have no edge to take, and the run fails with LOOP_EXHAUSTED.`,
    note: `A plain edge from ${node} is taken when the loop has no passes left.`,
    about: edge,
    remedies: () => [addEdgeToFail(edges.findLast(({ syntax }) => syntax.loop) ?? edge, "once the loop is spent")],
  });
}

/** The other routers pick their targets without reading `when`. */
function choosesByCondition(node: BotNode): boolean {
  const mode = routerModeOf(node);
  return node.kind !== "router" || mode === "condition" || mode === "fan_out_each";
}

export const choices = defineEngineCheck({
  codes: {
    C010: error("A node has more than one plain edge."),
    C011: error("Two edges of a node have the same condition."),
    C012: error("A node's conditions leave a case open, and it has no fallback edge."),
    C015: error("An `else` edge leaves a node that has no `when` edge."),
    C123: error("A node has more than one `else` edge."),
    C124: error("A node has both an `else` edge and a plain one."),
    C145: warning("A node has no edge to take once its loop is spent."),
  },
  checkNode(node, report, unit) {
    if (!choosesByCondition(node)) return;
    const name = node.declaration.name.text;
    const edges = unit.outgoing(node.name).filter(({ syntax }) => !syntax.broken);
    if (edges.length > 1) {
      checkRivals(name, edges, report);
      checkRepeats(unit, name, edges, report);
    }
    if (!knowsAllEdges(unit)) return;
    checkFallback(name, edges, report);
    checkLoopExit(name, edges, report);
  },
});
