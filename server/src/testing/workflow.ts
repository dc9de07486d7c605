import { readFileSync } from "node:fs";
import { rangeOf } from "../cli/report/report";
import { sourcesOf } from "../dry-run/values/given";
import { readValuesFile } from "../dry-run/values/values-file";
import { dryRunWorkflow } from "../dry-run/workflow/dry-run-workflow";
import { runToEnd } from "../dry-run/workflow/limits";
import type { PathReport, WorkflowFinding, WorkflowReport } from "../dry-run/workflow/report";
import { builtInVerdict, type ShellChecker } from "../shell/verdict";
import { MappedText } from "../text/mapped-text";
import { type Fixture, MAIN, snapshotOf } from "./bots";

export interface WorkflowOptions {
  /** Each of these two is the text of a file, or data to write as one. */
  readonly values?: string | object;
  readonly fixtures?: string | object;
  readonly preset?: string;
  readonly invent?: boolean;
  readonly checker?: ShellChecker;
}

const fileOf = (content: string | object, name: string) =>
  MappedText.detached(typeof content === "string" ? content : JSON.stringify(content), name);

/** Dry-runs a fixture's workflow, with the built-in shell parsers. A fixture that does not compile is a failure. */
export function walked(fixture: Fixture, options: WorkflowOptions = {}): WorkflowReport {
  const { values = "", fixtures, preset, invent = true, checker = builtInVerdict } = options;
  const snapshot = snapshotOf(fixture);
  const unit = snapshot.unitOf(MAIN);
  if (!unit) throw new Error("The fixture has no main.bot.");
  const { report } = runToEnd(
    dryRunWorkflow(snapshot, unit, {
      sources: sourcesOf(readValuesFile(fileOf(values, "values.yaml"), unit), { preset, invent }),
      fixtures: fixtures === undefined ? undefined : fileOf(fixtures, "fixtures.yaml"),
      withValues: true,
      checker,
      place: (at) => ({ path: at.path, range: rangeOf(snapshot, at) }),
    }),
  );
  if (report.errors) throw new Error(report.errors.map(({ code, message }) => `${code}: ${message}`).join("\n"));
  return report;
}

/** `a b done`. */
export const routeOf = (path: PathReport | undefined): string => path?.visits.map(({ node }) => node).join(" ") ?? "";

/** `node kind where`, for each. */
export const headsOf = (findings: readonly WorkflowFinding[] = []): string[] =>
  findings.map(({ node, kind, where }) => [node, kind, where].filter(Boolean).join(" "));

/** A file of `test-fixtures/workflows`. */
export const workflowFixture = (name: string): string =>
  readFileSync(new URL(`../../../test-fixtures/workflows/${name}`, import.meta.url), "utf8");

/** Agents that only read, and so may run in parallel. Each answers with the `result` of `flow`. */
export const readers = (...names: string[]): string =>
  names.map((name) => `agent ${name}:\n  model: "anthropic/m"\n  readonly: true\n  output: result\n`).join("");

/** What the node had at each of its visits on a path, as a values file holds it. */
export const valuesAt = ({ paths, values = [] }: WorkflowReport, node: string, path = 0): unknown[] =>
  (paths[path]?.visits ?? []).filter((visit) => visit.node === node).map((visit) => values[visit.values ?? -1]);
