import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import { type Refusal, refuse, type Suggestion, suggestion } from "../text/remedy";
import { messageOf } from "../text/words";
import { doubtAbout } from "./behaviour/behaviour";
import type { Doubt } from "./behaviour/doubt";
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

/** Where it is known to change a working bot, only the author can say that this is wanted. */
const asSuggestion = ({ fix }: Candidate, { reason, detail }: Doubt): Suggestion => ({
  ...suggestion(fix.title, detail, fix.edits),
  needsAuthor: reason !== "unknown-use",
});

/**
 * What the rule proposes, not yet tried on a fork. A fix that is not shown to keep the bot's behaviour is a suggestion
 * here. A rule that throws loses only its remedies.
 */
export function proposalFor(snapshot: Snapshot, diagnostic: Diagnostic): Offer {
  try {
    let refusal = diagnostic.remedies().find((remedy) => remedy.kind === "refusal");
    const fixes = candidatesFor(snapshot, diagnostic).map((candidate) => {
      const { fix } = candidate;
      const doubt = fix.safety === "safe" && doubtAbout(snapshot, diagnostic, fix);
      if (!doubt) return candidate;
      refusal = refuse(doubt.reason, doubt.detail);
      return { ...candidate, fix: asSuggestion(candidate, doubt) };
    });
    return { fixes: fixes.sort((a, b) => Number(isSafe(b)) - Number(isSafe(a))), refusal };
  } catch (error) {
    return { fixes: [], refusal: refuse("not-proven", `Botwright failed to work out a fix: ${messageOf(error)}`) };
  }
}

export const isSafe = ({ fix }: Candidate): boolean => fix.safety === "safe";

/** One offer for each diagnostic, in order. Asking for many at once is much quicker than one by one. */
export function offersFor(snapshot: Snapshot, diagnostics: readonly Diagnostic[], { onlySafe = false } = {}): Offer[] {
  const proposals = diagnostics
    .map((diagnostic) => proposalFor(snapshot, diagnostic))
    .map(({ fixes, refusal }) => ({ fixes: onlySafe ? fixes.filter(isSafe) : fixes, refusal }));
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
