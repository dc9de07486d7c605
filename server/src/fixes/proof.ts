import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import type { Unit } from "../model/unit";
import { groupBy } from "../text/collections";
import { editedSpans, type TextEdit } from "../text/edits";
import type { Anchor, Location } from "../text/site";
import { SpanSet } from "../text/span-set";
import { messageOf } from "../text/words";
import { type Candidate, combinedEdits, takeCompatible } from "./candidate";
import { nameOfBody, reshapedBody } from "./shell-proof";

/** Positions move, so findings are compared by code and node. An edge counts by its source, as a fix may change its target. */
const keysOf = ({ code, about }: Diagnostic): string[] =>
  about.length === 0 ? [code] : about.map((use) => `${code} ${"name" in use ? use.name : use.from}`);

function tally(diagnostics: readonly Diagnostic[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of diagnostics.flatMap(keysOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

const syntaxFaultsOf = (unit: Unit) => unit.files.flatMap((file) => file.faults);

const isSyntaxFault = ({ unit, site, code }: Diagnostic) =>
  unit !== undefined && syntaxFaultsOf(unit).some((fault) => fault.at === site && fault.code === code);

/** A new warning of the engine's, or newly dimmed text, does not stand in the way of a fix. */
const blocksFix = ({ code, engine, unnecessary }: Diagnostic) =>
  code.includes("/") ? !unnecessary : engine.some(({ severity }) => severity === "error");

/**
 * What a suggestion is held to, beyond leaving a file that parses. A `cure` removes its finding and adds none that
 * would block a safe fix. A `clean-cure` adds none at all.
 */
export type Standard = "cure" | "clean-cure";

interface Problem {
  readonly reason: string;
  /** The fixes that the place of the problem points at. */
  readonly suspects?: readonly Candidate[];
}

function findingsProblem(
  before: readonly Diagnostic[],
  after: readonly Diagnostic[],
  mended: readonly Diagnostic[],
  standard: Standard | undefined,
): { reason: string; findings: Diagnostic[] } | undefined {
  const [had, has, gone] = [tally(before), tally(after), tally(mended)];
  const allowed = (key: string) => (had.get(key) ?? 0) - (gone.get(key) ?? 0);
  const excess = after.filter((found) => keysOf(found).some((key) => (has.get(key) ?? 0) > allowed(key)));
  const left = excess.filter((found) => keysOf(found).some((key) => gone.has(key)));
  if (left.length > 0) return { reason: "the finding would still be there", findings: left };
  // Text that was unreadable may well have faults of its own.
  const added = mended.every(isSyntaxFault)
    ? []
    : excess.filter((found) => standard === "clean-cure" || blocksFix(found));
  const [first] = added;
  const findings = added.filter(({ code }) => code === first?.code);
  return first && { reason: `it would cause ${first.code} (${first.message})`, findings };
}

/** The fixes whose new text touches one of these places in the edited files. */
function touching(candidates: readonly Candidate[], places: readonly Location[]): Candidate[] {
  const owners = new Map(
    candidates.flatMap((candidate) => [...candidate.edits.values()].flat().map((edit) => [edit, candidate])),
  );
  const found = [...combinedEdits(candidates)].flatMap(([path, edits]) => {
    const here = new SpanSet(places.filter((place) => place.path === path));
    const ordered = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
    return editedSpans(ordered).flatMap(
      (span, index) => (here.touches(span) && owners.get(ordered[index] as TextEdit)) || [],
    );
  });
  return [...new Set(found)];
}

/** Applies the fixes to a fork and analyses it again. A safe fix must remove its finding and add none. */
function disprove(snapshot: Snapshot, candidates: readonly Candidate[], standard?: Standard): Problem | undefined {
  const edits = combinedEdits(candidates);
  const cures = candidates.filter(({ fix }) => standard || fix.safety === "safe");
  const fork = snapshot.fork(edits);
  const paths = [...edits.keys(), ...candidates.map(({ diagnostic }) => diagnostic.location.path)];
  for (const before of new Set([...new Set(paths)].flatMap((path) => snapshot.analysesOf(path)))) {
    const [after] = fork.analysesOf(before.unit.main.path);
    if (!after || syntaxFaultsOf(after.unit).length > syntaxFaultsOf(before.unit).length) {
      return { reason: "the file would no longer parse" };
    }
    if (cures.length === 0) continue;
    const mended = cures
      .map(({ diagnostic }) => diagnostic)
      .filter(({ unit }) => unit?.main.path === before.unit.main.path);
    const problem = findingsProblem(before.diagnostics(), after.diagnostics(), mended, standard);
    if (problem) {
      return {
        reason: problem.reason,
        suspects: touching(
          candidates,
          problem.findings.map(({ location }) => location),
        ),
      };
    }
    const reshaped = standard ? undefined : reshapedBody(before.unit, after.unit, edits);
    if (reshaped) return { reason: `the shell would read the rest of ${nameOfBody(reshaped)} differently` };
  }
  return undefined;
}

function problemWith(snapshot: Snapshot, candidates: readonly Candidate[], standard?: Standard): Problem | undefined {
  try {
    return disprove(snapshot, candidates, standard);
  } catch (error) {
    return { reason: messageOf(error) };
  }
}

export const holdTogether = (snapshot: Snapshot, candidates: readonly Candidate[], standard?: Standard): boolean =>
  problemWith(snapshot, candidates, standard) === undefined;

/** Each fork reads the edited body again, so without a limit the time would grow with the square of its findings. */
const MOST_FORKS_FOR_ONE_DECLARATION = 32;

/** So few are halved until each failure is certain. Among more, the place of a problem decides which fix is to blame. */
const MOST_HALVED = 16;

/** The fixes that fail, each with its reason. Most hold, so they are tried together and halved on a failure. */
export function failuresAmong(
  snapshot: Snapshot,
  candidates: readonly Candidate[],
  standard?: Standard,
): Map<Candidate, string> {
  const failures = new Map<Candidate, string>();
  const forks = new Map<Anchor, number>();
  const attempt = (batch: readonly Candidate[]): void => {
    const [first] = batch;
    if (!first) return;
    const { anchor } = first.diagnostic.site;
    const isOneDeclaration = batch.every(({ diagnostic }) => diagnostic.site.anchor === anchor);
    if (isOneDeclaration) forks.set(anchor, (forks.get(anchor) ?? 0) + 1);
    const isSpent = isOneDeclaration && (forks.get(anchor) ?? 0) > MOST_FORKS_FOR_ONE_DECLARATION;
    const problem = isSpent
      ? { reason: "too many other fixes here fail for it to be tried" }
      : problemWith(snapshot, batch, standard);
    if (!problem) return;
    const blamed = isSpent || batch.length === 1 ? batch : batch.length > MOST_HALVED ? (problem.suspects ?? []) : [];
    for (const candidate of blamed) failures.set(candidate, problem.reason);
    if (blamed.length > 0) attempt(batch.filter((candidate) => !failures.has(candidate)));
    else [batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1)].forEach(attempt);
  };
  // Many findings may offer the very same suggestion.
  const alike = groupBy(candidates, ({ fix, edits }) =>
    fix.safety === "safe" || standard ? {} : JSON.stringify([...edits]),
  );
  const distinct = [...alike.values()].map(([first]) => first);
  for (const safety of ["safe", "suggestion"]) {
    for (let left = distinct.filter(({ fix }) => fix.safety === safety); left.length > 0;) {
      const next = takeCompatible(left);
      attempt(next.taken);
      left = next.left;
    }
  }
  for (const [first, ...others] of alike.values()) {
    const reason = failures.get(first);
    if (reason !== undefined) for (const other of others) failures.set(other, reason);
  }
  return failures;
}
