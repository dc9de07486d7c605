import { count } from "../../text/words";
import type { Place } from "../report";
import { type Style, type Styles, TextWriter } from "../text-writer";
import type {
  CompileError,
  Coverage,
  FindingKind,
  PathEnd,
  PathReport,
  SearchReport,
  WorkflowFinding,
  WorkflowReport,
} from "./report";

const TRAIL_ENDS = 6;
const MOST_CHOICES = 3;

/** Of the passes and of the search. */
export const findingsIn = ({ deaths = [], findings = [], search }: WorkflowReport): WorkflowFinding[] => [
  ...deaths,
  ...(search?.deaths ?? []),
  ...findings,
  ...(search?.findings ?? []),
];

/** A long trail keeps its start and its end. */
export function trailText(trail: readonly string[]): string {
  const skipped = trail.length - 2 * TRAIL_ENDS;
  const shown = skipped > 1 ? [...trail.slice(0, TRAIL_ENDS), `(${skipped} more)`, ...trail.slice(-TRAIL_ENDS)] : trail;
  return shown.join(" -> ");
}

const ENDS: Record<PathEnd, string> = {
  finished: "finished",
  deliberate: "declared failure",
  ceiling: "ceiling",
  timed_out: "timed out",
  death: "died",
};

const STYLES: Partial<Record<FindingKind, Style>> = {
  death: "error",
  shell_syntax: "error",
  unresolved_ref: "warning",
  fixture: "warning",
  inconclusive: "info",
};

const placeText = ({ path, range: { start } }: Place) => `${path}:${start.line}:${start.column}`;

export function workflowReportText(report: WorkflowReport, styles?: Styles, { verbose = false } = {}): string {
  return new ReportWriter(report, styles).text(verbose);
}

class ReportWriter extends TextWriter {
  constructor(
    private readonly report: WorkflowReport,
    styles?: Styles,
  ) {
    super(styles);
  }

  text(verbose: boolean): string {
    const { workflow, engine, preset, errors, search, caveat } = this.report;
    if (errors) {
      this.errors(0, errors);
      this.line(0, `The bot does not compile (${count(errors.length, "error")}), so it was not dry-run.`);
    } else {
      this.line(0, `workflow ${workflow}`, "heading");
      this.line(0, `Models ${engine}${preset ? `, with the preset ${preset}` : ""}.`, "faint");
      if (verbose) this.passes();
      if (verbose && search) this.search(search);
      if (!verbose) this.faults();
      this.heading(0, `Verdict: ${this.verdict()}`);
      for (const { errors = [] } of this.report.reservations ?? []) this.errors(1, errors);
      this.line(0, caveat, "faint");
    }
    return this.written;
  }

  private errors(depth: number, errors: readonly CompileError[]): void {
    for (const error of errors) this.line(depth, `${placeText(error)}: ${error.code}: ${error.message}`, "error");
  }

  private faults(): void {
    const { paths, search } = this.report;
    const all = findingsIn(this.report);
    const faults = all.filter(({ kind }) => STYLES[kind]);
    this.findings(faults, false);
    this.gap();
    const reach =
      search &&
      ` reach ${search.nodes.searched} of ${count(search.nodes.total, "node")} and ${search.edges.searched} of ${count(search.edges.total, "edge")}`;
    const notes = all.length > faults.length ? `, and ${count(all.length - faults.length, "note")}` : "";
    this.line(1, `Its ${count(paths.length, "path")}${reach ?? ""}. --verbose lists them${notes}.`, "faint");
    if (search?.stopped) this.line(1, search.stopped, "faint");
  }

  private passes(): void {
    const { children = [], deaths = [], findings = [], pinned, shaped, unvisited_nodes, unvisited_edges } = this.report;
    this.heading(0, "Passes");
    this.paths("pass");
    for (const { node, source, bias, failure = "finished" } of children) {
      this.line(1, `child ${node} (${source}), ${bias} pass: ${failure}`);
    }
    this.findings([...deaths, ...findings]);
    const lists = {
      "From fixtures": pinned,
      "From shapes": shaped,
      "Nodes in neither pass": unvisited_nodes,
      "Edges in neither pass": unvisited_edges?.map(({ from, to }) => `${from} -> ${to}`),
    };
    if (Object.values(lists).some(Boolean)) this.gap();
    for (const [label, names] of Object.entries(lists)) if (names) this.line(1, `${label}: ${names.join(", ")}`);
  }

