import type { Snapshot } from "../../analysis/snapshot";
import { reachableFrom } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { getOrAdd } from "../../text/collections";
import { fieldSymbol, holdsVars, type Payload } from "../symbols/meanings";
import { botsRelatedTo, type Found, foundNamed, placeOf, type RelatedBots } from "../symbols/related-bots";
import { writtenNodes } from "../symbols/scopes";
import { type BotSymbol, identityOf } from "../symbols/symbol";

/** All that must change its name together. */
export interface Subject {
  readonly name: string;
  /** The occurrence under the cursor. */
  readonly start: Found;
  readonly occurrences: readonly Found[];
  /** The bots in which it occurs. */
  readonly units: readonly Unit[];
  readonly related: RelatedBots;
  /** The inputs and outputs of which it is a field. */
  readonly payloads: readonly (Payload & { readonly unit: Unit })[];
  includes(unit: Unit, symbol: BotSymbol): boolean;
}

const allPayloads = (unit: Unit) =>
  writtenNodes(unit).flatMap((written) => (["input", "output"] as const).map((side) => ({ ...written, side, unit })));

/**
 * Symbols are tied where one word names both, as `{{input.x}}` does in a prompt that two nodes share. A var is also
 * tied to the field of the entry's input that it fills.
 */
export function subjectOf(snapshot: Snapshot, here: readonly [Found, ...Found[]], folders: readonly string[]): Subject {
  const [start] = here;
  const { name } = start.symbol;
  const related = botsRelatedTo(snapshot, here, folders);
  const named = foundNamed(related.units, name);
  const payloads = [...related.units].flatMap(allPayloads);
  const fieldIn = (payload: Subject["payloads"][number]) =>
    identityOf(payload.unit, fieldSymbol(payload.unit, payload, name));

  const ties = new Map<string, string[]>();
  const tie = (a: string, b: string) => {
    getOrAdd(ties, a, () => []).push(b);
    getOrAdd(ties, b, () => []).push(a);
  };
  for (const { identity, location } of named) tie(identity, placeOf(location));
  for (const payload of payloads.filter((candidate) => holdsVars(candidate.unit, candidate))) {
    tie(fieldIn(payload), identityOf(payload.unit, { kind: "var", name }));
  }
  const tied = reachableFrom([start.identity], (key) => ties.get(key) ?? []);

  const occurrences = named.filter(({ identity }) => tied.has(identity));
  return {
    name,
    start,
    occurrences,
    units: [...new Set(occurrences.map(({ unit }) => unit))],
    related,
    payloads: payloads.filter((payload) => tied.has(fieldIn(payload))),
    includes: (unit, symbol) => tied.has(identityOf(unit, symbol)),
  };
}
