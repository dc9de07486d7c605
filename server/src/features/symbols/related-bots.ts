import { join } from "pathe";
import { findBots } from "../../analysis/find-bots";
import type { Snapshot } from "../../analysis/snapshot";
import { isInside, isUnreadable } from "../../model/sources";
import { subbotPath } from "../../model/subbots";
import type { Unit } from "../../model/unit";
import type { Location } from "../../text/site";
import { promptScopes, writtenNodes } from "./scopes";
import { type BotSymbol, identityOf, type Occurrence, type SymbolKind } from "./symbol";
import { occurrencesNamed, symbolsAt } from "./symbol-index";

// A name can reach beyond its unit: through a file that several bots share, and from a parent bot to its child.

/** An occurrence, in terms that hold between bots. */
export interface Found extends Occurrence {
  readonly unit: Unit;
  readonly identity: string;
  readonly location: Location;
}

export const foundIn = (unit: Unit, occurrence: Occurrence): Found => ({
  ...occurrence,
  unit,
  identity: identityOf(unit, occurrence.symbol),
  location: unit.locate(occurrence.site),
});

export const placeOf = ({ path, start }: Location): string => `${start} ${path}`;

export const oncePerPlace = (found: readonly Found[]): Found[] => [
  ...new Map(found.map((item) => [placeOf(item.location), item])).values(),
];

/** What the name at an offset means, in each bot that reads the file. */
export const foundAt = (snapshot: Snapshot, path: string, offset: number): Found[] =>
  snapshot.unitsOf(path).flatMap((unit) => symbolsAt(unit, path, offset).map((found) => foundIn(unit, found)));

export const foundNamed = (units: Iterable<Unit>, name: string): Found[] =>
  [...units].flatMap((unit) => occurrencesNamed(unit, name).map((found) => foundIn(unit, found)));

/** The unit that would declare a symbol: for a key of a subbot's `with`, the child. */
export const homeOf = (snapshot: Snapshot, unit: Unit, { bot }: BotSymbol): Unit | undefined =>
  bot === undefined ? unit : snapshot.unitOf(bot);

function unitsMatching(snapshot: Snapshot, paths: readonly string[], pattern: RegExp): Unit[] {
  return paths.flatMap((path) => {
    const text = snapshot.text(path);
    return !isUnreadable(text) && pattern.test(text) ? snapshot.unitsOf(path) : [];
  });
}

/** The bots of its folder that may import or include the same files. */
function neighboursOf(snapshot: Snapshot, unit: Unit): Unit[] {
  const readsOthers =
    unit.files.length > 1 || [...promptScopes(unit).keys()].some(({ anchor }) => !unit.file(anchor.path));
  const bots = readsOthers ? snapshot.list(unit.folder).filter(({ name }) => name.endsWith(".bot")) : [];
  const paths = bots.map(({ name }) => join(unit.folder, name));
  return unitsMatching(snapshot, paths, /^import\b|\{\{\s*include\b/m);
}

export const runsAsSubbot = (parent: Unit, child: Unit): boolean =>
  writtenNodes(parent).some(({ node }) => subbotPath(node) === child.main.path);

/** A parent sets its child's vars and input, and reads its last output. */
const SEEN_BY_PARENTS: readonly SymbolKind[] = ["var", "input-port", "field", "input-key", "output-key"];

export interface RelatedBots {
  readonly units: ReadonlySet<Unit>;
  /** False if the workspace was too large to search for parents. */
  readonly complete: boolean;
}

/** The bots in which these symbols may occur. Parents are looked for in `folders`, and in the bot's own. */
export function botsRelatedTo(snapshot: Snapshot, found: readonly Found[], folders: readonly string[]): RelatedBots {
  const homes = [...new Set(found.flatMap(({ unit, symbol }) => homeOf(snapshot, unit, symbol) ?? []))];
  const family = [...new Set([...homes, ...homes.flatMap((home) => neighboursOf(snapshot, home))])];
  const units = new Set([...found.map(({ unit }) => unit), ...family]);
  if (!found.some(({ symbol }) => SEEN_BY_PARENTS.includes(symbol.kind))) return { units, complete: true };

  const outside = homes.map(({ folder }) => folder).filter((own) => !folders.some((folder) => isInside(folder, own)));
  let complete = true;
  for (const root of new Set([...folders, ...outside])) {
    const search = findBots(snapshot, root);
    let step = search.next();
    for (; !step.done; step = search.next()) {
      for (const parent of unitsMatching(snapshot, step.value, /^subbot\b/m)) {
        if (family.some((child) => runsAsSubbot(parent, child))) units.add(parent);
      }
    }
    complete &&= step.value;
  }
  return { units, complete };
}
