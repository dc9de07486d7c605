import type { FindingKind, WorkflowFinding, WorkflowReport } from "../../../server/src/dry-run/workflow/report";
import type { Tone } from "../parts";

const TONES: Partial<Record<FindingKind, Tone>> = {
  unresolved_ref: "error",
  shell_syntax: "error",
  fixture: "error",
  death: "error",
  inconclusive: "warning",
};

export const toneOf = ({ kind, doubt }: WorkflowFinding): Tone =>
  TONES[kind] === undefined ? "info" : doubt ? "warning" : TONES[kind];

export const findingsOf = ({ findings = [], deaths = [], search }: WorkflowReport): WorkflowFinding[] => [
  ...deaths,
  ...(search?.deaths ?? []),
  ...findings,
  ...(search?.findings ?? []),
];

/** The errors that a path meets, then the warnings. A fault of the fixtures themselves is on every path. */
export function faultsOn(report: WorkflowReport, path: number): WorkflowFinding[] {
  const met = findingsOf(report).filter(({ on_paths }) => on_paths?.includes(path) ?? true);
  return ["error", "warning"].flatMap((tone) => met.filter((finding) => toneOf(finding) === tone));
}
