import { factAbout, perVersion } from "../model/facts";
import type { Unit } from "../model/unit";
import { getOrAdd } from "../text/memo";
import type { Finding } from "./finding";

/** A finding, with whatever else a check reports along with it. */
export interface Found {
  readonly finding: Finding;
}

const NOTHING: readonly never[] = [];
const ASK_AGAIN = () => NOTHING;

const withRemedies = <Item extends Found>(item: Item, remedies: Finding["remedies"]): Item =>
  item.finding.remedies ? { ...item, finding: { ...item.finding, remedies } } : item;

/**
 * Keeps the findings of a check for as long as what it read is unchanged. Remedies read more than that, and later, so
 * asking for one runs the check again on the version in hand.
 */
export function reused<Subject, Item extends Found>(
  check: (unit: Unit, subject: Subject) => readonly Item[],
): (unit: Unit, subject: Subject) => readonly Item[] {
  const kept = factAbout((unit, subject: Subject) => check(unit, subject).map((item) => withRemedies(item, ASK_AGAIN)));
  const runs = perVersion(() => new Map<Subject, readonly Item[]>());
  return (unit, subject) => {
    if (!unit.hasVersions) return check(unit, subject);
    const items = kept(unit, subject);
    if (items.length === 0) return items;
    const again = () => getOrAdd(runs(unit), subject, () => check(unit, subject));
    return items.map((item, index) => withRemedies(item, () => again()[index]?.finding.remedies?.() ?? NOTHING));
  };
}
