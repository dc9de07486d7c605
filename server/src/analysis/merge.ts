import type { BotEdge, BotNode } from "../model/graph";
import type { Unit } from "../model/unit";
import { SEVERITIES } from "../rules/finding";
import { getOrAdd, groupBy, type NonEmpty } from "../text/collections";
import { lazy } from "../text/lazy";
import { refuse, type Remedy } from "../text/remedy";
import { lastAtMost } from "../text/search";
import type { Site } from "../text/site";
import { overlaps, type Span } from "../text/span";
import { listOf } from "../text/words";
import { type Diagnostic, diagnosticOf } from "./diagnostic";
import type { CodedFinding, EngineVerdict } from "./findings";
import { remediesOf } from "./runner";

// One fault gives one diagnostic: the uses of a group or prompt are folded, and a rule takes in the engine's code.

const MOST_USES_NAMED = 5;

/** The findings of one code on one place, the gravest first. */
interface Fault {
  readonly findings: NonEmpty<CodedFinding>;
  readonly at: Site;
  readonly engine: EngineVerdict[];
}

export function mergeFindings(unit: Unit, all: readonly CodedFinding[]): Diagnostic[] {
  const byAnchor = groupBy(all, ({ finding }) => finding.at.anchor);
  return [...byAnchor.values()].flatMap(faultsOf).map((fault) => toDiagnostic(unit, fault));
}

function faultsOf(findings: readonly CodedFinding[]): Fault[] {
  const faults = foldUses(findings);
  const absorbed = absorbEngineCodes(faults);
  return faults.filter((fault) => !absorbed.has(fault));
}

function foldUses(findings: readonly CodedFinding[]): Fault[] {
  const byStart = new Map<number, Fault[]>();
  const faults: Fault[] = [];
  for (const coded of findings) {
    const { at } = coded.finding;
    const near = getOrAdd(byStart, at.start, () => []);
    const rivals = near.filter((fault) => fault.findings[0].code === coded.code && fault.at.end === at.end);
    // One use may have two things wrong in one place, such as two missing properties at its name.
    const same =
      rivals.find(({ findings: [first] }) => first.finding.message === coded.finding.message) ??
      rivals.find(({ findings: [first] }) => first.finding.about !== coded.finding.about);
    if (!same) {
      const fault: Fault = { findings: [coded], at, engine: coded.engine ? [coded.engine] : [] };
      near.push(fault);
      faults.push(fault);
    } else if (isGraver(coded, same.findings[0])) same.findings.unshift(coded);
    else same.findings.push(coded);
  }
  return faults;
}

const isGraver = (a: CodedFinding, b: CodedFinding) => SEVERITIES.indexOf(a.severity) < SEVERITIES.indexOf(b.severity);

/** Finds the faults of one anchor that overlap a span, in their given order. */
function overlapFinder(faults: readonly Fault[]): (span: Span) => Fault[] {
  let reach = -1;
  const sorted = faults
    .map((fault, index) => ({ fault, index }))
    .sort((a, b) => a.fault.at.start - b.fault.at.start)
    .map(({ fault, index }) => ({ fault, index, reach: (reach = Math.max(reach, fault.at.end)) }));
  return (span) => {
    const first = lastAtMost(sorted, span.start, (entry) => entry.reach) + 1;
    const last = lastAtMost(sorted, span.end - 1, ({ fault }) => fault.at.start);
    const found = sorted.slice(first, last + 1).filter(({ fault }) => overlaps(fault.at, span));
    return found.sort((a, b) => a.index - b.index).map(({ fault }) => fault);
  };
}

function absorbEngineCodes(faults: readonly Fault[]): Set<Fault> {
  const engineFaultsIn = lazy(() => overlapFinder(faults.filter(({ findings }) => findings[0].engine)));
  const absorbed = new Set<Fault>();
  // The engine's codes come first, so a rule takes in a code together with those that it has taken in.
  for (const fault of faults) {
    const codes = absorbed.has(fault) ? undefined : fault.findings[0].overlaps;
    if (!codes) continue;
    for (const other of engineFaultsIn()(fault.at)) {
      if (!codes.includes(other.findings[0].code)) continue;
      absorbed.add(other);
      fault.engine.push(...other.engine.filter((taken) => !fault.engine.some((own) => own.code === taken.code)));
    }
  }
  return absorbed;
}

function toDiagnostic(unit: Unit, { findings, engine }: Fault): Diagnostic {
  const { code, severity, finding } = findings[0];
  const isRefused = engine.some((verdict) => verdict.severity === "error");
  const about = [...new Set(findings.flatMap((found) => found.finding.about ?? []))];
  const merged = { engine, about, message: finding.message + namedUses(about) };
  const remedies = lazy(() => agreedRemedies(unit, findings, about));
  return diagnosticOf(code, isRefused ? "error" : severity, finding, unit, merged, remedies);
}

const nameOfUse = (use: BotNode | BotEdge): string => ("name" in use ? use.name : `${use.from} -> ${use.to}`);

/** Says which uses are meant, unless the place itself shows it. */
function namedUses(about: Diagnostic["about"]): string {
  if (about.length < 2 && !about[0]?.instance) return "";
  const names = about.slice(0, MOST_USES_NAMED).map(nameOfUse);
  if (about.length > names.length) names.push(`${about.length - names.length} more`);
  return ` (in ${listOf(names)})`;
}

const isSafe = (remedy: Remedy) => remedy.kind === "fix" && remedy.safety === "safe";

/** An edit to a group changes every use of it, so it is safe only if every use asks for that very edit. */
function agreedRemedies(unit: Unit, findings: Fault["findings"], about: Diagnostic["about"]): readonly Remedy[] {
  const [remedies = [], ...others] = findings.map((found) => remediesOf(unit, found));
  if (!remedies.some(isSafe)) return remedies;

  const editsOf = (list: readonly Remedy[]) =>
    JSON.stringify(
      list.flatMap((remedy) =>
        remedy.kind === "fix" && isSafe(remedy) ? remedy.edits.map(({ at, text }) => [unit.locate(at), text]) : [],
      ),
    );
  const group = about[0]?.instance?.group;
  const asking = new Set(about.map((use) => use.instance));
  const everyUseAsks = unit.instances.every((instance) => instance.group !== group || asking.has(instance));
  if (everyUseAsks && others.every((other) => editsOf(other) === editsOf(remedies))) return remedies;
  const detail = "This text has several uses, and they differ in a type or an origin, so no one edit is right for all.";
  return [refuse("uses-disagree", detail), ...remedies.filter((remedy) => !isSafe(remedy))];
}
