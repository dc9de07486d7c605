import type { Blocks } from "../model/blocks";
import { factAbout } from "../model/facts";
import type { Unit } from "../model/unit";
import { flatMapped } from "../text/collections";

type MemberCheck<Member, Reported extends unknown[]> = (
  unit: Unit,
  member: Member,
  report: (...reported: Reported) => void,
) => void;

/** A check, run only to see whether it reports. */
type Probe<Member> = (unit: Unit, member: Member, report: () => void) => void;

type UnitCheck<Reported extends unknown[]> = (unit: Unit, report: (...reported: Reported) => void) => void;

/** One that throws is suspect too, and throws again when its turn comes. */
function isSuspect<Member>(unit: Unit, member: Member, check: Probe<Member>): boolean {
  let reports = false;
  try {
    check(unit, member, () => (reports = true));
  } catch {
    return true;
  }
  return reports;
}

/** A version that notes nothing gains nothing by looking for suspects first. */
function checkingSuspects<Member, Reported extends unknown[]>(
  members: Blocks<Member>,
  suspectsIn: Blocks<Member>["all"],
  check: MemberCheck<Member, Reported>,
): UnitCheck<Reported> {
  return (unit, report) => {
    for (const member of (unit.facts.isNoting ? suspectsIn : members.all)(unit)) check(unit, member, report);
  };
}

/**
 * Checks each member of a list. After an edit, it looks for faults only in those that the edit bears on, and reports
 * anew only if that changed which are faulty, or something that their findings read.
 */
export function checkingEach<Member, Reported extends unknown[]>(
  members: Blocks<Member>,
  check: MemberCheck<Member, Reported>,
): UnitCheck<Reported> {
  const suspectsIn = members.gatherFacts((unit, member) => (isSuspect(unit, member, check) ? [member] : []));
  return checkingSuspects(members, suspectsIn, check);
}

/**
 * As `checkingEach`, for checks that read the same parts of a unit, and so go through the list together. Give it all of
 * them when their modules load.
 */
export function checkingTogether<Member>(members: Blocks<Member>) {
  const checks: Probe<Member>[] = [];
  const faultsIn = members.gatherFacts((unit, member) =>
    flatMapped(checks, (check) => (isSuspect(unit, member, check) ? [{ check, member }] : [])),
  );
  const suspectsOf = factAbout((unit, check: Probe<Member>) =>
    flatMapped(faultsIn(unit), (fault) => (fault.check === check ? [fault.member] : [])),
  );
  return <Reported extends unknown[]>(check: MemberCheck<Member, Reported>): UnitCheck<Reported> => {
    checks.push(check);
    return checkingSuspects(members, (unit) => suspectsOf(unit, check), check);
  };
}
