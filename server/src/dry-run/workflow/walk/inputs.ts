import { type BotEdge, isIteration, mappingsOf } from "../../../model/graph";
import { json } from "../../../model/values/format";
import { objectTerm, type Term } from "../terms";
import type { Strand } from "./strand";

/** How a strand comes to a node. */
export interface Arrival {
  readonly node: string;
  /** Several at a join, and none at the entry. */
  readonly by: readonly BotEdge[];
  /** At a join, the edges from nodes of the fan-out that produced nothing. */
  readonly silent?: readonly BotEdge[];
}

export const arrivalBy = (edge: BotEdge): Arrival => ({ node: edge.to, by: [edge] });

/** Nothing flows along an edge by itself: a node's input is what the launch and the edges' `with` blocks lay down. */
export function inputOf(strand: Strand, { node, by, silent = [] }: Arrival): Term {
  const { unit, entryInput } = strand.run;
  const mapped = (edge: BotEdge) => strand.mappings(mappingsOf(edge), { edge });
  const repeats = by.filter(isIteration);
  const counts = (edge: BotEdge) =>
    !isIteration(edge) && strand.outputs.has(edge.from) && (repeats.length > 0 || by.includes(edge));
  return objectTerm(
    new Map([
      ...(node === unit.entry ? entryInput : []),
      ...agreedAmong(silent.flatMap(mapped)),
      ...unit.incoming(node).filter(counts).flatMap(mapped),
      ...repeats.flatMap(mapped),
    ]),
  );
}

/** The keys to which every mapping gives the same value. */
function agreedAmong(mappings: readonly [string, Term][]): Map<string, Term> {
  const agreed = new Map(mappings);
  for (const [key, { value = null }] of mappings) {
    if (json(agreed.get(key)?.value ?? null) !== json(value)) agreed.delete(key);
  }
  return agreed;
}
