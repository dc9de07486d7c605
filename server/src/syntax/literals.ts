import { flatMapped } from "../text/collections";
import { memo } from "../text/memo";
import type { Edge, Property, StringLiteral, Value } from "./ast";
import { type Item, membersOf } from "./items";

function literalsInValue(value: Value | undefined): readonly StringLiteral[] {
  if (value?.kind === "list") return value.items.flatMap(literalsInValue);
  if (value?.kind === "map") return value.entries.flatMap(literalsIn);
  return value?.kind === "string" ? [value] : [];
}

const valuesOfProperty = (line: Property) => [
  line.value,
  ...line.constraints.flatMap(({ values }) => values),
  line.default,
];

const valuesOfEdge = ({ when, loop, foreach, with: mapping }: Edge) => [
  when?.kind === "expression" ? when.source : undefined,
  loop?.cap,
  loop?.sizedBy,
  foreach?.collection,
  mapping?.map,
];

/** Every string and prompt body in an item, at any depth. Quoted keys are not among them. */
export const literalsIn: (item: Item) => readonly StringLiteral[] = memo((item: Item) => {
  if (item.kind === "prompt") return [item.text];
  if (item.kind === "edge") return flatMapped(valuesOfEdge(item), literalsInValue);
  if (item.kind !== "property") return flatMapped(membersOf(item), literalsIn);
  return flatMapped(valuesOfProperty(item), literalsInValue).concat(flatMapped(item.body, literalsIn));
});
