import type { Snapshot } from "../../analysis/snapshot";
import { isUnreadable } from "../../model/sources";
import type { Location } from "../../text/site";
import { type OutlineEntry, outlineOf } from "./outline";

export interface NamedPlace extends Pick<OutlineEntry, "name" | "kind"> {
  readonly container?: string;
  readonly location: Location;
}

/** The letters of the query in their order, in any case, as an editor's picker matches. */
function matches(lowerQuery: string, name: string): boolean {
  const lower = name.toLowerCase();
  let at = 0;
  return [...lowerQuery].every((letter) => (at = lower.indexOf(letter, at) + 1) > 0);
}

const DECLARED_NAME = /^ *(?:[a-z_]+ +(?:\S+ +as +)?)?([\p{L}\p{Nd}_]+)/gmu;

/** The names in a file that match a query. A file in which no line starts with one is not parsed. */
export function symbolsMatching(snapshot: Snapshot, path: string, query: string): NamedPlace[] {
  const wanted = query.toLowerCase().replace(/\s/g, "");
  const text = snapshot.text(path);
  if (isUnreadable(text) || ![...text.matchAll(DECLARED_NAME)].some(([start]) => matches(wanted, start))) return [];
  const file = snapshot.source(path);
  const within = (entries: readonly OutlineEntry[], container?: string): NamedPlace[] =>
    entries.flatMap(({ name, kind, nameSpan, children }) => {
      const isNamed = kind !== "edge" && kind !== name && matches(wanted, name);
      const own = isNamed ? [{ name, kind, container, location: { ...nameSpan, path } }] : [];
      return [...own, ...within(children, name)];
    });
  return isUnreadable(file) ? [] : within(outlineOf(file));
}
