import type { Snapshot } from "../../analysis/snapshot";
import type { Location } from "../../text/site";
import { type Mention, mentionsAt, printingsOf, settingsAt } from "../programs/names";
import { botsRelatedTo, type Found, foundAt, foundIn, foundNamed, homeOf, oncePerPlace } from "../symbols/related-bots";
import { nameOfNode, writtenNodes } from "../symbols/scopes";
import { definitionsOf } from "../symbols/symbol-index";

/** A field of an output that nothing declares is whatever its node gives. */
function producersOf({ unit, symbol }: Found): Location[] {
  const nodes = symbol.kind === "output-key" ? writtenNodes(unit) : [];
  return nodes.filter((written) => nameOfNode(written) === symbol.owner).map(({ node }) => unit.locate(node.name.site));
}

export function definitionsAt(snapshot: Snapshot, path: string, offset: number): Location[] {
  const here = foundAt(snapshot, path, offset);
  const unit = here.length === 0 ? snapshot.unitOf(path) : undefined;
  if (unit) {
    const settings = settingsAt(unit, path, offset);
    return settings.length > 0
      ? settings
      : mentionsAt(unit, path, offset).flatMap(({ location, isDefinition }) => (isDefinition ? location : []));
  }
  const definitions = here.flatMap(({ unit, symbol }) => {
    const home = homeOf(snapshot, unit, symbol);
    return home ? definitionsOf(home, symbol).map((definition) => foundIn(home, definition)) : [];
  });
  return definitions.length > 0 ? oncePerPlace(definitions).map(({ location }) => location) : here.flatMap(producersOf);
}

/** Where tools print the output field at an offset. */
export const implementationsAt = (snapshot: Snapshot, path: string, offset: number): Location[] =>
  definitionsAt(snapshot, path, offset).flatMap((declared) =>
    snapshot
      .unitsOf(path)
      .slice(0, 1)
      .flatMap((unit) => printingsOf(unit, declared)),
  );

/** The names of a tool's own program. */
function inProgramAt(snapshot: Snapshot, path: string, offset: number): Mention[] {
  const unit = snapshot.unitOf(path);
  return unit ? mentionsAt(unit, path, offset) : [];
}

function sameAs(here: readonly Found[], units: Iterable<Found["unit"]>): Found[] {
  const identities = new Set(here.map(({ identity }) => identity));
  const named = here[0] ? foundNamed(units, here[0].symbol.name) : [];
  // A place that both defines and uses counts as a definition.
  const same = named.filter(({ identity }) => identities.has(identity));
  return oncePerPlace([...same, ...same.filter(({ isDefinition }) => isDefinition)]);
}

/** With the definitions, in every bot that shares the symbol. Parent bots are looked for in `folders`. */
export function referencesAt(snapshot: Snapshot, path: string, offset: number, folders: readonly string[]): Mention[] {
  const here = foundAt(snapshot, path, offset);
  if (here.length === 0) return inProgramAt(snapshot, path, offset);
  const { units } = botsRelatedTo(snapshot, here, folders);
  // From a bot's own file, a definition in a shared fragment leads on to the other bots that import it.
  const declared = sameAs(here, units).filter(
    ({ isDefinition, symbol }) => isDefinition && symbol.kind !== "input-port",
  );
  const shared = declared.flatMap(({ location }) => foundAt(snapshot, location.path, location.start));
  return sameAs([...here, ...shared], units);
}

/** The references within one file. */
export function highlightsAt(snapshot: Snapshot, path: string, offset: number): Mention[] {
  const here = foundAt(snapshot, path, offset);
  if (here.length === 0) return inProgramAt(snapshot, path, offset);
  return sameAs(here, snapshot.unitsOf(path)).filter(({ location }) => location.path === path);
}
