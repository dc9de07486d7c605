import { type Body, setupBodies, toolBodies } from "../model/bodies";
import type { Unit } from "../model/unit";
import { RULES } from "../rules";
import { ENGINE_CHECKS } from "../rules/engine";
import type { EngineCheck, EngineSeverity } from "../rules/engine/check";
import type { Finding, Severity } from "../rules/finding";
import { reused } from "../rules/reused";
import type { Report, Rule } from "../rules/rule";
import type { SyntaxFault } from "../syntax/ast";
import { flatMapped } from "../text/collections";
import { memo } from "../text/memo";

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

function collected(rule: Rule, run: (report: Report) => void): CodedFinding[] {
  const found: CodedFinding[] = [];
  run((finding) =>
    found.push({ code: rule.id, severity: finding.severity ?? rule.severity, finding, overlaps: rule.overlaps }),
  );
  return found;
}

const runnerOf = memo((rule: Rule) => {
  const inBody = reused((unit, body: Body) =>
    collected(rule, (report) => {
      const reportOnNode: Report = (finding) => report({ about: body.node, ...finding });
      if (body.field === "post_create") rule.checkSetup?.(body, reportOnNode, unit);
      else rule.checkBody?.(body, reportOnNode, unit);
    }),
  );
  return reused((unit: Unit, _: void) => [
    ...collected(rule, (report) => rule.check?.(unit, report)),
    ...flatMapped(rule.checkBody ? toolBodies(unit) : [], (body) => inBody(unit, body)),
    ...flatMapped(rule.checkSetup ? setupBodies(unit) : [], (body) => inBody(unit, body)),
  ]);
});

const runEngineCheck = reused((unit, check: EngineCheck) => {
  const found: CodedFinding[] = [];
  check.check(unit, (code, finding) => {
    const { severity: usual = "error", overlaps } = check.codes[code] ?? {};
    const severity = finding.engineSeverity ?? usual;
    found.push({ code, severity: finding.severity ?? severity, finding, overlaps, engine: { code, severity } });
  });
  return found;
});

/** All that the reader, the engine's checks and the rules find in a unit, not yet merged. */
export function findingsIn(unit: Unit, log: FaultLog, rules: readonly Rule[] = RULES): CodedFinding[] {
  const found = [...unit.files.flatMap((file) => file.faults), ...unit.faults].map(fromFault);
  const guarded = (name: () => string, run: () => readonly CodedFinding[]) => {
    try {
      for (const one of run()) found.push(one);
    } catch (error) {
      log(`${name()} failed on ${unit.main.path}`, error);
    }
  };
  for (const check of ENGINE_CHECKS) {
    if (!unit.workflow && !check.parseStage) continue;
    guarded(
      () => `The check of ${Object.keys(check.codes).join(", ")}`,
      () => runEngineCheck(unit, check),
    );
  }
  for (const rule of rules) {
    guarded(
      () => `The rule ${rule.id}`,
      () => runnerOf(rule)(unit),
    );
  }
  return found;
}
