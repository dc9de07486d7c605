import type { BotNode } from "../../../model/graph";
import { setLine, settledText } from "../../../model/settings";
import type { Property } from "../../../syntax/ast";
import { lineSpec } from "../../../syntax/language";
import { keyText, linesOf } from "../../../syntax/properties";
import { type Remedy, suggestion } from "../../../text/remedy";
import type { Site } from "../../../text/site";
import { nearest } from "../../../text/words";
import { removeLines } from "../../edits/lines";
import { type LineOwner, setProperty } from "../../edits/properties";
import type { Finding } from "../../finding";

/** Surely has none of these keys. A syntax error or a misspelt key may hide one, and is reported on its own. */
export function lacks(owner: LineOwner | BotNode, kind: string, ...keys: string[]): boolean {
  if (("declaration" in owner ? owner.declaration : owner).broken || keys.some((key) => setLine(owner, key))) {
    return false;
  }
  return !linesOf(owner).some(({ key }) => !lineSpec(kind, key.text) && nearest(key.text, keys) !== undefined);
}

export const valueSite = (line: Property): Site => (line.value ?? line.key).site;

/** Each item whose key an earlier one has too, with the first of those. */
export function repeatsIn<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): { first: Item; later: Item }[] {
  const firsts = new Map<string, Item>();
  const repeats = [];
  for (const later of items) {
    const first = firsts.get(keyOf(later));
    if (first === undefined) firsts.set(keyOf(later), later);
    else repeats.push({ first, later });
  }
  return repeats;
}

export const firstHere = (at: Site) => [{ at, label: "the first is here" }];

export const removal = (line: Property): Remedy =>
  suggestion(`Remove ${line.key.text}`, "What the line asks for is dropped.", [removeLines(line.site)]);

export const setting = (owner: LineOwner, key: string, value: string): Remedy =>
  suggestion(`Set ${key}: ${value}`, `${key} becomes ${value}; check that this is what you want.`, [
    setProperty(owner, key, value),
  ]);

/** A finding on each line that repeats the key of an earlier one. */
export const repeatedKeys = (lines: readonly Property[], messageOn: (key: string) => string): Finding[] =>
  repeatsIn(lines, keyText).map(({ first, later }) => ({
    at: later.key.site,
    message: messageOn(later.key.text),
    related: firstHere(first.key.site),
  }));

export { setLine, settledText };
