import { query } from "../incremental/query";
import type { BotEdge, BotNode } from "../model/graph";
import type { Unit } from "../model/unit";
import { alikeRecords } from "../text/alike";
import { guardOf, isVerdict } from "./guards";
import { isNodeOrigin, type NodeOrigin } from "./origins";
import { commitToolsOf, isLanding, verdictFieldsOf, writersOf } from "./roles";
import { besideOf, edgesOf, type Passed, search } from "./routes";
import { toolFactsOf } from "./tools/tool";
import { weaknessOf } from "./weak-verdicts";

/** Weakest first. */
export const GRADES = ["Open", "Instructed", "Checked", "Enforced"] as const;
export type Grade = (typeof GRADES)[number];

export const rankOf = (grade: Grade): number => GRADES.indexOf(grade);

/** What gives an edge its grade. */
export type Gate =
  | { readonly grade: "Enforced"; readonly by: "live-check"; readonly node: BotNode; readonly check: string }
  | { readonly grade: "Enforced"; readonly by: "verdict"; readonly origin: NodeOrigin }
  | { readonly grade: "Checked"; readonly by: "weak-verdict"; readonly origin: NodeOrigin; readonly weakness: string }
  | { readonly grade: "Checked"; readonly by: "person"; readonly origin: NodeOrigin }
  | { readonly grade: "Checked"; readonly by: "measurement"; readonly node: BotNode }
  | { readonly grade: "Instructed"; readonly by: "model"; readonly origin: NodeOrigin }
  | { readonly grade: "Open"; readonly by: "nothing" };

const OPEN: Gate = { grade: "Open", by: "nothing" };

const strongest = (gates: readonly Gate[]): Gate =>
  gates.reduce((best, gate) => (rankOf(gate.grade) > rankOf(best.grade) ? gate : best), OPEN);

function liveCheckGate(node: BotNode | undefined): Gate {
  const check = node?.kind === "tool" ? toolFactsOf(node).liveCheck : undefined;
  return node && check !== undefined ? { grade: "Enforced", by: "live-check", node, check } : OPEN;
}

function nodeGate(unit: Unit, node: BotNode | undefined): Gate {
  if (node?.kind !== "tool") return OPEN;
  const { commit, checks, liveCheck } = toolFactsOf(node);
  if (liveCheck !== undefined) return liveCheckGate(node);
  const measures = !commit && (checks.length > 0 || verdictFieldsOf(unit, node).length > 0);
  return measures ? { grade: "Checked", by: "measurement", node } : OPEN;
}

const verdictGate = query((unit: Unit, origin: NodeOrigin): Gate => {
  if (origin.kind !== "tool" || !isVerdict(unit, origin)) return OPEN;
  const weakness = weaknessOf(unit, origin.node, origin.field ?? "");
  return weakness
    ? { grade: "Checked", by: "weak-verdict", origin, weakness }
    : { grade: "Enforced", by: "verdict", origin };
}, alikeRecords);

function guardGate(unit: Unit, edge: BotEdge): Gate {
  const { origins, requires } = guardOf(unit, edge);
  const verdicts = requires.map((origin) => verdictGate(unit, origin));
  const deciders = origins.filter(isNodeOrigin).map((origin): Gate => {
    if (origin.kind === "human") return { grade: "Checked", by: "person", origin };
    return origin.kind === "model" ? { grade: "Instructed", by: "model", origin } : OPEN;
  });
  return strongest([...verdicts, ...deciders]);
}

const branchesGate = query((unit: Unit, { nodes, edges }: Passed) =>
  strongest([...edges.map((edge) => guardGate(unit, edge)), ...nodes.map((node) => nodeGate(unit, node))]),
);

export const gateOf = query((unit: Unit, edge: BotEdge): Gate => {
  const beside = besideOf(unit, edge);
  return strongest([
    guardGate(unit, edge),
    nodeGate(unit, unit.nodes.get(edge.from)),
    liveCheckGate(commitToolsOf(unit).get(edge.to)),
    beside ? branchesGate(unit, beside) : OPEN,
  ]);
}, alikeRecords);

/** A writer's weakest way to a landing point. */
export interface WeakestPath {
  readonly writer: BotNode;
  readonly grade: Grade;
  /** The commit tool that it ends at, or `done`. */
  readonly landing: string;
  edges(): readonly BotEdge[];
}

export interface Strength {
  /** By name, in file order. A writer whose work always meets another writer, or never lands, has none. */
  readonly writers: ReadonlyMap<string, WeakestPath>;
  /** The one that gives the workflow its grade. */
  readonly weakest?: WeakestPath;
}

/** The strongest edge of a path is the one that gives it its grade. */
export const gateOfPath = (unit: Unit, path: WeakestPath): Gate =>
  strongest(path.edges().map((edge) => gateOf(unit, edge)));

export const strengthOf = query((unit: Unit): Strength => {
  const passes = (name: string) => !writersOf(unit).has(name) && !isLanding(unit, name);
  // One search back from the landing points for each grade serves every writer. Of two as weak, a commit matters more.
  const searches = GRADES.flatMap((grade) => {
    const crosses = (edge: BotEdge) => rankOf(gateOf(unit, edge).grade) <= rankOf(grade);
    return [[...commitToolsOf(unit).keys()], ["done"]].map((landings) => ({
      grade,
      steps: search(unit, landings, { backwards: true, crosses, passes }),
    }));
  });
  const paths = [...writersOf(unit).values()].flatMap((writer): WeakestPath[] => {
    for (const { grade, steps } of searches) {
      const step = steps.get(writer.name);
      if (step) return [{ writer, grade, landing: step.start, edges: () => edgesOf(step) }];
    }
    return [];
  });
  const committed = paths.filter(({ landing }) => landing !== "done");
  const [weakest] = (committed.length > 0 ? committed : paths).toSorted((a, b) => rankOf(a.grade) - rankOf(b.grade));
  return { writers: new Map(paths.map((path) => [path.writer.name, path])), weakest };
});
