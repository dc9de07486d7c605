import { type BotEdge, type BotNode, mappingsOf } from "../../model/graph";
import { iterationsOf, publishersOf } from "../../model/resolve";
import { fieldsAddedBy } from "../../model/routers";
import { fieldsOf, schemaOf, type Slot, slotOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import type { Property, SettingDeclaration } from "../../syntax/ast";
import { linesOf, propertyOf, textAt, textOf } from "../../syntax/properties";
import { markdownCode } from "../../text/escape";
import { arrowOf, commentAbove, describeNode, describeSite, describeText, nodeTitle, someOf } from "./describe";
import { nodeNamed, type Place } from "./place";
import { botCode, distinct, keyword, paragraphs, type Term } from "./term";

// The names that a bot declares, by the sorts of `properties.json`.

export const END_NODES: readonly Term[] = [
  keyword("done", "done", "The built-in end of a run that succeeds."),
  keyword("fail", "fail", "The built-in end of a run that fails."),
];

export const nodeTerm = (unit: Unit, node: BotNode, name = node.name): Term => ({
  name,
  kind: "node",
  detail: node.kind,
  explain: () => describeNode(unit, node),
});

/** Each node under the name that it has here. In a group, the members come first. */
export function nodesAt(place: Place): Map<string, BotNode> {
  const members = (place.group?.nodes ?? []).map(({ name }) => name.text);
  const outer = [...place.unit.nodes.values()].filter(({ instance }) => !instance || instance.group !== place.group);
  const named = new Map<string, BotNode>();
  for (const name of [...members, ...outer.map((node) => node.name)]) {
    const node = nodeNamed(place, name);
    if (node) named.set(name, node);
  }
  return named;
}

const nodeTerms = (place: Place): Term[] => [...nodesAt(place)].map(([name, node]) => nodeTerm(place.unit, node, name));

export const slotTerm = (unit: Unit, { name, type, declaration }: Slot, kind: Term["kind"], role: string): Term => ({
  name,
  kind,
  detail: type,
  explain: () => describeSite(unit, declaration.site, role),
});

export const varTerms = (unit: Unit): Term[] =>
  [...unit.vars.values()].map((line) => slotTerm(unit, slotOf(line), "variable", "A var: it is chosen at launch."));

export function schemaFields(unit: Unit, schema: SettingDeclaration | undefined): Term[] {
  const role = `A field of the schema ${markdownCode(schema?.name.text ?? "")}.`;
  return schema ? [...fieldsOf(schema).values()].map((slot) => slotTerm(unit, slot, "field", role)) : [];
}

export const lineTerms = (unit: Unit, lines: Iterable<Property>, role: string): Term[] =>
  [...lines].map(({ key, value, site }) => ({
    name: key.text,
    kind: "variable",
    detail: value?.kind === "word" ? textOf(value) : undefined,
    explain: () => describeSite(unit, site, role),
  }));

const mappedFields = (unit: Unit, node: BotNode): Term[] =>
  unit.incoming(node.name).flatMap((edge) =>
    mappingsOf(edge).map(({ key, site }) => ({
      name: key.text,
      kind: "field" as const,
      detail: `from ${edge.from}`,
      explain: () => describeSite(unit, site, `Mapped by ${markdownCode(arrowOf(edge))}.`),
    })),
  );

export function inputFields(unit: Unit, node: BotNode): Term[] {
  const schema = schemaOf(unit, node, "input");
  const launched = !schema && unit.entry === node.name ? varTerms(unit) : [];
  return distinct([...schemaFields(unit, schema), ...mappedFields(unit, node), ...launched]);
}

/** The fields that a node's output has without a schema that says so. */
function ownFields(node: BotNode, hasSchema: boolean): string[] {
  if (node.kind === "router") return fieldsAddedBy(node);
  if (node.kind === "await_answers") return ["answers"];
  if (node.kind === "tool" && !hasSchema) return ["result"];
  return linesOf(propertyOf(node, "expr")).map(({ key }) => key.text);
}

export function outputFields(unit: Unit, node: BotNode | undefined): Term[] {
  if (!node) return [];
  const schema = schemaOf(unit, node, "output");
  const own = ownFields(node, schema !== undefined).map((name): Term => ({
    name,
    kind: "field",
    explain: () => paragraphs(botCode(name), `A field of the output of ${nodeTitle(node)}.`),
  }));
  const passedOn = node.kind === "router" && textAt(node, "mode") !== "llm" ? mappedFields(unit, node) : [];
  return distinct([...schemaFields(unit, schema), ...own, ...passedOn]);
}

const promptTerms = (unit: Unit): Term[] =>
  [...unit.prompts.values()].map(({ name, text, site }) => ({
    name,
    kind: "prompt",
    detail: "prompt",
    explain: () => paragraphs(describeText(`prompt ${name}:`, text.text), commentAbove(unit, site)),
  }));

const settingTerms = (unit: Unit, kind: SettingDeclaration["kind"] | "group" | "use" | "workflow"): Term[] =>
  unit.all(kind).map(({ name, site }) => ({
    name: name.text,
    kind: "type",
    detail: kind,
    explain: () => describeSite(unit, site),
  }));

const loopTerms = (unit: Unit, loops: ReadonlyMap<string, readonly BotEdge[]>): Term[] =>
  [...loops].map(([name, edges]) => ({
    name,
    kind: "variable",
    detail: edges[0] && arrowOf(edges[0]),
    explain: () => paragraphs(...edges.slice(0, 3).map(({ syntax }) => describeSite(unit, syntax.site))),
  }));

const artifactTerms = (unit: Unit): Term[] =>
  [...publishersOf(unit)].map(([name, nodes]) => ({
    name,
    kind: "variable",
    detail: "artifact",
    explain: () => paragraphs(botCode(`artifacts.${name}`), `Published by ${someOf(nodes.map(nodeTitle))}.`),
  }));

function eventTerms(unit: Unit): Term[] {
  const emitted = unit.all("emit").flatMap((node) => propertyOf(node, "event") ?? []);
  return emitted.map(({ value, site }) => ({
    name: textOf(value) ?? "",
    kind: "value",
    explain: () => describeSite(unit, site, "An event that an `emit` node raises."),
  }));
}

const qualified = (prefix: string, terms: readonly Term[]): Term[] =>
  terms.map((term) => ({ ...term, name: `${prefix}.${term.name}` }));

function portTerms({ unit, parents }: Place): Term[] {
  const contract = unit.named("contract").get(parents[0]?.tokens[1]?.text ?? "");
  return ["input", "output"].flatMap((side) =>
    qualified(side, lineTerms(unit, linesOf(propertyOf(contract, `${side}s`)), `An ${side} port of the contract.`)),
  );
}

function parameterTerms({ group }: Pick<Place, "group">): Term[] {
  return (group?.parameters ?? []).map(({ text }) => ({
    name: text,
    kind: "variable",
    detail: "parameter",
    explain: () =>
      paragraphs(
        botCode(`params.${text}`),
        `A parameter of the group ${markdownCode(group?.name.text ?? "")}. Each \`use\` pastes its value in, unquoted.`,
      ),
  }));
}

export function namesOf(place: Place, sort: string | undefined): Term[] {
  const { unit } = place;
  switch (sort) {
    case "node":
      return nodeTerms(place);
    case "node-field":
      return [...nodesAt(place)].flatMap(([name, node]) => [
        ...qualified(name, outputFields(unit, node)),
        nodeTerm(unit, node, name),
      ]);
    case "prompt":
      return promptTerms(unit);
    case "schema":
    case "mcp_server":
    case "cursor":
    case "supervisor":
    case "contract":
    case "group":
    case "use":
    case "workflow":
      return settingTerms(unit, sort);
    case "var":
      return varTerms(unit);
    case "secret":
      return lineTerms(unit, unit.secrets.values(), "A secret.");
    case "attachment":
      return lineTerms(unit, unit.attachments.values(), "A file that is supplied at launch.");
    case "resource":
      return lineTerms(unit, linesOf(propertyOf(unit.workflow, "resources")), "A resource of the workflow.");
    case "artifact":
      return artifactTerms(unit);
    case "loop":
      return loopTerms(unit, iterationsOf(unit).loop);
    case "foreach":
      return loopTerms(unit, iterationsOf(unit).each);
    case "event":
      return eventTerms(unit);
    case "port":
      return portTerms(place);
    case "group-param":
      return parameterTerms(place);
    default:
      return [];
  }
}
