import { depthFirstWalk } from "../../../model/depth-first";
import { type BotEdge, isIteration } from "../../../model/graph";
import { iterationsOf } from "../../../model/resolve";
import type { Unit } from "../../../model/unit";
import { type Remedy, suggestion } from "../../../text/remedy";
import { partsOf, rewriteEdge } from "../../edits/routing";
import { defineEngineCheck } from "../check";
import { arrowOf } from "./edge-remedies";
import { knowsAllEdges } from "./gaps";

function makeLoop(unit: Unit, { syntax }: BotEdge): Remedy {
  const stem = `retry_${syntax.to.text.replaceAll(".", "_")}`;
  let name = stem;
  for (let number = 2; iterationsOf(unit).loop.has(name); number++) name = `${stem}_${number}`;
  const clause = `as ${name}(3)`;
  return suggestion(`Add ${clause}`, "The edge is taken at most three times.", [
    rewriteEdge(syntax, { ...partsOf(syntax), iteration: clause }),
  ]);
}

export const cycles = defineEngineCheck({
  codes: { C019: { severity: "error", summary: "An edge closes a cycle that no `as` clause bounds." } },
  check(unit, report) {
    if (!knowsAllEdges(unit)) return;
    const bounded = new Set(unit.edges.filter(isIteration).flatMap(({ from, to }) => [from, to]));
    for (const edge of depthFirstWalk(unit).backEdges) {
      if (bounded.has(edge.from) || bounded.has(edge.to)) continue;
      report("C019", {
        at: arrowOf(edge),
        message: `This edge leads back to ${edge.syntax.to.text} with no limit. A cycle needs a clause such as "as retry(3)".`,
        about: edge,
        remedies: () => [makeLoop(unit, edge)],
      });
    }
  },
});
