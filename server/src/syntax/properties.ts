import { query } from "../incremental/query";
import { MappedText } from "../text/mapped-text";
import { siteIn } from "../text/site";
import type { Declaration, Property, Value, Word } from "./ast";
import { type EntrySpec, lineSpec, type PropertySpec } from "./language";

/** Anything that holds `key: …` lines: a declaration, or a property with a body or a map. */
export type Holder = { readonly properties: readonly Property[] } | Property;

export function linesOf(holder: Holder | undefined): readonly Property[] {
  if (!holder) return [];
  if ("properties" in holder) return holder.properties;
  return holder.value?.kind === "map" ? holder.value.entries : holder.body;
}

/** Of repeated keys the last wins, as in the engine. */
export const linesByKey = query((holder: Holder): ReadonlyMap<string, Property> => {
  const lines = new Map<string, Property>();
  linesOf(holder).forEach((line) => lines.set(line.key.text, line));
  return lines;
});

/** The property at a path of keys. */
export function propertyOf(holder: Holder | undefined, key: string, ...deeper: string[]): Property | undefined {
  let found = holder && linesByKey(holder).get(key);
  for (let index = 0; index < deeper.length; index++) found = propertyOf(found, deeper[index] as string);
  return found;
}

/** The text of a string, word or number. */
export function textOf(value: Value | undefined): string | undefined {
  if (value?.kind === "string") return value.value.text;
  return value?.kind === "word" || value?.kind === "number" ? value.text : undefined;
}

const mappedToken = query((value: Value) => MappedText.of(value.site));

/** As `textOf`, with the way back to the file. The same value always gives the same object. */
export function mappedTextOf(value: Value | undefined): MappedText | undefined {
  if (value?.kind === "string") return value.value;
  return value?.kind === "word" || value?.kind === "number" ? mappedToken(value) : undefined;
}

export const textAt = (holder: Holder | undefined, key: string, ...deeper: string[]): string | undefined =>
  textOf(propertyOf(holder, key, ...deeper)?.value);

export const isTrue = (holder: Holder | undefined, key: string, ...deeper: string[]): boolean =>
  textAt(holder, key, ...deeper) === "true";

/** The elements of a list. A lone value, as in `needs: gpu`, is a list of one. */
export function itemsOf(property: Property | undefined): readonly Value[] {
  if (!property?.value) return [];
  return property.value.kind === "list" ? property.value.items : [property.value];
}

export const textsOf = (property: Property | undefined): string[] =>
  itemsOf(property).flatMap((item) => textOf(item) ?? []);

/** The parts of a dotted name. */
export function segmentsOf(word: Word): Word[] {
  const { anchor, start, end } = word.site;
  return [...anchor.text.slice(start, end).matchAll(/[^.\s]+/g)].map(({ 0: text, index }) => ({
    kind: "word",
    text,
    site: siteIn(anchor, start + index, start + index + text.length),
  }));
}

/** A line of a declaration, at any depth, with what `properties.json` says of it. */
export interface DescribedLine {
  readonly property: Property;
  /** The kind of the block that holds it. */
  readonly kind: string;
  /** Absent for a key that the block does not have. */
  readonly spec?: PropertySpec | EntrySpec;
  readonly parent?: DescribedLine;
}

function describe(property: Property, kind: string, parent?: DescribedLine): DescribedLine[] {
  const line = { property, kind, spec: lineSpec(kind, property.key.text), parent };
  const block = line.spec?.block;
  return block ? [line, ...property.body.flatMap((child) => describe(child, block, line))] : [line];
}

const describeWorkflowLine = query((property: Property) => describe(property, "workflow"));

/** Every line of a declaration and of the blocks in it, in source order. A group's nodes are asked one by one. */
export const describedLines = query((declaration: Declaration): readonly DescribedLine[] => {
  if (declaration.kind === "workflow") return declaration.properties.flatMap(describeWorkflowLine);
  return "properties" in declaration ? declaration.properties.flatMap((line) => describe(line, declaration.kind)) : [];
});

export const keyText = ({ key }: Property): string => key.text;
