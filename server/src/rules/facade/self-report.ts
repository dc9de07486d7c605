import { hasKnownEdges } from "../../flow/certainty";
import { conditionsOf, gates, guardOf, isVerdict } from "../../flow/guards";
import { mayExamine, unexaminedLandingAfter } from "../../flow/landing";
import { comesFrom, type Origin } from "../../flow/origins";
import { isWriter, ownName } from "../../flow/roles";
import { besideOf, type Passed, search } from "../../flow/routes";
import type { BotEdge, BotNode, Named } from "../../model/graph";
import { nodeOf } from "../../model/signature";
import type { Unit } from "../../model/unit";
import { getOrAdd } from "../../text/collections";
import { defineRule } from "../rule";
import { bot, builder, decides, tool } from "./examples";
import { insertCheck } from "./scaffolds";
import { outcomeAt, pointAt } from "./wording";

export const selfReport = defineRule({
  id: "facade/self-report",
  severity: "warning",
  certainty: "suspected",
  summary: "An agent's own claim that it has finished is all that ships its work.",
  why: "A model says `complete: true` when it believes so, when it has run out of ideas, and when it has solved an easier problem. Nothing after it looks.",
  mend: "Put a tool that fails for bad work, a reviewer or a person after the claim, or join the claim to a tool's verdict with `&&`.",
  upstreamHeading: "8. Independent verification > workflow report",
  examples: () => ({
    flagged: [bot([builder("complete: bool")], ...decides("build", "complete"))],
    quiet: [
      bot(
        [builder("complete: bool"), tool("tests", "go test ./...")],
        ...decides("build", "complete", "tests"),
        "tests -> done",
      ),
      bot([builder("needs_input: bool")], "build -> fail when needs_input", "build -> done when not needs_input"),
    ],
  }),
  check(unit, report) {
    if (!hasKnownEdges(unit)) return;
    for (const [edge, { origins, requires }] of conditionsOf(unit)) {
      const claim = requires.find((origin) => isWriter(unit, origin.node) && isVerdict(unit, origin));
      if (!claim || !restOn(origins, claim.node)) continue;
      const landing = unexaminedLandingAfter(unit, edge);
      const writer = nodeOf(unit, claim.node);
      if (!landing || !isCrossedUnexamined(unit, writer, edge)) continue;
      report({
        at: edge.syntax.when?.site ?? edge.syntax.site,
        about: edge,
        message: `${ownName(writer)} says ${claim.field} of its own work, and on that alone ${outcomeAt(unit, landing)}.`,
        note: `If it answers ${claim.field}: true with the work half done, nothing finds out.`,
        related: [pointAt(writer, "the agent that does the work")],
        remedies: () => insertCheck(unit, [edge]),
      });
    }
  },
});

const restOn = (origins: readonly Origin[], writer: Named) =>
  origins.every((origin) => origin.kind === "var" || comesFrom(origin, writer));

/** The tests by which a search from a writer meets no check and no other gate. */
function unexaminedWay(unit: Unit, writer: BotNode) {
  const isIdle = (node: BotNode | undefined) =>
    node === writer || (node !== undefined && !mayExamine(unit, node) && !gates(unit, node));
  const idleness = new Map<Passed, boolean>();
  const areIdle = (passed: Passed) => getOrAdd(idleness, passed, () => passed.nodes.every(isIdle));
  const passes = (name: string) => isIdle(unit.nodes.get(name));
  const crosses = (edge: BotEdge) => {
    const { origins, requires } = guardOf(unit, edge);
    const beside = besideOf(unit, edge);
    return restOn([...origins, ...requires], writer) && (!beside || areIdle(beside));
  };
  return { crosses, passes };
}

function isCrossedUnexamined(unit: Unit, writer: BotNode, edge: BotEdge): boolean {
  const { crosses, passes } = unexaminedWay(unit, writer);
  return (
    crosses(edge) &&
    passes(edge.from) &&
    (edge.from === writer.name || search(unit, [writer.name], { crosses, passes }).has(edge.from))
  );
}
