import { hasNoLine, knowsAllEdges } from "../../../../model/gaps";
import { type BotEdge, type BotNode, isIteration } from "../../../../model/graph";
import { type RouterMode, routerModeOf, spawnsBranches } from "../../../../model/routers";
import type { Unit } from "../../../../model/unit";
import { isTrue, propertyOf, textAt } from "../../../../syntax/properties";
import { suggestion } from "../../../../text/remedy";
import { count } from "../../../../text/words";
import { removeLines } from "../../../edits/lines";
import { setProperty } from "../../../edits/properties";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { conditionOf } from "./choices";
import { arrowOf, iterationClauseOf, removeClause, removeEdge } from "./edge-remedies";

const KEYS_OF_ONE_MODE = [
  { code: "C023", mode: "llm", keys: ["model", "backend", "system", "user", "reasoning_effort", "multi"] },
  { code: "C114", mode: "fan_out_each", keys: ["over", "as", "key", "depends_on"] },
] as const;

function checkKeys(router: BotNode, mode: RouterMode, report: EngineReport<"C023" | "C113" | "C114">): void {
  const { declaration } = router;
  const isSet = (key: string) => (key === "multi" ? isTrue(router, key) : !!textAt(router, key));
  for (const { code, mode: needed, keys } of KEYS_OF_ONE_MODE) {
    for (const key of mode === needed ? [] : keys.filter(isSet)) {
      const line = propertyOf(router, key);
      if (!line) continue;
      report(code, {
        at: line.key.site,
        message: `Only a router with mode: ${needed} takes ${key}:, and ${declaration.name.text} is a ${mode} router.`,
        about: router,
        remedies: () => [
          suggestion(`Remove ${key}:`, "The line is deleted.", [removeLines(line.site)]),
          suggestion(`Set mode: ${needed}`, "The router picks its targets in another way.", [
            setProperty(declaration, "mode", needed),
          ]),
        ],
      });
    }
  }
  if (mode !== "fan_out_each" || !(hasNoLine(router, "over") || textAt(router, "over") === "")) return;
  report("C113", {
    at: declaration.name.site,
    message: `${declaration.name.text} has no over:, so it has no list to fan out over.`,
    note: 'Name the list, as in over: "{{outputs.plan.items}}".',
    about: router,
  });
}

function checkEdgeCount(unit: Unit, router: BotNode, mode: RouterMode, report: EngineReport<"C020" | "C021" | "C115">) {
  const edges = unit.outgoing(router.name);
  const { text: name, site: at } = router.declaration.name;
  const plain = edges.filter((edge) => !conditionOf(edge)).length;
  const has = `has ${count(edges.length, "edge")}`;
  if (mode === "round_robin" && plain < 2) {
    const message = `${name} takes turns between its edges without a when. It has ${plain}, and needs two or more.`;
    report("C020", { at, message, about: router });
  } else if (mode === "llm" && edges.length < 2) {
    report("C021", { at, message: `${name} ${has}, and its model needs two or more to choose from.`, about: router });
  } else if (mode === "fan_out_each" && edges.length !== 1) {
    const message = `${name} ${has}, and needs exactly one: to the node that runs for each item.`;
    report("C115", { at, message, about: router });
  }
}

function checkClauses(
  router: BotNode,
  mode: RouterMode,
  edge: BotEdge,
  report: EngineReport<"C022" | "C115" | "C309">,
) {
  const name = router.declaration.name.text;
  const when = conditionOf(edge)?.site;
  if (when && (mode === "llm" || mode === "fan_out_each")) {
    const reason = mode === "llm" ? `A model chooses where ${name} goes` : `${name} takes this edge for every item`;
    report(mode === "llm" ? "C022" : "C115", {
      at: when,
      message: `${reason}, so the edge cannot have a when.`,
      about: edge,
      remedies: () => [removeClause(when, "The edge has no condition.")],
    });
  }
  if (!isIteration(edge) || spawnsBranches(router) || mode === "condition") return;
  const clause = iterationClauseOf(edge);
  report("C309", {
    at: clause,
    message: `A router with mode: ${mode} never counts passes, so this clause would limit nothing.`,
    note: `Put it on the edge that leads back into ${name}.`,
    about: edge,
    remedies: () => [removeClause(clause, "The cycle then needs a limit on another edge.")],
  });
}

function checkRepeatedTargets(edges: readonly BotEdge[], report: EngineReport<"C249">): void {
  const seen = new Set<string>();
  for (const edge of edges) {
    if (seen.has(edge.to)) {
      report("C249", {
        at: arrowOf(edge),
        message: `A second branch to ${edge.syntax.to.text} shares the id, the output and the checkpoint of the first.`,
        note: "To run one node several times, use a fan_out_each router.",
        about: edge,
        remedies: () => [removeEdge(edge)],
      });
    }
    seen.add(edge.to);
  }
}

export const routers = defineEngineCheck({
  codes: {
    C020: error("A `round_robin` router has fewer than two edges without `when`."),
    C021: error("An `llm` router has fewer than two edges."),
    C022: error("An edge of an `llm` router has a `when`."),
    C023: error("A router that is not `llm` has a setting for a model."),
    C113: error("A `fan_out_each` router has no `over:`."),
    C114: error("A router that is not `fan_out_each` has `over`, `as`, `key` or `depends_on`."),
    C115: error("A `fan_out_each` router does not have exactly one edge, with no `when`."),
    C249: warning("A router starts two branches at the same node."),
    C309: error("A loop or foreach is on an edge of a `round_robin` or `llm` router."),
  },
  checkNode(router, report, unit) {
    const mode = routerModeOf(router);
    if (!mode) return;
    checkKeys(router, mode, report);
    if (knowsAllEdges(unit)) checkEdgeCount(unit, router, mode, report);
    const edges = unit.outgoing(router.name).filter(({ syntax }) => !syntax.broken);
    for (const edge of edges) checkClauses(router, mode, edge, report);
    if (spawnsBranches(router) && mode !== "fan_out_each") checkRepeatedTargets(edges, report);
  },
});
