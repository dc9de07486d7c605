import { isNodeOrigin, type Origin, originsOf } from "../../flow/origins";
import { query } from "../../incremental/query";
import { toolBodiesOf } from "../../model/bodies";
import { type BotEdge, type BotNode, mappingsOf } from "../../model/graph";
import { allPassages, type Passage, passagesOfEdge } from "../../model/passages";
import { type Read, readsOf, siteOfRead } from "../../model/reads";
import { type Path, resolve, slotNamedBy, type Target, typeNamedBy } from "../../model/resolve";
import { schemaOf, type TypeName } from "../../model/types";
import type { Unit } from "../../model/unit";
import { textOf } from "../../syntax/properties";
import { loneReference } from "../../syntax/strings/template";
import { groupBy } from "../../text/collections";
import { markdownCode } from "../../text/escape";
import type { Location } from "../../text/site";
import { excerpt } from "../../text/words";
import { arrowOf, commentAbove, nodeTitle, someNames, someOf, sourceBlock } from "../vocabulary/describe";
import { namespaceSpec } from "../vocabulary/paths";
import { botCode, paragraphs } from "../vocabulary/term";
import { exampleInBody, quotingInBody, quotingInText } from "./quoting";

/** A prompt or a group that more nodes use is explained for this many. */
const MOST_READERS = 4;
const MOST_EDGES = 6;

const passagesByAnchor = query((unit: Unit) => groupBy(allPassages(unit), ({ text }) => text.anchor));

/** The same reference once for each node that reads it. */
function readsAt(unit: Unit, path: string, offset: number): Read[] {
  return [...passagesByAnchor(unit)].flatMap(([anchor, passages]) => {
    const at = anchor.path === path ? offset - unit.locate({ anchor, start: 0, end: 0 }).start : -1;
    if (at < 0 || at > anchor.text.length) return [];
    return passages.flatMap(readsOf).filter((read) => {
      const { start, end } = siteOfRead(read);
      return start <= at && (read.expression ? at <= end : at < end);
    });
  });
}

/** The type of a path. An input that no schema declares has the type on which all its mappings agree. */
export function typeOfPath(
  unit: Unit,
  passage: Pick<Passage, "node" | "edge" | "place" | "field">,
  path: Path,
): TypeName | undefined {
  const target = resolve(unit, passage, path);
  if (target.kind !== "input" || target.slot || target.rest.length > 0) return typeNamedBy(unit, passage, path);
  const mappings = unit.incoming(target.node.name).flatMap(passagesOfEdge);
  const types = new Set(
    mappings
      .filter(({ property }) => property?.key.text === target.field)
      .map((mapping) => {
        const reference = loneReference(mapping.text);
        return reference ? typeNamedBy(unit, mapping, reference) : "string";
      }),
  );
  return types.size === 1 ? [...types][0] : undefined;
}

function mappingsInto(unit: Unit, node: BotNode, field: string | undefined): string {
  const mappingOf = (edge: BotEdge) => mappingsOf(edge).findLast(({ key }) => key.text === field);
  const edges = unit.incoming(node.name);
  const mapping = edges.filter(mappingOf);
  const others = edges.filter((edge) => !mappingOf(edge));
  const lines = mapping.slice(0, MOST_EDGES).map((edge) => {
    const value = excerpt(textOf(mappingOf(edge)?.value) ?? "", 80);
    return `- ${markdownCode(arrowOf(edge))} maps it from ${markdownCode(value)}`;
  });
  if (mapping.length > MOST_EDGES) lines.push(`- ${mapping.length - MOST_EDGES} more edges map it`);
  if (unit.entry === node.name) lines.push("- at the start of the run, it is the launch value or the var of that name");
  if (lines.length === 0) return `An input of ${nodeTitle(node)}. No edge maps it.`;
  if (others.length > 0) lines.push(`- not mapped by ${someNames(others.map(arrowOf))}`);
  return `An input of ${nodeTitle(node)}:\n${lines.join("\n")}`;
}