  private search(search: SearchReport): void {
    const reached = (kind: string, { total, passes, searched }: Coverage) =>
      `${searched} of ${count(total, kind)} (${passes} in the passes)`;
    this.heading(0, "Search");
    this.line(1, `Reached ${reached("node", search.nodes)} and ${reached("edge", search.edges)}.`);
    if (search.stopped) this.line(1, search.stopped);
    this.paths("search");
    this.findings([...search.deaths, ...search.findings]);
    const unreachedNodes = new Set(search.unreached_nodes.map(({ node }) => node));
    const gaps = [
      ...search.unreached_nodes.map(({ node, why }) => `${node} was not reached. ${why}`),
      ...search.unreached_edges
        .filter(({ from, to }) => !unreachedNodes.has(from) && !unreachedNodes.has(to))
        .map(({ from, to, why }) => `${from} -> ${to} was not taken. ${why}`),
      ...search.loops_below_cap.map(({ loop, why }) => `The loop ${loop} did not get to its cap. ${why}`),
    ];
    if (gaps.length > 0) this.gap();
    for (const gap of gaps) this.line(1, gap);
  }

  private paths(origin: PathReport["origin"]): void {
    const { findings = [], search } = this.report;
    const faults = [...findings, ...(search?.findings ?? [])].filter(({ kind }) => STYLES[kind]);
    for (const [index, path] of this.report.paths.entries()) {
      if (path.origin !== origin) continue;
      const { title, end, outcome, visits, dead_branches: dead = [] } = path;
      const branches = dead.length > 0 ? `, with ${count(dead.length, "dead branch", "dead branches")}` : "";
      const met = faults.filter(({ on_paths }) => on_paths?.includes(index)).length;
      const found = met > 0 ? `, with ${count(met, "finding")}` : "";
      const how = `${ENDS[end]} after ${count(visits.length, "visit")}${branches}${found}.${end === "finished" ? "" : ` ${outcome}`}`;
      this.line(1, `Path ${index + 1}, ${title}: ${how}`, end === "death" || branches ? "error" : undefined);
    }
  }

  /** Those that matter most come first. */
  private findings(findings: readonly WorkflowFinding[], verbose = true): void {
    const order = Object.keys(STYLES);
    const rank = ({ kind }: WorkflowFinding) => (order.includes(kind) ? order.indexOf(kind) : order.length);
    if (findings.length > 0) this.gap();
    for (const finding of findings.toSorted((a, b) => rank(a) - rank(b))) {
      const { node, kind, where, detail, doubt, on_paths: [first, ...others] = [], shortest } = finding;
      const { path: index, trail } = (!verbose && shortest) || { path: first, trail: finding.trail };
      const style = STYLES[kind];
      this.line(1, `${placeText(finding)}: ${node} [${kind}]${where ? ` ${where}` : ""}: ${detail}`, style ?? "faint");
      if (doubt) this.line(2, doubt);
      if (index === undefined || !style) continue;
      const choices = this.report.paths[index]?.choices ?? [];
      this.line(2, `path ${index + 1}: ${trailText(trail)}`, "faint");
      const shown =
        verbose || choices.length <= MOST_CHOICES
          ? choices
          : [...choices.slice(0, MOST_CHOICES), `and ${choices.length - MOST_CHOICES} more`];
      if (choices.length > 0) this.line(2, `with ${shown.join(", ")}`, "faint");
      const numbers = others.map((other) => other + 1).join(", ");
      if (verbose && others.length > 0)
        this.line(2, `also on ${others.length > 1 ? "paths" : "path"} ${numbers}`, "faint");
    }
  }

  private verdict(): string {
    const { clean, failing, search, reservations = [] } = this.report;
    const verdict = clean ? "clean" : failing ? "not clean" : "inconclusive";
    const searched = search?.failing ? [`the search found ${failing ? "more" : "a fault"}`] : [];
    const more = [...searched, ...reservations.map(({ summary }) => summary)];
    return more.length === 0
      ? `${verdict}.`
      : `${verdict} in the passes, ${failing ? "and" : "but"} ${more.join("; ")}.`;
  }
}
