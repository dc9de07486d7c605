import { query } from "../../incremental/query";
import { subbotPath } from "../../model/subbots";
import type { Unit } from "../../model/unit";
import {
  type Declaration,
  type Edge,
  type GroupDeclaration,
  isNode,
  type Property,
  type UseDeclaration,
  type Value,
} from "../../syntax/ast";
import { kindSpec } from "../../syntax/language";
import {
  type DescribedLine,
  describedLines,
  itemsOf,
  linesOf,
  mappedTextOf,
  segmentsOf,
} from "../../syntax/properties";
import type { MappedText } from "../../text/mapped-text";
import { fieldSymbol, nodeHead, type Payload, payloadsOf } from "./meanings";
import type { WrittenScope } from "./scopes";
import { defined, definition, mention, type Mention, type Name, type SymbolKind, use, used } from "./symbol";
import { pathMentions, promptMentions, textMentions } from "./text-mentions";

// The names in a `.bot` file's code, found as `properties.json` describes them.

/** Where a line stands. `owner` is the name of the declaration that holds it. */
interface LineScope extends WrittenScope {
  readonly owner?: string;
}

function namesInText(text: MappedText | undefined, pattern: RegExp): Name[] {
  if (!text) return [];
  return [...text.text.matchAll(pattern)].map(({ 0: name, index: start }) => ({
    text: name,
    site: text.site({ start, end: start + name.length }),
  }));
}

