import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import { type Refusal, refuse } from "../text/remedy";
import { messageOf } from "../text/words";
import { type Candidate, candidatesFor } from "./candidate";
import { failuresAmong } from "./proof";

/** What can be done about a diagnostic. */
export interface Offer {
  /** Proven, the safe ones first. */
  readonly fixes: readonly Candidate[];
  /** Why there is no safe fix, where the rule has one for other cases. */
  readonly refusal?: Refusal;
}

const notProven = ({ fix }: Candidate, problem: string): Refusal =>
  refuse("not-proven", `"${fix.title}" is not offered, because ${problem}.`);

/** What the rule proposes, unproven. A rule that throws loses only its remedies. */
export function proposalFor(snapshot: Snapshot, diagnostic: Diagnostic): Offer {
  try {
    const fixes = candidatesFor(snapshot, diagnostic).sort((a, b) => Number(isSafe(b)) - Number(isSafe(a)));
    return { fixes, refusal: diagnostic.remedies().find((remedy) => remedy.kind === "refusal") };
  } catch (error) {
    return { fixes: [], refusal: refuse("not-proven", `Botwright failed to work out a fix: ${messageOf(error)}`) };
  }
}

export const isSafe = ({ fix }: Candidate): boolean => fix.safety === "safe";

/** One offer for each diagnostic, in order. Asking for many at once is much quicker than one by one. */
export function offersFor(snapshot: Snapshot, diagnostics: readonly Diagnostic[]): Offer[] {
  const proposals = diagnostics.map((diagnostic) => proposalFor(snapshot, diagnostic));
  const failures = failuresAmong(
    snapshot,
    proposals.flatMap(({ fixes }) => fixes),
  );
  return proposals.map(({ fixes, refusal }) => {
    const proven = fixes.filter((candidate) => !failures.has(candidate));
    const failed = proven.some(isSafe) ? undefined : fixes.find(isSafe);
    return { fixes: proven, refusal: failed ? notProven(failed, failures.get(failed) ?? "") : refusal };
  });
}
