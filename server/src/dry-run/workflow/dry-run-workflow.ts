import { type Diagnostic, diagnosticOf } from "../../analysis/diagnostic";
import { isSilenced } from "../../analysis/silence";
import type { Snapshot } from "../../analysis/snapshot";
import type { Unit } from "../../model/unit";
import { DRY_RUN_CODES } from "../../rules/catalogue";
import type { ShellChecker } from "../../shell/verdict";
import { ENGINE_MODELLED } from "../../syntax/language";
import { InputError } from "../../text/input-error";
import type { MappedText } from "../../text/mapped-text";
import type { Location } from "../../text/site";
import type { Place } from "../report";
import type { ValueSources } from "../values/given";
import { presetNames } from "../values/names";
import { documentOf } from "../values/values-file";
import { compileErrorsOf, ignoredProperties } from "./compile-errors";
import { Findings, isFault, type Met } from "./findings";
import { NO_FIXTURES, readFixtures } from "./fixtures";
import { Inspector } from "./inspector";
import { Allowance, PATH_STEPS, type Steps } from "./limits";
import { passReports, unlessEmpty } from "./pass-reports";
import { isSavedPath, readSavedPath } from "./replay";
import type { PathReport, WorkflowReport } from "./report";
import { Reporter } from "./reporter";
import { reservationsOf } from "./reservations";
import { Search, type TitledWalk } from "./search/search";
import { trailText } from "./text-report";
import { passScenario, type WalkedBot, withChildren } from "./trace";
import { VisitValues } from "./visit-values";
import { walk } from "./walk/walk";

const CAVEAT =
  "Nothing was executed. A shape is not a value: every tool is taken to succeed, and every model to answer within its schema, so a real run can still fail.";

export interface WorkflowRequest {
  readonly sources: ValueSources;
  /** The text of a fixtures file. */
  readonly fixtures?: MappedText;
  /** Report what each visit read. */
  readonly withValues?: boolean;
  readonly checker: ShellChecker;
  readonly place: (location: Location) => Place;
}

export interface WorkflowDryRun {
  readonly report: WorkflowReport;
  /** The findings as an editor shows them: at the config's levels, less those that a comment silences. */
  readonly diagnostics: readonly Diagnostic[];
  /** The main files of the bot and of the children that were walked. */
  readonly mains: readonly string[];
}

/** The engine's two passes, then the search. Throws an `InputError` for bad values or fixtures, or with no workflow. */
export function* dryRunWorkflow(snapshot: Snapshot, unit: Unit, request: WorkflowRequest): Steps<WorkflowDryRun> {
  const errors = compileErrorsOf(snapshot, unit).map(({ code, message, location }) => ({
    code,
    message,
    ...request.place(location),
  }));
  const head = { workflow: unit.workflow?.name.text ?? "", engine: ENGINE_MODELLED };
  const caveat = ignoredProperties(snapshot, unit) + CAVEAT;
  const tail = { presets: presetNames(unit), preset: request.sources.preset, caveat };
  if (errors.length > 0) {
    return {
      report: { ...head, errors, passes: [], clean: false, failing: true, paths: [], ...tail },
      diagnostics: [],
      mains: [unit.main.path],
    };
  }

  const { program, scenarios, noSearch, saved = false } = prepare(snapshot, unit, request);
  const passes: TitledWalk[] = [];
  for (const [title, scenario] of scenarios) {
    passes.push({ title, ...(yield* walk(program, scenario, new Allowance(PATH_STEPS))) });
  }
  const search = new Search(program, passes);
  if (!noSearch) yield* search.run();

  const values = request.withValues ? new VisitValues() : undefined;
  const reporter = new Reporter(unit, request.place, values);
  const findings = new Findings(new Inspector(request.checker));
  const met: Record<PathReport["origin"], Met[]> = { pass: [], search: [] };
  const paths: PathReport[] = [];
  for (const [index, one] of search.walks.entries()) {
    const origin = index < passes.length ? "pass" : "search";
    for (const found of yield* findings.newIn(one, index)) met[origin].push(found);
    paths.push(reporter.path(one, origin));
  }

  const inPasses = reporter.findings(met.pass);
  const failing = met.pass.some(isFault);
  const report: WorkflowReport = {
    ...head,
    ...passReports(passes),
    findings: unlessEmpty(inPasses.findings),
    deaths: unlessEmpty(inPasses.deaths),
    clean: !failing && !met.pass.some(({ kind }) => kind === "inconclusive"),
    failing,
    reservations: unlessEmpty(reservationsOf(search.walks, request.place, saved)),
    paths,
    search: reporter.search(search, passes, met.search, noSearch ?? search.stopped),
    values: values?.all,
    ...tail,
  };
  const diagnostics = [...met.pass, ...met.search].flatMap((one) => diagnosticsOf(snapshot, one, paths));
  const mains = new Set(search.walks.flatMap(withChildren).map(({ trace }) => trace.program.unit.main.path));
  return { report, diagnostics, mains: [...mains] };
}

function prepare(snapshot: Snapshot, unit: Unit, request: WorkflowRequest) {
  if (!unit.workflow) throw new InputError("This bot has no workflow to dry-run.");
  const root = request.fixtures && documentOf(request.fixtures);
  const saved = root && isSavedPath(root) ? readSavedPath(root, unit, request.sources) : undefined;
  const sources = saved?.sources ?? request.sources;
  const fixtures = saved?.fixtures ?? (root ? readFixtures(root, unit) : NO_FIXTURES);
  const program: WalkedBot = {
    snapshot,
    unit,
    header: unit.workflow.name.site,
    sources,
    fixtures,
    prefix: "",
    parents: [],
  };
  if (saved) {
    const scenarios = new Map([["saved path", saved.scenario]]);
    return { program, scenarios, saved: true, noSearch: "A saved path is replayed alone, with no search." };
  }
  const scenarios = new Map([true, false].map((bias) => [`${bias} pass`, passScenario(bias)]));
  return { program, scenarios, noSearch: sources.invent ? undefined : "With no invented values there is no search." };
}

/** What a real run may not meet is only an info. */
function diagnosticsOf(snapshot: Snapshot, met: Met, paths: readonly PathReport[]): Diagnostic[] {
  const { kind, detail, doubt, at, unit, trail, node } = met;
  const code = `dry-run/${kind}` as const;
  const { title = "", choices = [] } = paths[met.path] ?? {};
  const way = trail.length > 0 && `Path (${[title, ...choices].join("; ")}): ${trailText(trail)}`;
  const note = [doubt, way].filter(Boolean).join("\n") || undefined;
  const about = unit.nodes.get(node.slice(node.lastIndexOf("/") + 1));
  const severity = doubt === undefined ? DRY_RUN_CODES[code].severity : "info";
  const diagnostic = diagnosticOf(code, severity, { at, message: detail, note, about }, unit);
  return isSilenced(unit, diagnostic) ? [] : snapshot.configured(diagnostic.location.path, [diagnostic]);
}