function outputSource(unit: Unit, { namespace, passage }: Read, node: BotNode, field: string | undefined): string {
  const schema = schemaOf(unit, node, "output");
  const member = namespaceSpec("outputs")?.members?.find(({ name }) => name === field);
  const role =
    namespace === "artifacts"
      ? ", which publishes it"
      : namespace === "input" && passage.edge
        ? ", the source of this edge"
        : "";
  return paragraphs(
    `${field === undefined ? "The whole" : "A field of the"} output of ${nodeTitle(node)}${role}.` +
      (schema && field !== undefined ? ` Its schema is ${markdownCode(schema.name.text)}.` : ""),
    field === undefined ? schema && sourceBlock(schema.site) : member?.description,
  );
}

function sourceOf(unit: Unit, read: Read, target: Target): string | undefined {
  const spec = namespaceSpec(read.namespace);
  switch (target.kind) {
    case "var": {
      const value = textOf(target.slot?.declaration.default);
      const fallback =
        value === undefined ? "It has no default." : `Its default is ${markdownCode(excerpt(value, 120))}.`;
      return target.slot ? `A var: it is chosen at launch. ${fallback}` : spec?.description;
    }
    case "input":
      return target.field === undefined ? spec?.description : mappingsInto(unit, target.node, target.field);
    case "output":
      return target.node ? outputSource(unit, read, target.node, target.field) : spec?.description;
    case "supplied":
      if (read.passage.field === "interaction_prompt") return "Here `input` holds the questions that were asked.";
      return read.passage.place === "mapping" ? "Here `input` is the launch payload." : spec?.description;
    default: {
      const member = read.path[target.kind === "run" ? 0 : 1];
      return spec?.members?.find(({ name }) => name === member)?.description ?? spec?.description;
    }
  }
}

/** Who decides the value, where that lies further back than what the path itself names. */
function originOf(unit: Unit, read: Read, target: Target): string | undefined {
  if (target.kind !== "input" && target.kind !== "output") return undefined;
  const phrase = (origin: Origin) => {
    if (origin.kind === "var") return origin.name === undefined ? [] : [`the var ${markdownCode(origin.name)}`];
    if (!isNodeOrigin(origin) || (target.kind === "output" && origin.node.name === target.node?.name)) return [];
    return [nodeTitle(origin.node) + (origin.field === undefined ? "" : ` (${markdownCode(origin.field)})`)];
  };
  const phrases = originsOf(unit, read.passage, read).flatMap(phrase);
  return phrases.length > 0 ? `It comes from ${someOf(phrases)}.` : undefined;
}

function quotingOf(unit: Unit, read: Read): string | undefined {
  const { passage, reference } = read;
  if (!reference) return undefined;
  if (passage.place !== "tool-body") return `**Here:** ${quotingInText(passage, reference)}`;
  const body = passage.node && toolBodiesOf(passage.node).find(({ field }) => field === passage.field);
  if (!body) return undefined;
  const type = typeNamedBy(unit, passage, read);
  const example = exampleInBody(body, reference, typeOfPath(unit, passage, read));
  return `**Here:** ${quotingInBody(body, reference, type).sentence} ${example ?? ""}`.trimEnd();
}

function describeRead(unit: Unit, read: Read): string {
  const { passage, namespace, path } = read;
  const target = resolve(unit, passage, read);
  const slot = slotNamedBy(unit, passage, read);
  const type = typeOfPath(unit, passage, read);
  const values = slot?.values ? ` [enum: ${slot.values.map((value) => JSON.stringify(value)).join(", ")}]` : "";
  return paragraphs(
    botCode(excerpt(`${[namespace, ...path].join(".")}${type ? `: ${type}` : ""}${values}`, 400)),
    slot && commentAbove(unit, slot.declaration.site),
    sourceOf(unit, read, target),
    originOf(unit, read, target),
  );
}

/** For a `{{reference}}` or a path in an expression: its type, where it comes from, and how it is written here. */
export function referenceHover(
  unit: Unit,
  path: string,
  offset: number,
): { markdown: string; location: Location } | undefined {
  const reads = readsAt(unit, path, offset);
  const [first] = reads;
  if (!first) return undefined;
  const readers =
    reads.length > MOST_READERS && first.namespace === "input" && `${reads.length - MOST_READERS} more nodes read it.`;
  const descriptions = new Set(reads.slice(0, MOST_READERS).map((read) => describeRead(unit, read)));
  return {
    markdown: paragraphs(...descriptions, readers, quotingOf(unit, first)),
    location: unit.locate(siteOfRead(first)),
  };
}
