import type { Blocks } from "../model/blocks";
import type { Unit } from "../model/unit";

/**
 * Checks each member of a list. After an edit, it looks for faults only in those that the edit bears on, and reports
 * anew only if that changed which are faulty, or something that their findings read.
 */
export function checkingEach<Member, Reported extends unknown[]>(
  members: Blocks<Member>,
  check: (unit: Unit, member: Member, report: (...reported: Reported) => void) => void,
): (unit: Unit, report: (...reported: Reported) => void) => void {
  const suspectsIn = members.gatherFacts((unit, member) => {
    let isSuspect = !unit.facts.isNoting;
    if (!isSuspect) check(unit, member, () => (isSuspect = true));
    return isSuspect ? [member] : [];
  });
  return (unit, report) => {
    for (const member of suspectsIn(unit)) check(unit, member, report);
  };
}
