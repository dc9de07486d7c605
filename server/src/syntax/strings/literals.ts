import { query } from "../../incremental/query";
import type { Edge, Property, StringLiteral, Value } from "../ast";
import { type Item, membersOf } from "../items";

function literalsInValue(value: Value | undefined): readonly StringLiteral[] {
  if (value?.kind === "list") return value.items.flatMap(literalsInValue);
  if (value?.kind === "map") return value.entries.flatMap(literalsInProperty);
  return value?.kind === "string" ? [value] : [];
}

function literalsInProperty({ value, constraints, default: fallback, body }: Property): readonly StringLiteral[] {
  if (constraints.length + body.length === 0 && !fallback) return literalsInValue(value);
  const values = [value, ...constraints.flatMap((constraint) => constraint.values), fallback];
  return values.flatMap(literalsInValue).concat(body.flatMap(literalsInProperty));
}

const valuesOfEdge = ({ when, loop, foreach, with: mapping }: Edge) => [
  when?.kind === "expression" ? when.source : undefined,
  loop?.cap,
  loop?.sizedBy,
  foreach?.collection,
  mapping?.map,
];

/** Every string and prompt body in an item, at any depth. Quoted keys are not among them. */
export const literalsIn = (item: Item): readonly StringLiteral[] =>
  item.kind === "property" ? literalsInProperty(item) : literalsInWhole(item);

const literalsInWhole = query((item: Exclude<Item, Property>): readonly StringLiteral[] => {
  if (item.kind === "prompt") return [item.text];
  return item.kind === "edge" ? valuesOfEdge(item).flatMap(literalsInValue) : membersOf(item).flatMap(literalsIn);
});
