import { query } from "../../incremental/query";
import type { Unit } from "../../model/unit";
import { lastAtMost } from "../../text/search";
import { mentionsOutsideCode } from "./bundle-mentions";
import { mentionsInDeclaration } from "./code-mentions";
import { type BotSymbol, identityOf, type Mention, type Occurrence } from "./symbol";

/** In the order of the unit's declarations. Both edges of a chain mention the node between them. */
export const allMentions = query((unit: Unit): readonly Mention[] => [
  ...unit.declarations.flatMap(mentionsInDeclaration),
  ...mentionsOutsideCode(unit),
]);

/** Each symbol once for each place, in the order given. */
function resolved(unit: Unit, mentions: readonly Mention[]): Occurrence[] {
  const found = new Map<string, Occurrence>();
  for (const { site, meaningsIn } of mentions) {
    const { path, start } = unit.locate(site);
    for (const meaning of meaningsIn(unit)) {
      found.set(`${start} ${path} ${identityOf(unit, meaning.symbol)}`, { ...meaning, site });
    }
  }
  return [...found.values()];
}

/** All that the name at an offset means. A cursor just behind a name counts. Only one declaration is read. */
export function symbolsAt(unit: Unit, path: string, offset: number): Occurrence[] {
  const file = unit.file(path);
  const holder = file?.declarations[lastAtMost(file.declarations, offset, ({ site }) => file.locate(site).start)];
  const inHolder = holder ? mentionsInDeclaration(holder) : [];
  const near = file ? inHolder : mentionsOutsideCode(unit).filter(({ site }) => site.anchor.path === path);
  const here = near.filter(({ site }) => {
    const { start, end } = unit.locate(site);
    return start <= offset && offset <= end && start < end;
  });
  return resolved(unit, here);
}

/** Of every symbol that has this name. No other mention is resolved. */
export const occurrencesNamed = (unit: Unit, name: string): Occurrence[] =>
  resolved(
    unit,
    allMentions(unit).filter(({ text }) => text === name),
  );

export function occurrencesOf(unit: Unit, symbol: BotSymbol): Occurrence[] {
  const identity = identityOf(unit, symbol);
  return occurrencesNamed(unit, symbol.name).filter((other) => identityOf(unit, other.symbol) === identity);
}

/** None for a name that is not declared, and several for a loop on two edges or a key that two edges map. */
export const definitionsOf = (unit: Unit, symbol: BotSymbol): Occurrence[] =>
  occurrencesOf(unit, symbol).filter(({ isDefinition }) => isDefinition);
