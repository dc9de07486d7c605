import type { BotEdge } from "../../../model/graph";
import type { Unit } from "../../../model/unit";
import type { Decision, Gate, Walk } from "../trace";
import { isOpen } from "../walk/routing";
import { decisionsIn } from "./search";

// Why a part of the workflow was never reached, each as a sentence.

export function whyNodeUnreached(unit: Unit, node: string, visited: ReadonlySet<string>, whyEdge: WhyEdge): string {
  const incoming = unit.incoming(node);
  const frontier = incoming.find(({ from }) => visited.has(from));
  if (frontier) return `The edge from ${frontier.from} was not taken. ${whyEdge(frontier)}`;
  return incoming.length === 0 ? "No edge leads to it." : "No node that leads to it was reached.";
}

type WhyEdge = (edge: BotEdge) => string;

export function whyEdgeUnreached(edge: BotEdge, walks: readonly Walk[], visited: ReadonlySet<string>): string {
  if (!visited.has(edge.from)) return `${edge.from} was not reached.`;
  const decisions = walks.flatMap(({ trace }) =>
    (decisionsIn(trace).get(edge.from) ?? []).flatMap((index) => trace.decisions[index] ?? []),
  );
  if (decisions.length === 0) return `Every path ends at ${edge.from}.`;
  const gates = decisions.flatMap((decision) => decision.gates.filter((gate) => gate.edge === edge));
  if (gates.length === 0) return `${edge.from} does not use this edge.`;
  const overruled = decisions.find((decision) => decision.gates.some((gate) => gate.edge === edge && isOpen(gate)));
  return overruled ? whyOverruled(overruled) : whyShut(gates);
}

const whyOverruled = ({ taken }: Decision) =>
  taken ? `No values were found with which the edge to ${taken.to} does not win.` : "Every path ends there first.";

function whyShut(gates: readonly Gate[]): string {
  const shut = gates.flatMap(({ tests }) => tests.filter(({ term, passes }) => !passes(term.value)));
  const obstacle = shut.every((test) => test.obstacle) ? shut[0]?.obstacle : undefined;
  if (obstacle) return `On every path, ${obstacle}.`;
  return shut.some(({ term }) => term.recipe)
    ? "No values were found that satisfy its condition."
    : "Its condition is false on every path, and rests only on constants, the state of the run and the values that were given.";
}
