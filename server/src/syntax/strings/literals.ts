import { flatMapped } from "../../text/collections";
import { memo } from "../../text/memo";
import type { Edge, Property, StringLiteral, Value } from "../ast";
import { type Item, membersOf } from "../items";

function literalsInValue(value: Value | undefined): readonly StringLiteral[] {
  if (value?.kind === "list") return flatMapped(value.items, literalsInValue);
  if (value?.kind === "map") return flatMapped(value.entries, literalsInProperty);
  return value?.kind === "string" ? [value] : [];
}

function literalsInProperty({ value, constraints, default: fallback, body }: Property): readonly StringLiteral[] {
  if (constraints.length + body.length === 0 && !fallback) return literalsInValue(value);
  const values = [value, ...flatMapped(constraints, (constraint) => constraint.values), fallback];
  return flatMapped(values, literalsInValue).concat(flatMapped(body, literalsInProperty));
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

const literalsInWhole = memo((item: Exclude<Item, Property>): readonly StringLiteral[] => {
  if (item.kind === "prompt") return [item.text];
  return item.kind === "edge"
    ? flatMapped(valuesOfEdge(item), literalsInValue)
    : flatMapped(membersOf(item), literalsIn);
});
