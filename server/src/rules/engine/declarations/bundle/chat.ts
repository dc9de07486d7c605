import { type BotNode, isEndNode } from "../../../../model/graph";
import { manifestOf } from "../../../../model/manifest";
import { defaultsOf, interactionOf } from "../../../../model/settings";
import { fieldsOf, schemaOf } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import { entriesOf, scalarAt, yamlAt, type YamlEntry } from "../../../../syntax/yaml";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error } from "../../codes";
import { lacks } from "../lines";

const FIELD_TYPES = { summary_field: "string", text_field: "string", approved_field: "bool", host_event_field: "json" };

function checkFields(unit: Unit, node: BotNode, entry: YamlEntry, report: EngineReport<"C207">): void {
  const schema = schemaOf(unit, node, "output");
  for (const [key, type] of Object.entries(FIELD_TYPES)) {
    const field = scalarAt(entry.value, key);
    if (!field || schema?.broken) continue;
    const { text: name, site: at } = field;
    const slot = schema && fieldsOf(schema).get(name);
    if (schema && !slot) {
      report(
        "C207",
        unknownName({ at, name, known: fieldsOf(schema), message: `The output of ${node.name} has no field ${name}.` }),
      );
    } else if (slot?.type && slot.type !== type) {
      report("C207", { at, message: `${key} needs a field of type ${type}, and ${name} is ${slot.type}.` });
    } else if (lacks(node, node.kind, "output")) {
      report("C207", { at, message: `${node.name} has no output: schema to hold ${name}.` });
    }
  }
}

function checkHostEvent(unit: Unit, node: BotNode, entry: YamlEntry, report: EngineReport<"C212">): void {
  const field = scalarAt(entry.value, "host_event_field");
  const mode = interactionOf(node, defaultsOf(unit));
  if (mode === "human_or_host" && !field) {
    report("C212", {
      at: entry.keySite,
      message: `${node.name} also waits for the host, and with no host_event_field no event can reach it.`,
    });
  } else if (field && mode !== undefined && mode !== "human_or_host") {
    const message = `The host can resume ${node.name}, which the bot should say with interaction: human_or_host.`;
    report("C212", { at: field.site, message, engineSeverity: "warning" });
  }
}

export const chatChecks = defineEngineCheck({
  codes: {
    C205: error("A key of the manifest's `chat.nodes` is not a node."),
    C206: error("A chat node of `kind: human` is not a human."),
    C207: error("A chat node names a field that the node's output lacks, or one of the wrong type."),
    C212: error(
      "A human has `interaction: human_or_host` and no `host_event_field` in the manifest. The reverse is a warning.",
    ),
  },
  check(unit, report) {
    for (const entry of entriesOf(yamlAt(manifestOf(unit), "chat", "nodes"))) {
      const { key: name, keySite: at } = entry;
      const node = unit.nodes.get(name);
      const kind = scalarAt(entry.value, "kind");
      if (!node) {
        if (unit.complete && !isEndNode(name))
          report("C205", unknownName({ at, name, known: unit.nodes, message: `No node is named ${name}.` }));
      } else if (kind?.text === "human" && node.kind !== "human") {
        report("C206", {
          at: kind.site,
          message: `${node.kind} ${name} is not a human, so it cannot take a person's answer.`,
        });
      } else {
        checkFields(unit, node, entry, report);
        if (kind?.text === "human") checkHostEvent(unit, node, entry, report);
      }
    }
  },
});
