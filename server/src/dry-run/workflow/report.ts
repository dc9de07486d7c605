import type { JsonData } from "../../model/values/json-data";
import type { Place } from "../report";

// The report of a workflow's dry run: plain data, the same in `--format json` and in the editor.
// Its fields are spelt as in `iterion validate --exec --json`, which leaves out those that are empty or false.

/** The engine's kinds, and `death`, which is listed apart from them. */
export type FindingKind =
  | "unresolved_ref"
  | "shell_syntax"
  | "fixture"
  | "inconclusive"
  | "unmapped_on_path"
  | "env_read"
  | "no_fixture"
  | "unchecked"
  | "death";

export interface WorkflowFinding extends Place {
  /** `SUBBOT/NODE` in a child. */
  readonly node: string;
  readonly kind: FindingKind;
  readonly where?: string;
  readonly detail: string;
  /** Why a real run may not meet it. */
  readonly doubt?: string;
  /** The first path that met it, as an index in `paths`. Absent for a fault of the fixtures themselves. */
  readonly on_path?: number;
  /** Every path that met it, in order. */
  readonly on_paths?: readonly number[];
  /** Where another path gets to it sooner: that path, and its nodes up to there. */
  readonly shortest?: { readonly path: number; readonly trail: readonly string[] };
  /** The nodes of the first path, up to this one. */
  readonly trail: readonly string[];
}

export interface EdgeEnds {
  readonly from: string;
  readonly to: string;
}

export interface DeadBranch {
  readonly branch: string;
  readonly node: string;
  readonly code: string;
  readonly error: string;
  /** How many times this branch died so. */
  readonly crossings: number;
}

/** A pass as the engine reports it. Its nodes and edges are sorted by name. */
export interface PassReport {
  readonly bias: boolean;
  readonly status: "finished" | "failed";
  readonly failure?: string;
  readonly deliberate?: true;
  readonly ceiling?: true;
  readonly timed_out?: true;
  readonly loops_cut_short?: readonly string[];
  readonly dead_branches?: readonly DeadBranch[];
  readonly nodes: readonly string[];
  readonly edges: readonly EdgeEnds[];
}

export interface ChildReport extends PassReport {
  readonly node: string;
  readonly source: string;
  readonly crossings: number;
}

export type PathEnd = "finished" | "deliberate" | "ceiling" | "timed_out" | "death";

export interface VisitReport {
  readonly node: string;
  /** An index in the report's `values`. Absent for `done` and `fail`, and where the report has no values. */
  readonly values?: number;
}

/** One walk of the workflow, in the order in which it happened. A fan-out's branches follow one another. */
export interface PathReport {
  readonly origin: "pass" | "search";
  /** `true pass`, `to reach review -> fix`. */
  readonly title: string;
  readonly end: PathEnd;
  /** The node at which it ended. */
  readonly end_node: string;
  /** How it ended, as a sentence. */
  readonly outcome: string;
  /** The text that ended it. Absent if it finished. */
  readonly at?: Place;
  readonly dead_branches?: readonly DeadBranch[];
  readonly visits: readonly VisitReport[];
  /** As indexes in the workflow's edges, which are those of `botwright graph`. */
  readonly edges: readonly number[];
  /** What the search chose: `outputs.review.approved = false`. */
  readonly choices: readonly string[];
  /** The text of a fixtures file (JSON) that replays it. */
  readonly fixtures: string;
}

export interface UnreachedNode extends Place {
  readonly node: string;
  readonly why: string;
}

export interface UnreachedEdge extends Place, EdgeEnds {
  readonly edge: number;
  readonly why: string;
}

export interface Coverage {
  readonly total: number;
  readonly passes: number;
  /** The passes and the search together. */
  readonly searched: number;
}

/** What the paths beyond the two passes met. None of it changes the report's own `clean` or `failing`. */
export interface SearchReport {
  /** Only those that no pass met. */
  readonly findings: readonly WorkflowFinding[];
  readonly deaths: readonly WorkflowFinding[];
  /** One of them, with no `doubt`, would make a pass fail. */
  readonly failing: boolean;
  readonly unreached_nodes: readonly UnreachedNode[];
  readonly unreached_edges: readonly UnreachedEdge[];
  /** The bounded loops that some path crossed and none took to its cap. */
  readonly loops_below_cap: readonly { readonly loop: string; readonly why: string }[];
  readonly nodes: Coverage;
  readonly edges: Coverage;
  /** Why the search did not run, or which bound ended it early. */
  readonly stopped?: string;
}

export interface CompileError extends Place {
  readonly code: string;
  readonly message: string;
}

/** A reason not to trust a bot, whatever `clean` says. */
export interface Reservation {
  readonly kind: "check_errors" | "never_done" | "unreached_nodes";
  /** A clause: `no path reaches done`. */
  readonly summary: string;
  readonly errors?: readonly CompileError[];
}

export interface WorkflowReport {
  readonly workflow: string;
  readonly engine: string;
  /** With any of these nothing was run: there are no passes, no paths and no search. */
  readonly errors?: readonly CompileError[];
  readonly passes: readonly PassReport[];
  readonly children?: readonly ChildReport[];
  readonly findings?: readonly WorkflowFinding[];
  /** Where the passes, their branches and their children died. */
  readonly deaths?: readonly WorkflowFinding[];
  readonly shaped?: readonly string[];
  readonly pinned?: readonly string[];
  readonly unvisited_nodes?: readonly string[];
  readonly unvisited_edges?: readonly EdgeEnds[];
  readonly clean: boolean;
  readonly failing: boolean;
  /** Botwright's own. They change neither `clean` nor `failing`, which keep the engine's meaning. */
  readonly reservations?: readonly Reservation[];
  /** The passes, then the searched paths. */
  readonly paths: readonly PathReport[];
  readonly search?: SearchReport;
  /** What nodes read at their visits, each as a values file holds it. Only the editor asks for these. */
  readonly values?: readonly JsonData[];
  readonly presets: readonly string[];
  readonly preset?: string;
  /** What the report does not promise. */
  readonly caveat: string;
}
