import { setupBodies, toolBodies } from "../model/bodies";
import type { Unit } from "../model/unit";
import { RULES } from "../rules";
import { ENGINE_CHECKS } from "../rules/engine";
import type { EngineCheck, EngineSeverity } from "../rules/engine/check";
import type { Finding, Severity } from "../rules/finding";
import type { Report, Rule } from "../rules/rule";
import type { SyntaxFault } from "../syntax/ast";

/** What `iterion validate` would print. */
export interface EngineVerdict {
  readonly code: string;
  readonly severity: EngineSeverity;
}

export interface CodedFinding {
  readonly code: string;
  readonly severity: Severity;
  readonly finding: Finding;
  readonly overlaps?: readonly string[];
  readonly engine?: EngineVerdict;
}

/** Told of a fault of our own. Analysis goes on without the part that failed. */
export type FaultLog = (what: string, error: unknown) => void;

function fromFault({ code, message, at, remedies }: SyntaxFault): CodedFinding {
  const finding = { at, message, remedies: remedies && (() => remedies) };
  return { code, severity: "error", finding, engine: { code, severity: "error" } };
}

function runRule(rule: Rule, unit: Unit, found: CodedFinding[]): void {
  const report: Report = (finding) =>
    found.push({ code: rule.id, severity: finding.severity ?? rule.severity, finding, overlaps: rule.overlaps });
  rule.check?.(unit, report);
  for (const body of rule.checkBody ? toolBodies(unit) : []) {
    rule.checkBody?.(body, (finding) => report({ about: body.node, ...finding }), unit);
  }
  for (const body of rule.checkSetup ? setupBodies(unit) : []) {
    rule.checkSetup?.(body, (finding) => report({ about: body.node, ...finding }), unit);
  }
}

function runEngineCheck(check: EngineCheck, unit: Unit, found: CodedFinding[]): void {
  check.check(unit, (code, finding) => {
    const { severity: usual = "error", overlaps } = check.codes[code] ?? {};
    const severity = finding.engineSeverity ?? usual;
    found.push({ code, severity: finding.severity ?? severity, finding, overlaps, engine: { code, severity } });
  });
}

/** All that the reader, the engine's checks and the rules find in a unit, not yet merged. */
export function findingsIn(unit: Unit, log: FaultLog, rules: readonly Rule[] = RULES): CodedFinding[] {
  const found = [...unit.files.flatMap((file) => file.faults), ...unit.faults].map(fromFault);
  const guarded = (name: () => string, run: () => void) => {
    try {
      run();
    } catch (error) {
      log(`${name()} failed on ${unit.main.path}`, error);
    }
  };
  for (const check of ENGINE_CHECKS) {
    if (!unit.workflow && !check.parseStage) continue;
    guarded(
      () => `The check of ${Object.keys(check.codes).join(", ")}`,
      () => runEngineCheck(check, unit, found),
    );
  }
  for (const rule of rules) {
    guarded(
      () => `The rule ${rule.id}`,
      () => runRule(rule, unit, found),
    );
  }
  return found;
}
