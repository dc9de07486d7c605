import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import type { FileEdits, TextEdit } from "../text/edits";
import { getOrAdd } from "../text/collections";
import type { Fix } from "../text/remedy";
import { SpanSet } from "../text/span-set";

/** A fix that a rule proposes, with its edits as offsets in one snapshot. */
export interface Candidate {
  readonly diagnostic: Diagnostic;
  readonly fix: Fix;
  readonly edits: FileEdits;
}

export function candidatesFor(snapshot: Snapshot, diagnostic: Diagnostic): Candidate[] {
  return diagnostic
    .remedies()
    .filter((remedy) => remedy.kind === "fix")
    .map((fix) => ({ diagnostic, fix, edits: snapshot.resolve(diagnostic.unit, fix.edits) }));
}

export function combinedEdits(candidates: readonly Candidate[]): FileEdits {
  const combined = new Map<string, TextEdit[]>();
  for (const { edits } of candidates)
    for (const [path, list] of edits) getOrAdd(combined, path, () => []).push(...list);
  return combined;
}

/** Splits off candidates that can be applied together. Edits that even touch might mean something else side by side. */
export function takeCompatible(candidates: readonly Candidate[]): { taken: Candidate[]; left: Candidate[] } {
  const claimed = new Map<string, SpanSet>();
  const taken: Candidate[] = [];
  const left: Candidate[] = [];
  for (const candidate of candidates) {
    const clashes = [...candidate.edits].some(([path, edits]) =>
      edits.some((edit) => claimed.get(path)?.touches(edit)),
    );
    (clashes ? left : taken).push(candidate);
    for (const [path, edits] of clashes ? [] : candidate.edits) {
      for (const edit of edits) getOrAdd(claimed, path, () => new SpanSet()).add(edit);
    }
  }
  return { taken, left };
}
