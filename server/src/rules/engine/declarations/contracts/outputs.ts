import { branchesRunning } from "../../../../model/branches";
import { portType, producerOf } from "../../../../model/contracts";
import type { BotNode } from "../../../../model/graph";
import { repeatedNodes } from "../../../../model/loops";
import { nodesBeforeDone } from "../../../../model/reachability";
import { fieldsOf, schemaOf } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import type { Property, Word } from "../../../../syntax/ast";
import { propertyOf, textAt } from "../../../../syntax/properties";
import { suggestion } from "../../../../text/remedy";
import { addField } from "../../../edits/properties";
import type { Finding } from "../../../finding";
import { respell, unknownName } from "../../../unknown-name";
import { lacks, removal, valueSite } from "../lines";
import type { ContractReport } from "./ports";

function mistyped(port: Property, source: string, type: string): Finding | undefined {
  const at = valueSite(port);
  const message = `${source} is ${type}, and its output must be too.`;
  return type === portType(port) ? undefined : { at, message, remedies: () => [respell(at, type)] };
}

function fileFault(unit: Unit, port: Property, node: BotNode, from: Word, field?: Word): Finding | undefined {
  const schema = propertyOf(port, "file", "schema")?.value;
  if (field) return { at: field.site, message: "A file output names its node alone, with no field." };
  if (lacks(node, node.kind, "publish"))
    return { at: from.site, message: `${node.name} has no publish:, so it makes no file.` };
  if (schema?.kind !== "word" || unit.schemas.has(schema.text) || !unit.complete) return undefined;
  return unknownName({
    at: schema.site,
    name: schema.text,
    known: unit.schemas,
    message: `No schema is called ${schema.text}.`,
  });
}

function valueFault(unit: Unit, port: Property, node: BotNode, from: Word, rest: readonly Word[]): Finding | undefined {
  const schema = schemaOf(unit, node, "output");
  const [field] = rest;
  if (!schema) {
    // The engine gives an await_answers fields of its own.
    if (node.kind === "await_answers" || !lacks(node, node.kind, "output")) return undefined;
    return { at: from.site, message: `${node.name} has no output: schema, so it cannot produce this.` };
  }
  if (!field) return mistyped(port, `The whole output of ${node.name}`, textAt(node, "output") ?? "");
  const name = rest.map(({ text }) => text).join(".");
  const slot = fieldsOf(schema).get(name);
  if (slot || schema.broken) return slot?.type && mistyped(port, from.text, slot.type);
  const add = () =>
    suggestion(`Add ${name} to ${schema.name.text}`, "Each node with this schema must then give it.", [
      addField(schema, name, portType(port)),
    ]);
  const message = `The output of ${node.name} has no field ${name}.`;
  return unknownName({
    at: field.site,
    name,
    known: fieldsOf(schema),
    message,
    remedies: () => (rest.length === 1 ? [add()] : []),
  });
}

export function checkOutput(unit: Unit, port: Property, report: ContractReport): void {
  const fallback = propertyOf(port, "default");
  if (fallback) {
    report("C301", {
      at: fallback.key.site,
      message: "A node produces an output, so it has no default.",
      remedies: () => [removal(fallback)],
    });
  }
  if (lacks(port, "contract.port", "from")) {
    report("C301", { at: port.key.site, message: `${port.key.text} needs from: NODE.FIELD, to say what produces it.` });
  }
  const producer = producerOf(unit, port);
  if (!producer) return;
  const { from, node, head, rest } = producer;
  if (!node) {
    const finding = unknownName({
      at: head.site,
      name: head.text,
      known: unit.nodes,
      message: `No node is named ${head.text}.`,
    });
    if (unit.complete) report("C301", finding);
    return;
  }
  const fault = propertyOf(port, "file")
    ? fileFault(unit, port, node, from, rest[0])
    : valueFault(unit, port, node, from, rest);
  if (fault) report("C301", fault);
  if (!unit.complete || unit.settings?.broken) return;
  if (unit.outgoing(node.name).length > 0 && !nodesBeforeDone(unit).has(node.name)) {
    report("C304", {
      at: from.site,
      message: `No path leads from ${node.name} to done, so only a failed run has this output.`,
    });
  }
  if (repeatedNodes(unit).has(node.name) || branchesRunning(unit, node.name).length > 0) {
    report("C310", {
      at: from.site,
      message: `${node.name} can run more than once, and this output keeps only the last result.`,
    });
  }
}