const wholeOf = (value: Value | undefined) => namesInText(mappedTextOf(value), /^[^{$]+$/g);
const partsOf = (value: Value) => namesInText(mappedTextOf(value), /[^.\s[\]]+/g);

const nodeMentions = (parts: readonly Name[], group?: GroupDeclaration) =>
  pathMentions(parts, (unit, path) => [nodeHead(unit, group, path)]);

/** A key that gives a field its value. Where no schema declares the field, the key does. */
const fieldSetBy = (key: Name, payloadsIn: (unit: Unit) => readonly Payload[]) =>
  mention(key, (unit) =>
    payloadsIn(unit).map((payload) => {
      const symbol = fieldSymbol(unit, payload, key.text);
      return { symbol, isDefinition: symbol.kind !== "field" };
    }),
  );

const ownField = (key: Name, { node, group }: LineScope) =>
  fieldSetBy(key, () => (node ? [{ node, group, side: "output" }] : []));

const stringMentions = (value: Value | undefined, scope: WrittenScope) =>
  value?.kind === "string" ? textMentions(value.value, scope) : [];

function keyMentions({ property: { key }, spec, parent }: DescribedLine, scope: LineScope): Mention[] {
  if (!spec || "name" in spec) return [];
  const { defines, keyReferences } = spec;
  if (keyReferences === "field") return [ownField(key, scope)];
  if (keyReferences) return [use(key, keyReferences as SymbolKind)];
  if (defines === "field" || defines === "cursor-value") return [definition(key, defines, scope.owner)];
  if (defines !== "port") return defines ? [definition(key, defines as SymbolKind)] : [];
  if (parent?.property.key.text !== "inputs") return [definition(key, "output-port", scope.owner)];
  const name = key.text;
  return [mention(key, () => [defined({ kind: "input-port", name, owner: scope.owner }), used({ kind: "var", name })])];
}

function referenceMentions(item: Value, { property, spec }: DescribedLine, scope: LineScope): Mention[] {
  if (!spec?.references) return [];
  switch (spec.references) {
    case "bot-file":
    case "child-var":
      return [];
    case "node":
    case "node-field":
      return mappedTextOf(item)?.text.includes("{{") ? [] : nodeMentions(partsOf(item), scope.group);
    case "port": {
      const [side, name] = partsOf(item);
      return name && (side?.text === "input" || side?.text === "output")
        ? [use(name, `${side.text}-port`, scope.owner)]
        : [];
    }
    case "event":
      return wholeOf(item).map((name) => use(name, "event"));
    case "cursor-value":
      return item.kind === "number" ? [] : wholeOf(item).map((name) => use(name, "cursor-value", property.key.text));
    default: {
      const [name] = item.kind === "word" ? partsOf(item) : [];
      const isBuiltIn = "types" in spec && spec.types?.includes(name?.text ?? "");
      return name && !isBuiltIn ? [use(name, spec.references as SymbolKind)] : [];
    }
  }
}

function valueMentions(item: Value, line: DescribedLine, scope: LineScope): Mention[] {
  const { spec } = line;
  if (!spec || !("name" in spec)) return referenceMentions(item, line, scope);
  if (spec.defines === "field") return wholeOf(item).map((name) => ownField(name, scope));
  if (spec.defines) return wholeOf(item).map((name) => definition(name, spec.defines as SymbolKind));
  if (spec.type !== "tool-list") return referenceMentions(item, line, scope);
  const [head, server] = partsOf(item);
  return head?.text === "mcp" && server && server.text !== "*" ? [use(server, "mcp_server")] : [];
}

function childVarMentions(line: Property, { node }: LineScope): Mention[] {
  const bot = node && subbotPath(node);
  return bot ? linesOf(line).map(({ key }) => mention(key, () => [used({ kind: "var", name: key.text, bot })])) : [];
}

/** The texts of a line, each with the scope that its references have. */
export function textsOfLine({ property, spec }: DescribedLine, outer: WrittenScope): [MappedText, WrittenScope][] {
  const place = spec?.code === "expression" ? "expression" : spec?.templates;
  const scope = { ...outer, place, field: property.key.text } as const;
  return (property.value?.kind === "map" ? property.value.entries : [property]).flatMap(itemsOf).flatMap((item) => {
    const text = item.kind === "string" || place === "expression" ? mappedTextOf(item) : undefined;
    return text ? [[text, scope]] : [];
  });
}

const lineMentions = (line: DescribedLine, scope: LineScope): Mention[] => [
  ...keyMentions(line, scope),
  ...itemsOf(line.property).flatMap((item) => valueMentions(item, line, scope)),
  ...(line.spec?.references === "child-var" ? childVarMentions(line.property, scope) : []),
  ...textsOfLine(line, scope).flatMap(([text, inner]) => textMentions(text, inner)),
];

function textsOfEdge(edge: Edge, group?: GroupDeclaration): [MappedText, WrittenScope][] {
  const { when, loop, foreach } = edge;
  const cap = loop?.cap.kind === "string" ? loop.cap : undefined;
  const isTemplateCap = /\{\{(?!\s*params\.)/.test(cap?.value.text ?? "");
  const values: [Value | undefined, WrittenScope["place"]][] = [
    [when?.kind === "field" ? when.field : when?.source, "expression"],
    [cap, isTemplateCap ? "loop-cap" : "expression"],
    [loop?.sizedBy, "expression"],
    [foreach?.collection, "collection"],
    ...(edge.with?.map.entries ?? []).map(({ value }): [Value | undefined, "mapping"] => [value, "mapping"]),
  ];
  return values.flatMap(([value, place]) => {
    const text = mappedTextOf(value);
    return text ? [[text, { edge, group, place }]] : [];
  });
}

function edgeMentions(edge: Edge, group?: GroupDeclaration): Mention[] {
  const { from, to, when, loop, foreach } = edge;
  const keys = edge.with?.map.entries.map(({ key }) => key) ?? [];
  // `when NAME` is a field even if the name is that of a namespace, or no name at all in an expression.
  const tested = when?.kind === "field" ? when.field : undefined;
  const source = (unit: Unit) => [{ symbols: [], payloads: payloadsOf(unit, group, from.text, "output") }];
  return [
    ...[from, to].flatMap((end) => nodeMentions(segmentsOf(end), group)),
    ...(tested ? pathMentions([tested], source) : []),
    ...(loop ? [definition(loop.name, "loop")] : []),
    ...(foreach ? [definition(foreach.name, "foreach")] : []),
    ...keys.map((key) => fieldSetBy(key, (unit) => payloadsOf(unit, group, to.text, "input"))),
    ...textsOfEdge(edge, group).flatMap(([text, scope]) =>
      text === mappedTextOf(tested) ? [] : textMentions(text, scope),
    ),
  ];
}

const useMentions = ({ name, group, with: given }: UseDeclaration): Mention[] => [
  use(group, "group"),
  definition(name, "prefix"),
  ...(given?.map.entries ?? []).flatMap(({ key, value }) => [
    use(key, "group-param", group.text),
    ...stringMentions(value, { place: "other" }),
  ]),
];

const workflowLineMentions = query((line: DescribedLine) => lineMentions(line, {}));
const workflowEdgeMentions = query((edge: Edge) => edgeMentions(edge));

function declarationMentions(declaration: Declaration, group?: GroupDeclaration): Mention[] {
  if (declaration.kind === "use") return useMentions(declaration);
  const name = "name" in declaration ? declaration.name : undefined;
  const kind = (kindSpec(declaration.kind)?.defines ?? declaration.kind) as SymbolKind;
  const header = name ? [definition(name, kind, group?.name.text)] : [];
  switch (declaration.kind) {
    case "prompt":
      return [...header, ...promptMentions(declaration.text.value)];
    case "group":
      return [
        ...header,
        ...declaration.parameters.map((parameter) => definition(parameter, "group-param", name?.text)),
        ...declaration.nodes.flatMap((node) => declarationMentions(node, declaration)),
        ...declaration.edges.flatMap((edge) => edgeMentions(edge, declaration)),
      ];
    case "workflow":
      return [
        ...header,
        ...describedLines(declaration).flatMap(workflowLineMentions),
        ...declaration.edges.flatMap(workflowEdgeMentions),
      ];
    default: {
      const scope = { node: isNode(declaration) ? declaration : undefined, group, owner: name?.text };
      return [...header, ...describedLines(declaration).flatMap((line) => lineMentions(line, scope))];
    }
  }
}

export const mentionsInDeclaration = query((declaration: Declaration): readonly Mention[] =>
  declarationMentions(declaration),
);
