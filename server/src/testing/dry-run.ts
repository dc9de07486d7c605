import { rangeOf } from "../cli/report/report";
import { dryRunNode, nodeNamed } from "../dry-run/node/dry-run-node";
import type { NodeReport } from "../dry-run/report";
import { type Assignments, readAssignments } from "../dry-run/values/assignments";
import { sourcesOf } from "../dry-run/values/given";
import { readValuesFile } from "../dry-run/values/values-file";
import { builtInVerdict } from "../shell/verdict";
import { MappedText } from "../text/mapped-text";
import { type Fixture, MAIN, snapshotOf, withWorkflow } from "./bots";

export interface DryRunOptions {
  /** The text of a values file, or data to write as one. */
  readonly values?: string | object;
  readonly flags?: Assignments;
  readonly preset?: string;
  readonly invent?: boolean;
  readonly witness?: boolean;
  readonly node?: string;
}

/** Dry-runs the node `t` of a fixture, with the built-in shell parsers. */
export function dryRun(fixture: Fixture, options: DryRunOptions = {}): NodeReport {
  const { values = "", flags = {}, preset, invent = true, witness = false } = options;
  const snapshot = snapshotOf(typeof fixture === "string" ? withWorkflow(fixture) : fixture);
  const unit = snapshot.unitOf(MAIN);
  if (!unit) throw new Error("The fixture has no main.bot.");
  const node = nodeNamed(unit, options.node ?? "t");
  const file = MappedText.detached(typeof values === "string" ? values : JSON.stringify(values), "values.yaml");
  return dryRunNode(unit, node, {
    ...sourcesOf(readValuesFile(file, unit, node), { ...readAssignments(flags, unit, node), preset, invent }),
    witness,
    checker: builtInVerdict,
    place: (at) => ({ path: at.path, range: rangeOf(snapshot, at) }),
  });
}
