import { hasKnownEdges } from "../../flow/certainty";
import { capOf, maxIterationsOf, spendOf } from "../../flow/spend";
import { ownNameOf } from "../../flow/roles";
import { BUDGET_SHARE, countsAgainstBudget } from "../../model/budget";
import type { Unit } from "../../model/unit";
import { linesOf, propertyOf } from "../../syntax/properties";
import { listOf } from "../../text/words";
import { bot, builder, reviewer } from "../facade/examples";
import { defineRule } from "../rule";

const example = (cap: number, ...budget: string[]) =>
  bot(
    [builder(), reviewer(["approved: bool"])],
    "build -> review",
    "review -> done when approved",
    `review -> build as rounds(${cap})`,
    "review -> fail",
    ...budget.map((line) => `budget:\n    ${line}`),
  );

/** The fewest iterations that a run spends from the start of one node to the end of each other. */
function leastCostsFrom(unit: Unit, start: string): ReadonlyMap<string, number> {
  const costOf = (name: string) => Number(countsAgainstBudget(unit.signature(name)));
  const costs = new Map([[start, costOf(start)]]);
  const queue = [start];
  for (const name of queue) {
    for (const { to } of unit.outgoing(name)) {
      const cost = (costs.get(name) ?? 0) + costOf(to);
      if (cost >= (costs.get(to) ?? Infinity)) continue;
      costs.set(to, cost);
      queue.push(to);
    }
  }
  return costs;
}

const MOST_LOOPS = 100;

export const budgetBelowLoop = defineRule({
  id: "wiring/budget-below-loop",
  severity: "warning",
  certainty: "decided",
  summary: "`max_iterations` cannot pay for the rounds that a loop allows.",
  why: "Each visit to a model, a tool or a person counts, and the engine stops at 90% of the budget. It is a warning if the loop cannot go round even once, and otherwise an info.",
  mend: "Raise the budget, or lower the cap.",
  examples: () => ({ flagged: [example(3, "max_iterations: 4")], quiet: [example(3, "max_iterations: 20")] }),
  check(unit, report) {
    const budget = hasKnownEdges(unit) ? maxIterationsOf(unit) : undefined;
    if (budget === undefined) return;
    const fromEntry = leastCostsFrom(unit, unit.entry ?? "");
    const seen = new Set<string>();
    for (const edge of unit.edges.filter(({ syntax }) => syntax.loop).slice(0, MOST_LOOPS)) {
      const [{ loop }, cap] = [edge.syntax, capOf(unit, edge).most];
      const [first, round] = [fromEntry.get(edge.from), leastCostsFrom(unit, edge.to).get(edge.from)];
      if (
        !loop ||
        loop.cap.kind === "word" ||
        cap === Infinity ||
        first === undefined ||
        !round ||
        seen.has(loop.name.text)
      )
        continue;
      const rounds = Math.max(0, Math.ceil((budget * BUDGET_SHARE - first) / round) - 1);
      if (rounds >= cap) continue;
      seen.add(loop.name.text);
      report({
        at: loop.site,
        about: edge,
        severity: rounds === 0 ? undefined : "info",
        message: `max_iterations: ${budget} pays for ${rounds === 0 ? "none" : `at most ${rounds}`} of the ${cap} rounds of ${loop.name.text}.`,
      });
    }
  },
});

const MANY_VISITS = 50;

export const loopWithoutBudget = defineRule({
  id: "wiring/loop-without-budget",
  severity: "info",
  certainty: "decided",
  summary: `A model may run more than ${MANY_VISITS} times, and nothing caps cost, tokens or time.`,
  why: "A run that goes round without progress spends until its loops are.",
  mend: "Give the workflow a `budget:` with `max_cost_usd`, `max_tokens` or `max_duration`.",
  examples: () => ({ flagged: [example(500)], quiet: [example(500, "max_cost_usd: 10"), example(5)] }),
  check(unit, report) {
    const isCapped = linesOf(propertyOf(unit.settings, "budget")).some(({ key }) =>
      /^max_(?:cost_usd|tokens|duration)$/.test(key.text),
    );
    if (isCapped || !unit.settings || !hasKnownEdges(unit) || !unit.edges.some(({ syntax }) => syntax.loop)) return;
    const node = spendOf(unit).nodes.find(({ most }) => most > MANY_VISITS && most < Infinity);
    if (!node) return;
    const message = `${ownNameOf(unit, node.name)} may run ${node.most} times, by ${listOf(node.by.slice(0, 5))}, and no budget caps cost, tokens or time.`;
    report({ at: (unit.workflow ?? unit.settings).name.site, message });
  },
});
