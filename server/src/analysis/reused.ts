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

/**
 * Keeps the findings of a check for as long as what it read is unchanged. Remedies read more than that, and later, so
 * asking for one runs the check again on the version in hand.
 */
export function reused<Subject, Item extends Found>(
  check: (unit: Unit, subject: Subject) => readonly Item[],
): (unit: Unit, subject: Subject) => readonly Item[] {
  const runs = perVersion(() => new Map<Subject, readonly Item[]>());
  const askingAgain = (subject: Subject, index: number) => (unit: Unit) =>
    getOrAdd(runs(unit), subject, () => check(unit, subject))[index]?.finding.remedies?.() ?? [];
  const kept = factAbout((unit, subject: Subject) =>
    check(unit, subject).map((item, index) => {
      const { finding } = item;
      const lasting = { ...finding, remedies: undefined };
      return { ...item, finding: lasting, remediesIn: finding.remedies && askingAgain(subject, index) };
    }),
  );
  return (unit, subject) => (unit.facts.isNoting ? kept : check)(unit, subject);
}
