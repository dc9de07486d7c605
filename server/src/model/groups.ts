import { query } from "../incremental/query";
import type { Edge, GroupDeclaration, MapValue, Property, StringLiteral, UseDeclaration, Value } from "../syntax/ast";
import { expressionOf, pathsOf } from "../syntax/expressions/expression";
import { textOf } from "../syntax/properties";
import { referencesOf, templateOf } from "../syntax/strings/template";
import { type MappedText, MappedTextBuilder } from "../text/mapped-text";
import type { Span } from "../text/span";
import { SpanSet } from "../text/span-set";
import type { BotEdge, BotNode, GroupInstance } from "./graph";

/** The characters that all the uses of groups in one bot may expand to. */
export const MAX_GROUP_EXPANSION = 10 * 1024 * 1024;
/** Ours, on the nodes and edges that they expand to, which cost far more than their text. */
export const MAX_GROUP_MEMBERS = 25_000;

export interface Expansion {
  readonly instance: GroupInstance;
  readonly nodes: readonly BotNode[];
  readonly edges: readonly BotEdge[];
}

const insertedPaths = new WeakSet<readonly string[]>();

/** Whether a `use` supplied the first part of this very path, in which the name of a member is not looked for. */
export const isInsertedPath = (path: readonly string[]): boolean => insertedPaths.has(path);

/** The text may be read as a template or as an expression. */
function noteInsertedPaths(text: MappedText, inserted: SpanSet): void {
  const { expression } = expressionOf(text);
  const paths = [
    ...referencesOf(text).map(({ path, segments }) => ({ path, head: segments[1] })),
    ...(expression ? pathsOf(expression) : []).map(({ path, pathSegments }) => ({ path, head: pathSegments[0] })),
  ];
  for (const { path, head } of paths) if (head && inserted.around(head)) insertedPaths.add(path);
}

const filledIn = query((text: MappedText, instance: GroupInstance): MappedText => {
  const builder = new MappedTextBuilder(text);
  const inserted: Span[] = [];
  let done = 0;
  for (const part of templateOf(text)) {
    const value = part.kind === "parameter" ? instance.parameters.get(part.name.text) : undefined;
    if (value === undefined) continue;
    builder.copy(done, part.start).replace(part.start, part.end, value);
    inserted.push({ start: builder.length - value.length, end: builder.length });
    done = part.end;
  }
  if (done === 0) return text;
  const filled = builder.copy(done, text.text.length).build();
  if (filled.text.includes("outputs.")) noteInsertedPaths(filled, new SpanSet(inserted));
  return filled;
});

/** A text with the instance's `{{params.x}}` filled in. One that has none is returned as it is. */
export const withParameters = (text: MappedText, instance: GroupInstance | undefined): MappedText =>
  instance ? filledIn(text, instance) : text;

function fillString(literal: StringLiteral, instance: GroupInstance): StringLiteral {
  const value = withParameters(literal.value, instance);
  return value === literal.value ? literal : { ...literal, value };
}

const fillMap = (map: MapValue, instance: GroupInstance): MapValue => ({
  ...map,
  entries: map.entries.map((entry) => fillProperty(entry, instance)),
});

function fillValue(value: Value, instance: GroupInstance): Value {
  if (value.kind === "string") return fillString(value, instance);
  if (value.kind === "list") return { ...value, items: value.items.map((item) => fillValue(item, instance)) };
  return value.kind === "map" ? fillMap(value, instance) : value;
}

const fillProperty = (property: Property, instance: GroupInstance): Property => ({
  ...property,
  value: property.value && fillValue(property.value, instance),
  body: property.body.map((line) => fillProperty(line, instance)),
});

function fillEdge(edge: Edge, instance: GroupInstance): Edge {
  const { when, loop, foreach } = edge;
  return {
    ...edge,
    when: when?.kind === "expression" ? { ...when, source: fillString(when.source, instance) } : when,
    loop: loop && {
      ...loop,
      cap: loop.cap.kind === "string" ? fillString(loop.cap, instance) : loop.cap,
      sizedBy: loop.sizedBy && fillString(loop.sizedBy, instance),
    },
    foreach: foreach && { ...foreach, collection: fillString(foreach.collection, instance) },
    with: edge.with && { ...edge.with, map: fillMap(edge.with.map, instance) },
  };
}

const memberNames = query((group: GroupDeclaration) => new Set(group.nodes.map((node) => node.name.text)));

/** Inside a group, the name of a member means this instance's copy of it. */
export const fullName = (name: string, instance: GroupInstance | undefined): string =>
  instance && memberNames(instance.group).has(name) ? `${instance.prefix}.${name}` : name;

const parametersOf = (use: UseDeclaration) =>
  new Map(use.with?.map.entries.map(({ key, value }) => [key.text, textOf(value) ?? ""]));

/** At least the length of the text that a use expands to, found without expanding it. */
export function expansionSize(group: GroupDeclaration, use: UseDeclaration): number {
  const longest = [...parametersOf(use).values()].reduce((most, value) => Math.max(most, value.length), 0);
  return group.site.end - group.site.start + longest * parameterUses(group);
}

const parameterUses = query((group: GroupDeclaration) => group.site.anchor.text.split("params.").length - 1);

export const expansionOf = query((group: GroupDeclaration, use: UseDeclaration): Expansion => {
  const instance = { prefix: use.name.text, use, group, parameters: parametersOf(use) };
  const nodes = group.nodes.map((declaration) => ({
    name: fullName(declaration.name.text, instance),
    kind: declaration.kind,
    properties: declaration.properties.map((property) => fillProperty(property, instance)),
    declaration,
    instance,
  }));
  const edges = group.edges.map((edge) => ({
    from: fullName(edge.from.text, instance),
    to: fullName(edge.to.text, instance),
    syntax: fillEdge(edge, instance),
    instance,
  }));
  return { instance, nodes, edges };
});
