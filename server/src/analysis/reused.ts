import { factAbout, perVersion } from "../model/facts";
import type { Unit } from "../model/unit";
import { getOrAdd } from "../text/memo";
import type { Remedy } from "../text/remedy";
import type { Finding } from "../rules/finding";

/** A finding, with whatever else a check reports along with it. */
export interface Found {
  readonly finding: Finding;
  /** In place of the finding's own remedies, once it may outlive its version of the unit. */
  readonly remediesIn?: (unit: Unit) => readonly Remedy[];
}

export const remediesOf = (unit: Unit, { finding, remediesIn }: Found): readonly Remedy[] =>
  remediesIn?.(unit) ?? finding.remedies?.() ?? [];

type Check<Subject, Item> = (unit: Unit, subject: Subject) => readonly Item[];

/**
 * Gives findings that may outlive their version of the unit. Remedies read more than a check does, and later, so asking
 * for one runs the check again on the version in hand.
 */
export function lasting<Subject, Item extends Found>(check: Check<Subject, Item>): Check<Subject, Item> {
  const runs = perVersion(() => new Map<Subject, readonly Item[]>());
  const askingAgain = (subject: Subject, index: number) => (unit: Unit) =>
    getOrAdd(runs(unit), subject, () => check(unit, subject))[index]?.finding.remedies?.() ?? [];
  return (unit, subject) => {
    const found = check(unit, subject);
    if (found.length === 0 || !unit.facts.isNoting) return found;
    return found.map((item, index) => {
      const { finding } = item;
      const remediesIn = finding.remedies && askingAgain(subject, index);
      return { ...item, finding: { ...finding, remedies: undefined }, remediesIn };
    });
  };
}

/** Keeps the findings of a check for as long as what it read is unchanged. */
export function reused<Subject, Item extends Found>(check: Check<Subject, Item>): Check<Subject, Item> {
  const kept = factAbout(lasting(check));
  return (unit, subject) => (unit.facts.isNoting ? kept : check)(unit, subject);
}
