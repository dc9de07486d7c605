import { depthFirstWalk } from "../../../../model/depth-first";
import { knowsAllEdges } from "../../../../model/gaps";
import { type BotEdge, isIteration } from "../../../../model/graph";
import { iterationsOf } from "../../../../model/resolve";
import type { Unit } from "../../../../model/unit";
import { type Remedy, suggestion } from "../../../../text/remedy";
import { freeName } from "../../../../text/words";
import { partsOf, rewriteEdge } from "../../../edits/routing";
import { defineEngineCheck } from "../../check";
import { error } from "../../codes";
import { arrowOf } from "./edge-remedies";

function makeLoop(unit: Unit, { syntax }: BotEdge): Remedy {
  const name = freeName(`retry_${syntax.to.text.replaceAll(".", "_")}`, (taken) => iterationsOf(unit).loop.has(taken));
  const clause = `as ${name}(3)`;
  return suggestion(`Add ${clause}`, "The edge is taken at most three times.", [
    rewriteEdge(syntax, { ...partsOf(syntax), iteration: clause }),
  ]);
}

export const cycles = defineEngineCheck({
  codes: { C019: error("An edge closes a cycle that no `as` clause bounds.") },
  check(unit, report) {
    if (!knowsAllEdges(unit)) return;
    const bounded = new Set(unit.edges.filter(isIteration).flatMap(({ from, to }) => [from, to]));
    for (const index of depthFirstWalk(unit).backEdges) {
      const edge = unit.edges[index] as BotEdge;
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
