import { plainSourcesOf } from "../../../../model/branches";
import { depthFirstWalk } from "../../../../model/depth-first";
import { knowsAllEdges } from "../../../../model/gaps";
import { type BotNode, reachableFrom } from "../../../../model/graph";
import { canReach } from "../../../../model/reachability";
import type { Unit } from "../../../../model/unit";
import { suggestion } from "../../../../text/remedy";
import { count } from "../../../../text/words";
import { removeDeclaration } from "../../../edits/declarations";
import { defineEngineCheck } from "../../check";
import { error } from "../../codes";

/** Nodes that the entry does not reach, and that one edge to the first would connect. */
export interface UnreachablePart {
  readonly first: BotNode;
  readonly others: readonly BotNode[];
}

/** The part of each unreachable node. The engine asks no named `fail` to be reachable. */
export function unreachableParts(unit: Unit): ReadonlyMap<string, UnreachablePart> {
  const parts = new Map<string, UnreachablePart>();
  const { entry } = unit;
  if (entry === undefined || !knowsAllEdges(unit)) return parts;
  const isLost = (name: string) => !parts.has(name) && !canReach(unit, entry, name);
  const isLostNode = (node: BotNode | undefined): node is BotNode =>
    !!node && node.kind !== "fail" && isLost(node.name);

  for (const members of depthFirstWalk(unit).components.toReversed()) {
    const lost = members
      .filter(isLost)
      .map((name) => unit.nodes.get(name))
      .filter(isLostNode);
    const first = lost.find(({ name }) => plainSourcesOf(unit, name).size === 0) ?? lost[0];
    if (!first) continue;
    const after = reachableFrom([first.name], (name) =>
      unit.outgoing(name).flatMap(({ to }) => (isLost(to) ? to : [])),
    );
    after.delete(first.name);
    const part = { first, others: [...after].map((name) => unit.nodes.get(name)).filter(isLostNode) };
    for (const name of [first.name, ...after]) parts.set(name, part);
  }
  return parts;
}

export const unreachable = defineEngineCheck({
  codes: {
    C016: error("No edges lead from the entry to a node. Only the first node of each such part is marked."),
  },
  check(unit, report) {
    for (const { first, others } of new Set(unreachableParts(unit).values())) {
      const { declaration, name, instance } = first;
      const rest = others.length > 0 ? `, or to the ${count(others.length, "node")} after it` : "";
      const isUnwired = !instance && unit.incoming(name).length + unit.outgoing(name).length === 0;
      report("C016", {
        at: declaration.name.site,
        message: `No edges lead from the entry, ${unit.entry}, to ${declaration.name.text}${rest}.`,
        about: first,
        remedies: () =>
          isUnwired
            ? [suggestion(`Remove ${name}`, "The node is deleted.", [removeDeclaration(unit, declaration)])]
            : [],
      });
    }
  },
});
