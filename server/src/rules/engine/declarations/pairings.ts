import type { BotNode } from "../../../model/graph";
import { isAgentOrJudge } from "../../../model/nodes";
import { defaultsOf, interactionOf, setLine, settledText } from "../../../model/settings";
import type { Unit } from "../../../model/unit";
import type { Value } from "../../../syntax/ast";
import { itemsOf, propertyOf, textOf } from "../../../syntax/properties";
import { unknownName } from "../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../check";
import { error, warning } from "../codes";
import { valueSite } from "./lines";

// Settings that make sense only together with some other node.

const nodesWhere = (unit: Unit, test: (node: BotNode) => boolean) => [...unit.nodes.values()].filter(test);

/** A finding on a value that should name a node which passes a test. */
function misnamed(unit: Unit, value: Value | undefined, wanted: string, test: (node: BotNode) => boolean) {
  const name = textOf(value);
  if (!value || !name) return undefined;
  const node = unit.nodes.get(name);
  if (node) return test(node) ? undefined : { at: value.site, message: `${node.kind} ${name} is not ${wanted}.` };
  const known = nodesWhere(unit, test).map((candidate) => candidate.name);
  return unit.complete ? unknownName({ at: value.site, name, known, message: `No node is named ${name}.` }) : undefined;
}

function checkEvents(unit: Unit, report: EngineReport<"C198">): void {
  for (const [kind, partner, consequence] of [
    ["wait", "emit", "No emit sends EVENT, so this wait can only time out."],
    ["emit", "wait", "No wait listens for EVENT, so this emit has no effect."],
  ] as const) {
    const events = nodesWhere(unit, (node) => node.kind === partner).map((node) => settledText(node, "event"));
    if (events.includes(undefined)) continue;
    const known = new Set(events.flatMap((event) => event ?? []));
    for (const node of nodesWhere(unit, (candidate) => candidate.kind === kind)) {
      const [line, name] = [setLine(node, "event"), settledText(node, "event")];
      if (!line || name === undefined || known.has(name)) continue;
      const message = consequence.replace("EVENT", () => name);
      report("C198", unknownName({ at: valueSite(line), name, known, message, about: node }));
    }
  }
}

export const pairingChecks = defineEngineCheck({
  codes: {
    C190: warning("A supervisor watches something that is not an agent."),
    C198: warning("An event is awaited and never emitted, or emitted and never awaited."),
    C242: warning("The `from:` of an await_answers is not an agent or judge with `interaction: async`."),
    C314: error("`session_slot:` is the name of another node."),
  },
  check(unit, report) {
    for (const watched of unit.all("supervisor").flatMap((supervisor) => itemsOf(propertyOf(supervisor, "watches")))) {
      const finding = misnamed(
        unit,
        watched,
        "an agent, so a supervisor cannot watch it",
        ({ kind }) => kind === "agent",
      );
      if (finding) report("C190", finding);
    }
    const asks = (node: BotNode) =>
      isAgentOrJudge(node) && (interactionOf(node, defaultsOf(unit)) ?? "async") === "async";
    for (const node of unit.nodes.values()) {
      if (node.kind === "await_answers") {
        const wanted = "an agent or judge with interaction: async, so no question comes from it";
        const finding = misnamed(unit, setLine(node, "from")?.value, wanted, asks);
        if (finding) report("C242", { ...finding, about: node });
      }
      const slot = isAgentOrJudge(node) ? propertyOf(node, "session_slot")?.value : undefined;
      if (slot?.kind === "word" && slot.text !== node.name && unit.nodes.has(slot.text)) {
        const message = `The node ${slot.text} keeps its own session under that name, so the slot needs another.`;
        report("C314", { at: slot.site, message, about: node });
      }
    }
    if (unit.complete) checkEvents(unit, report);
  },
});
