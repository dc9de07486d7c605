import type { NodeReport, Place } from "../../../server/src/dry-run/report";
import type { EdgeEnds, WorkflowReport } from "../../../server/src/dry-run/workflow/report";
import type { WorkflowGraph } from "../../../server/src/features/graph-types";

// What the extension and its pages say to each other. A page is sent its whole state, and answers with actions.

/** The last good answer stays in view beside an error, since half-typed text often has none. */
export interface Failing {
  readonly error?: string;
}

export interface NodeState extends Failing {
  readonly report: NodeReport;
  readonly witness: boolean;
  readonly preset?: string;
  /** What lies under the edits: the name of a values file, or a path of the workflow's dry run. */
  readonly base?: string;
  /** It shows a step of the workflow's dry run, in place of the author's own values. */
  readonly isStep: boolean;
  /** The names of the values that were edited in the panel. */
  readonly edited: readonly string[];
}

export interface ValueEdit {
  readonly keys: readonly string[];
  /** JSON text, so that a long integer keeps its digits. */
  readonly json: string;
}

export type NodeAction =
  | { readonly type: "edit"; readonly edit: ValueEdit }
  | { readonly type: "reset"; readonly keys: readonly string[] }
  | { readonly type: "preset"; readonly preset?: string }
  | { readonly type: "witness"; readonly witness: boolean }
  | { readonly type: "load" | "save" | "clear" | "leave-step" };

export interface WorkflowRun {
  readonly report: WorkflowReport;
  /** The edges that the report's indexes count, which an edit may since have changed. */
  readonly edges: readonly EdgeEnds[];
  /** The name of the fixtures file that it was given. */
  readonly fixtures?: string;
  /** For a witness: how bad work lands on its path. */
  readonly story?: string;
  readonly isStale: boolean;
}

export interface GraphState extends Failing {
  readonly uri: string;
  readonly graph: WorkflowGraph;
  /** Whose weakest path to pick out. Without it, the workflow's. */
  readonly writer?: string;
  readonly run?: WorkflowRun;
  /** An index in the run's paths. */
  readonly path?: number;
  /** Grows whenever the author asks to see something, which is then brought into view. An edit leaves it alone. */
  readonly showing: number;
}

export type GraphAction =
  | { readonly type: "writer"; readonly writer?: string }
  /** The witness of a finding, by its index in `witnessedFindingsOf`, or else that of the weakest path in view. */
  | { readonly type: "witness"; readonly finding?: number }
  | { readonly type: "path"; readonly path: number }
  | { readonly type: "visit"; readonly visit: number }
  | { readonly type: "preset"; readonly preset?: string }
  | { readonly type: "run" | "close-run" | "save-fixtures" | "save-test" | "load-fixtures" | "drop-fixtures" };

export type CommonAction =
  | { readonly type: "ready" }
  | { readonly type: "reveal"; readonly place: Place }
  | { readonly type: "copy"; readonly text: string };
