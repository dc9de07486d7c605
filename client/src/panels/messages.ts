import type { NodeReport, Place } from "../../../server/src/dry-run/report";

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
  | { readonly type: "load" | "save" | "clear" };

export type CommonAction =
  | { readonly type: "ready" }
  | { readonly type: "reveal"; readonly place: Place }
  | { readonly type: "copy"; readonly text: string };
