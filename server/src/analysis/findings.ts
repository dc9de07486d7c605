import { NODES } from "../model/blocks";
import { type Body, setupBodies, toolBodiesOf } from "../model/bodies";
import { fact, factAbout, perVersion } from "../model/facts";
import type { Unit } from "../model/unit";
import { RULES } from "../rules";
import { ENGINE_CHECKS } from "../rules/engine";
import type { EngineCheck, EngineSeverity } from "../rules/engine/check";
import type { Severity } from "../rules/finding";
import type { Report, Rule } from "../rules/rule";
import type { SyntaxFault } from "../syntax/ast";
import { alikeRecords } from "../text/alike";
import { flatMapped, groupBy } from "../text/collections";
import { memo } from "../text/memo";
import { type Found, lasting, reused } from "./reused";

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

const runRuleOnUnit = reused((unit, rule: Rule) => collected(rule, (report) => rule.check?.(unit, report)));

interface BodyRunner {
  readonly rule: Rule;
  readonly run: (unit: Unit, body: Body) => readonly CodedFinding[];
  /** As `run`, but as a fact of its own. */
  readonly reuse: BodyRunner["run"];
}

const runnerOf = memo((rule: Rule): BodyRunner => {
  const check = (unit: Unit, body: Body) =>
    collected(rule, (report) => {
      const reportOnNode: Report = (finding) => report({ about: body.node, ...finding });
      if (body.field === "post_create") rule.checkSetup?.(body, reportOnNode, unit);
      else rule.checkBody?.(body, reportOnNode, unit);
    });
  return { rule, run: lasting(check), reuse: reused(check) };
});

/** A rule's finding in a body, or what the rule threw there. */
type Outcome = { readonly rule: Rule } & ({ readonly found: CodedFinding } | { readonly error: unknown });

const forgetWithVersion = perVersion(() => {});

function outcomesIn(unit: Unit, body: Body, runners: readonly BodyRunner[], way: "run" | "reuse"): Outcome[] {
  const outcomes: Outcome[] = [];
  for (const { rule, [way]: check } of runners) {
    try {
      for (const found of check(unit, body)) outcomes.push({ rule, found });
    } catch (error) {
      // What it read before it threw is not known.
      forgetWithVersion(unit);
      outcomes.push({ rule, error });
    }
  }
  return outcomes;
}

/** The bodies are gone through once for all rules, so that an edit costs one step for each block, and not one for each rule. */
const bodyCheckerOf = memo((rules: readonly Rule[]) => {
  const forTools = rules.filter((rule) => rule.checkBody).map(runnerOf);
  const forSetups = rules.filter((rule) => rule.checkSetup).map(runnerOf);
  // A body that is being typed in lasts one version. Only one that is checked again repays a fact for each rule.
  const inTool = factAbout<Body, Outcome[]>(
    (unit, body, earlier) => outcomesIn(unit, body, forTools, earlier ? "reuse" : "run"),
    alikeRecords,
  );
  const inTools = NODES.gatherFacts((unit, node) => flatMapped(toolBodiesOf(node), (body) => inTool(unit, body)));
  const inSetups = fact((unit) => flatMapped(setupBodies(unit), (body) => outcomesIn(unit, body, forSetups, "reuse")));
  return fact((unit) => groupBy([...inTools(unit), ...inSetups(unit)], ({ rule }) => rule));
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
  const hasWorkflow = unit.workflow !== undefined;
  for (const check of ENGINE_CHECKS) {
    try {
      if (hasWorkflow || check.parseStage) for (const one of runEngineCheck(unit, check)) found.push(one);
    } catch (error) {
      log(`The check of ${Object.keys(check.codes).join(", ")} failed on ${unit.main.path}`, error);
    }
  }
  const inBodies = bodyCheckerOf(rules);
  for (const rule of rules) {
    try {
      if (rule.check) for (const one of runRuleOnUnit(unit, rule)) found.push(one);
      if (!rule.checkBody && !rule.checkSetup) continue;
      for (const outcome of inBodies(unit).get(rule) ?? []) {
        if ("error" in outcome) throw outcome.error;
        found.push(outcome.found);
      }
    } catch (error) {
      log(`The rule ${rule.id} failed on ${unit.main.path}`, error);
    }
  }
  return found;
}
