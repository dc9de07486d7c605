import type { WorkflowReport } from "../../dry-run/workflow/report";
import type { DryRunNodeParams } from "./dry-run";

// What a client needs to ask for a workflow's dry run. It holds no code, so a client may import it.

/**
 * The request, which can be cancelled. It fails with `RequestFailed` and one line for the user if the file has no
 * workflow, or the preset, values or fixtures are bad, and with `ContentModified` if the bot changes meanwhile.
 */
export const DRY_RUN_WORKFLOW_REQUEST = "botwright/dryRunWorkflow";

/** The command of the lens. Its one argument is a `DryRunWorkflowParams`. */
export const DRY_RUN_WORKFLOW_COMMAND = "botwright.dryRunWorkflow";

/** `uri` is any file of the bot. Vars are given as `values: { vars: { … } }`. */
export interface DryRunWorkflowParams extends Pick<
  DryRunNodeParams,
  "uri" | "valuesFile" | "values" | "preset" | "invent"
> {
  /** The URI of a fixtures file. An unsaved buffer wins over the disk. */
  readonly fixturesFile?: string;
  /** In place of the file: what it would hold, as data or as JSON or YAML text. */
  readonly fixtures?: DryRunNodeParams["values"];
  /** What an error or a finding calls that text. */
  readonly fixturesName?: string;
}

export interface DryRunWorkflowResult {
  /**
   * The `path` of each place is a URI. Lines and columns start at 1. To open a visit, ask for a node's dry run with
   * `{ uri, node: visit.node, values: report.values[visit.values], invent: false }`.
   */
  readonly report: WorkflowReport;
  /** Names the run in `IS_RUN_CURRENT_REQUEST`. */
  readonly run: number;
  /** The version of the document that was asked about, if that is open. */
  readonly version?: number;
}

/**
 * Takes `{ run }`. True if that is the latest run, and the files of its bot and of the children that it walked are as
 * they were. Values and fixtures are not among those.
 */
export const IS_RUN_CURRENT_REQUEST = "botwright/isRunCurrent";
