import { setupBodyOf, toolBodiesOf } from "../../model/bodies";
import type { BotNode } from "../../model/graph";
import { isAgentOrJudge } from "../../model/nodes";
import { ownPassagesOf, type Passage } from "../../model/passages";
import { PROMPT_FIELDS, promptsOf } from "../../model/prompts";
import type { Unit } from "../../model/unit";
import type { ShellChecker } from "../../shell/verdict";
import { linesOf, mappedTextOf, propertyOf, textAt } from "../../syntax/properties";
import { trimSpace } from "../../syntax/strings/template";
import { ENGINE_MODELLED } from "../../syntax/language";
import { InputError } from "../../text/input-error";
import type { Location } from "../../text/site";
import type { NodeReport, Place } from "../report";
import type { ValueSources } from "../values/given";
import { noSuch, presetNames } from "../values/names";
import { NodeValues } from "./node-values";
import { noteLimits } from "./notes";
import { setupBodyReport, toolBodyReport } from "./program-bodies";
import { Reporter } from "./reporter";
import { expressionReport, inputReport, mappingReport, promptReport } from "./text-bodies";
import { valueReports } from "./value-reports";

export interface NodeRequest extends ValueSources {
  /** Try each hole with awkward values. */
  readonly witness: boolean;
  readonly checker: ShellChecker;
  readonly place: (location: Location) => Place;
}

/** Throws an `InputError` that names the nearest node. */
export function nodeNamed(unit: Unit, name: string): BotNode {
  const node = unit.nodes.get(name);
  if (node) return node;
  const copies = [...unit.nodes.values()].filter(({ declaration }) => declaration.name.text === name);
  throw new InputError(noSuch("node", name, copies.length > 0 ? copies.map((copy) => copy.name) : unit.nodes.keys()));
}

/** Resolves everything that a node hands to a shell, an interpreter, a model or the engine. Nothing is executed. */
export function dryRunNode(unit: Unit, node: BotNode, request: NodeRequest): NodeReport {
  const values = new NodeValues(unit, node, request);
  const reporter = new Reporter(values, request.checker, (site) => request.place(unit.locate(site)));
  const namedTool = toolBodiesOf(node).find((body) => body.namesTool);
  const tool = namedTool && trimSpace(namedTool.text.text);
  if (namedTool) {
    const message = `${tool} is not run by a shell: a lone word names a built-in or MCP tool, which is called with the node's input.`;
    reporter.note("info", message, namedTool.text.origin);
  }
  const setup = setupBodyOf(node, node) ?? (usesWorkflowSandbox(node) ? setupBodyOf(unit.workflow) : undefined);
  const sendsInput = isAgentOrJudge(node) && !propertyOf(node, "user");
  const bodies = [
    ...toolBodiesOf(node).map((body) => toolBodyReport(reporter, body, request.witness)),
    ...(namedTool ? [inputReport(reporter, "input", "tool")] : []),
    ...promptsOf(unit, node).map((prompt) => promptReport(reporter, prompt)),
    ...(sendsInput ? [inputReport(reporter, "user", "model")] : []),
    ...valuePassages(node).map((passage) =>
      (passage.place === "expression" ? expressionReport : mappingReport)(reporter, passage),
    ),
    ...(setup ? [setupBodyReport(reporter, setup)] : []),
  ];
  noteLimits(reporter);
  return {
    node: node.name,
    kind: node.kind,
    at: reporter.place(node.declaration.name.site),
    engine: ENGINE_MODELLED,
    tool: tool ?? textAt(node, "action"),
    bodies,
    values: valueReports(values, bodies),
    presets: presetNames(unit),
    preset: request.preset,
    notes: reporter.notes,
  };
}

/** Whether a dry run of the node would show anything of its own. */
export function hasDryRun(node: BotNode): boolean {
  if (isAgentOrJudge(node) || toolBodiesOf(node).length > 0) return true;
  return valuePassages(node).length > 0 || [...PROMPT_FIELDS, "action"].some((key) => propertyOf(node, key));
}

const usesWorkflowSandbox = (node: BotNode) =>
  ["tool", "agent", "judge"].includes(node.kind) && !propertyOf(node, "sandbox");

/** The texts from which the engine itself makes a value. An entry that is a bare number or word is one too. */
function valuePassages(node: BotNode): Passage[] {
  const entries = (field: "with" | "params", place: Passage["place"]) =>
    linesOf(propertyOf(node, field)).flatMap((property) => {
      const text = mappedTextOf(property.value);
      return text ? [{ text, place, field, property, node }] : [];
    });
  const others = ownPassagesOf(node).filter(({ field }) => ["expr", "message", "over"].includes(field));
  return [...others, ...entries("with", "mapping"), ...entries("params", "params")];
}
