import { query } from "../incremental/query";
import type { Unit } from "../model/unit";
import { RULES } from "../rules";
import { ENGINE_CHECKS, SHOWN_AS_INFO } from "../rules/engine";
import type { EngineCheck, EngineReport, EngineSeverity } from "../rules/engine/check";
import type { Severity } from "../rules/finding";
import type { Report, Rule } from "../rules/rule";
import type { SyntaxFault } from "../syntax/ast";
import { type Found, runnerOf } from "./runner";

/** What `iterion validate` would print. */
export interface EngineVerdict {
  readonly code: string;
  readonly severity: EngineSeverity;
}

export interface CodedFinding extends Found {
  readonly code: string;
  readonly severity: Severity;
  readonly overlaps?: readonly string[];
  readonly engine?: EngineVerdict;
}

/** Called on a fault of our own. Analysis goes on without the part that failed. */
export type FaultLog = (what: string, error: unknown) => void;

function fromFault({ code, message, at, remedies }: SyntaxFault): CodedFinding {
  const finding = { at, message, remedies: remedies && (() => remedies) };
  return { code, severity: "error", finding, engine: { code, severity: "error" } };
}

const runnerOfRule = query((rule: Rule) =>
  runnerOf<Report, CodedFinding>(rule, (add) => (finding) => {
    add({ code: rule.id, severity: finding.severity ?? rule.severity, finding, overlaps: rule.overlaps });
  }),
);

const runnerOfCheck = query((check: EngineCheck) =>
  runnerOf<EngineReport, CodedFinding>(check, (add) => (code, finding) => {
    const { severity: usual = "error", overlaps } = check.codes[code] ?? {};
    const severity = finding.engineSeverity ?? usual;
    const shown = severity === "warning" && SHOWN_AS_INFO.has(code) ? "info" : severity;
    add({ code, severity: finding.severity ?? shown, finding, overlaps, engine: { code, severity } });
  }),
);

/** All that the reader, the engine's checks and the rules find in a unit, not yet merged. */
export function findingsIn(unit: Unit, log: FaultLog, rules: readonly Rule[] = RULES): CodedFinding[] {
  const guarded = (what: string, run: (unit: Unit) => readonly CodedFinding[]) => {
    try {
      return run(unit);
    } catch (error) {
      log(`${what} failed on ${unit.main.path}`, error);
      return [];
    }
  };
  const checks = unit.workflow ? ENGINE_CHECKS : ENGINE_CHECKS.filter(({ parseStage }) => parseStage);
  return [
    ...[...unit.files.flatMap((file) => file.faults), ...unit.faults].map(fromFault),
    ...checks.flatMap((check) => guarded(`The check of ${Object.keys(check.codes).join(", ")}`, runnerOfCheck(check))),
    ...rules.flatMap((rule) => guarded(`The rule ${rule.id}`, runnerOfRule(rule))),
  ];
}
