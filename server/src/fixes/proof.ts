import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import type { Unit } from "../model/unit";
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

function findingsProblem(before: readonly Diagnostic[], after: readonly Diagnostic[], mended: readonly Diagnostic[]) {
  const [had, has, gone] = [tally(before), tally(after), tally(mended)];
  const allowed = (key: string) => (had.get(key) ?? 0) - (gone.get(key) ?? 0);
  const excess = after.filter((found) => keysOf(found).some((key) => (has.get(key) ?? 0) > allowed(key)));
  if (excess.some((found) => keysOf(found).some((key) => gone.has(key)))) return "the finding would still be there";
  // Text that was unreadable may well have faults of its own.
  const added = mended.every(isSyntaxFault) ? undefined : excess.find(blocksFix);
  return added && `it would cause ${added.code} (${added.message})`;
}

/** Why these fixes, applied together, cannot be trusted. Undefined if they hold. */
function disprove(snapshot: Snapshot, candidates: readonly Candidate[], asCure: boolean): string | undefined {
  const edits = combinedEdits(candidates);
  const cures = candidates.filter(({ fix }) => asCure || fix.safety === "safe");
  const fork = snapshot.fork(edits);
  const paths = [...edits.keys(), ...candidates.map(({ diagnostic }) => diagnostic.location.path)];
  for (const before of new Set([...new Set(paths)].flatMap((path) => snapshot.analysesOf(path)))) {
    const [after] = fork.analysesOf(before.unit.main.path);
    if (!after || syntaxFaultsOf(after.unit).length > syntaxFaultsOf(before.unit).length) {
      return "the file would no longer parse";
    }
    if (cures.length === 0) continue;
    const mended = cures
      .map(({ diagnostic }) => diagnostic)
      .filter(({ unit }) => unit?.main.path === before.unit.main.path);
    const problem = findingsProblem(before.diagnostics(), after.diagnostics(), mended);
    if (problem) return problem;
    const reshaped = asCure ? undefined : reshapedBody(before.unit, after.unit, edits);
    if (reshaped) return `the shell would read the rest of ${nameOfBody(reshaped)} differently`;
  }
  return undefined;
}

/**
 * Applies the fixes to a fork and analyses it again. A safe fix must remove its finding and add none; a suggestion
 * need only parse, unless `asCure` holds it to the same. Gives the reason for a failure.
 */
export function problemWith(
  snapshot: Snapshot,
  candidates: readonly Candidate[],
  { asCure = false } = {},
): string | undefined {
  try {
    return disprove(snapshot, candidates, asCure);
  } catch (error) {
    return messageOf(error);
  }
}

/** The fixes that fail, each with its reason. Most hold, so they are tried together and halved on a failure. */
export function failuresAmong(snapshot: Snapshot, candidates: readonly Candidate[]): Map<Candidate, string> {
  const failures = new Map<Candidate, string>();
  const attempt = (batch: readonly Candidate[]) => {
    const problem = problemWith(snapshot, batch);
    if (!problem) return;
    if (batch.length === 1) failures.set(batch[0] as Candidate, problem);
    else [batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1)].forEach(attempt);
  };
  for (const safety of ["safe", "suggestion"]) {
    for (let left = candidates.filter(({ fix }) => fix.safety === safety); left.length > 0;) {
      const next = takeCompatible(left);
      attempt(next.taken);
      left = next.left;
    }
  }
  return failures;
}
