import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import type { FileEdits } from "../text/edits";
import { lineEdits } from "../text/line-edits";
import type { Refusal } from "../text/remedy";
import { type Candidate, combinedEdits, takeCompatible } from "./candidate";
import { isSafe, offersFor, proposalFor } from "./offers";
import { failuresAmong, holdTogether, type Standard } from "./proof";

/** Each round mends every finding whose edits meet no other's, so real files need two or three. */
const MAX_ROUNDS = 100;

export interface FixOptions {
  readonly wanted?: (diagnostic: Diagnostic) => boolean;
  /**
   * Where there is no safe fix, take the first suggestion that removes the finding. In `bulk`, only for an error or a
   * warning, and only one that is complete and adds no finding of any kind. `chosen` is for rules that the user named.
   */
  readonly suggestions?: "bulk" | "chosen";
  /** A fix that would touch one of these files is left out whole. */
  readonly unwritable?: readonly string[];
}

export interface FixResult {
  /** The workspace with the fixes applied. */
  readonly after: Snapshot;
  readonly changedPaths: readonly string[];
  readonly applied: readonly Candidate[];
  /** Their diagnostics are those of `after`. */
  readonly refused: readonly { readonly diagnostic: Diagnostic; readonly refusal: Refusal }[];
}

/** Applies proven fixes to the findings in these files until none is left. Nothing is written. */
export function fixAll(snapshot: Snapshot, paths: readonly string[], options: FixOptions = {}): FixResult {
  const applied: Candidate[] = [];
  const isWritable = ({ edits }: Candidate) => !options.unwritable?.some((path) => edits.has(path));
  for (let round = 0; ; round++) {
    const diagnostics = paths.flatMap((path) => snapshot.diagnostics(path)).filter(options.wanted ?? (() => true));
    const offers = offersFor(snapshot, diagnostics, { onlySafe: true });
    let batch = provenTogether(
      snapshot,
      offers.flatMap(({ fixes }) => fixes.find(isWritable) ?? []),
    );
    if (batch.length === 0 && options.suggestions) {
      const lists = diagnostics.map((diagnostic) => proposalFor(snapshot, diagnostic).fixes.filter(isWritable));
      batch = cures(snapshot, lists, options.suggestions);
    }
    if (batch.length === 0 || round === MAX_ROUNDS) {
      const refused = diagnostics.flatMap((diagnostic, index) => {
        const refusal = offers[index]?.refusal;
        return refusal ? [{ diagnostic, refusal }] : [];
      });
      return { after: snapshot, changedPaths: [...combinedEdits(applied).keys()], applied, refused };
    }
    applied.push(...batch);
    snapshot = snapshot.fork(combinedEdits(batch));
  }
}

/** Fixes that each hold may still fail side by side. Then fewer go in this round. */
function provenTogether(snapshot: Snapshot, candidates: readonly Candidate[], standard?: Standard): Candidate[] {
  let batch = takeCompatible(candidates).taken;
  while (batch.length > 0 && !holdTogether(snapshot, batch, standard)) batch = batch.slice(0, batch.length >> 1);
  return batch;
}

const isForBulk = ({ fix, diagnostic: { severity } }: Candidate) =>
  fix.safety === "suggestion" && !fix.needsAuthor && (severity === "error" || severity === "warning");

/** The first choice for each finding is tried before any second one. */
function cures(snapshot: Snapshot, lists: readonly Candidate[][], scope: "bulk" | "chosen"): Candidate[] {
  const standard = scope === "bulk" ? "clean-cure" : "cure";
  const choices = lists.map((list) => list.filter(scope === "bulk" ? isForBulk : (candidate) => !isSafe(candidate)));
  for (let rank = 0; choices.some((list) => list[rank]); rank++) {
    const tried = choices.flatMap((list) => list[rank] ?? []);
    const failures = failuresAmong(snapshot, tried, standard);
    const batch = provenTogether(
      snapshot,
      tried.filter((candidate) => !failures.has(candidate)),
      standard,
    );
    if (batch.length > 0) return batch;
  }
  return [];
}

/** All rounds as one set of edits to the first snapshot, cut down by line so that cursors and folds stay put. */
export function netEdits(before: Snapshot, { after, changedPaths }: FixResult): FileEdits {
  return new Map(changedPaths.map((path) => [path, lineEdits(before.lines(path).text, after.lines(path).text)]));
}
