import { query } from "../incremental/query";
import { type Gather, inSegments } from "../incremental/segments";
import type { Declaration, Property, StringLiteral } from "../syntax/ast";
import type { TemplatePlace } from "../syntax/language";
import { type DescribedLine, describedLines, itemsOf, mappedTextOf, propertyOf } from "../syntax/properties";
import type { MappedText } from "../text/mapped-text";
import { type BotEdge, type BotNode, mappingsOf } from "./graph";
import { inEdges, inNodes } from "./lists";
import { promptsOf, withIncludes } from "./prompts";
import type { Unit } from "./unit";

/** Where a text stands, which decides what its references mean. Neither node nor edge means the top level. */
export interface Scope {
  readonly node?: BotNode;
  readonly edge?: BotEdge;
  readonly place: TemplatePlace | "expression";
  /** The key in the declaration (`command`, `user`, `expr`, `with`), or on an edge `when`, `with`, `cap`, `sized_by` or `foreach`. */
  readonly field: string;
}

/** A text in which the engine resolves references: a template, or an expression. */
export interface Passage extends Scope {
  readonly text: MappedText;
  /** The line that holds the text or names the prompt: for `expr` and `with`, the entry. */
  readonly property?: Property;
}

const outermost = (line: DescribedLine): DescribedLine => (line.parent ? outermost(line.parent) : line);

function passagesOfLine(line: DescribedLine, node?: BotNode): Passage[] {
  const place = line.spec?.code === "expression" ? "expression" : line.spec?.templates;
  if (!place || (place === "prompt" && node)) return [];
  const { value } = line.property;
  const field = outermost(line).property.key.text;
  return (value?.kind === "map" ? value.entries : [line.property]).flatMap((property) =>
    itemsOf(property).flatMap((item) => {
      const text = item.kind === "string" || place === "expression" ? mappedTextOf(item) : undefined;
      return text && !property.broken ? [{ text, place, field, property, node }] : [];
    }),
  );
}

/** The passages written in a node, prompts aside. They depend on nothing else, so they last as long as the node. */
export const ownPassagesOf = query((node: BotNode): readonly Passage[] => {
  const declaration = node.instance ? { ...node.declaration, properties: node.properties } : node.declaration;
  return describedLines(declaration)
    .filter((line) => propertyOf(node, outermost(line).property.key.text) === outermost(line).property)
    .flatMap((line) => passagesOfLine(line, node));
});

/** One passage for each pairing of a node, a prompt's field and a piece of text, for as long as they all last. */
const pairingsOf = query((text: MappedText, node: BotNode) =>
  query((property: Property): Passage => ({ text, place: "prompt", field: property.key.text, property, node })),
);

export const passagesOfNode = query((unit: Unit, node: BotNode): readonly Passage[] => [
  ...ownPassagesOf(node),
  ...promptsOf(unit, node).flatMap(({ property, pieces }) => pieces.map((text) => pairingsOf(text, node)(property))),
]);

/** `when f` is a passage too: the expression `f`. */
export const passagesOfEdge = query((edge: BotEdge): readonly Passage[] => {
  const { when, loop, foreach } = edge.syntax;
  const passages: Passage[] = [];
  const add = (field: string, place: Scope["place"], text: MappedText | undefined, property?: Property) => {
    if (text) passages.push({ text, place, field, property, edge });
  };
  const cap: StringLiteral | undefined = loop?.cap.kind === "string" ? loop.cap : undefined;
  add("when", "expression", mappedTextOf(when?.kind === "field" ? when.field : when?.source));
  add("cap", cap?.value.text.includes("{{") ? "loop-cap" : "expression", cap?.value);
  add("sized_by", "expression", loop?.sizedBy?.value);
  add("foreach", "collection", foreach?.collection.value);
  for (const entry of mappingsOf(edge)) {
    if (entry.value?.kind === "string" && !entry.broken) add("with", "mapping", entry.value.value, entry);
  }
  return passages;
});

const settingPassages = query((declaration: Declaration): readonly Passage[] =>
  describedLines(declaration).flatMap((line) => passagesOfLine(line)),
);

const loosePrompt = query((text: MappedText): Passage => ({ text, place: "prompt", field: "prompt" }));

const workflowSettingsOf = query((unit: Unit) =>
  unit.all("workflow").map((one, index) => (index === 0 && unit.settings) || one),
);

const passagesOfSettings = query((unit: Unit) =>
  [...unit.all("secrets"), ...unit.all("supervisor"), ...workflowSettingsOf(unit)].flatMap(settingPassages),
);

const usedPrompts = inNodes((node, unit) => promptsOf(unit, node).map(({ prompt }) => prompt?.name));

const passagesOfUnusedPrompts = query((unit: Unit) => {
  const used = new Set(usedPrompts(unit));
  const unused = [...unit.prompts.keys()].filter((name) => !used.has(name));
  return unused
    .flatMap((name) => unit.prompts.get(name) ?? [])
    .flatMap(({ text }) => withIncludes(unit, text).map(loosePrompt));
});

const listsOfNodes = inNodes((node, unit) => [passagesOfNode(unit, node)]);
const listsOfEdges = inEdges((edge) => [passagesOfEdge(edge)]);

/** Those of each node, of each edge, and the rest. Each list lasts for as long as its passages do. */
const inLists = inSegments((unit: Unit) => [
  ...listsOfNodes(unit),
  ...listsOfEdges(unit),
  passagesOfSettings(unit),
  passagesOfUnusedPrompts(unit),
]);

export const inPassages: Gather<Unit, Passage> = (pick) =>
  inLists((list, unit) => list.flatMap((passage) => pick(passage, unit)));

/** Every passage of a unit. A prompt comes once for each node that uses it, or once with no node if none does. */
export const allPassages = inPassages((passage) => [passage]);
