import type { Position } from "vscode-languageserver";
import type { NodeReport } from "../../dry-run/report";
import type { JsonData } from "../../model/values/json-data";

// What a client needs to ask for a node's dry run. It holds no code, so a client may import it.

/** The request. It fails with `RequestFailed` and one line for the user if the node, preset or values are bad. */
export const DRY_RUN_NODE_REQUEST = "botwright/dryRunNode";

/** The command of the lens. Its one argument is a `DryRunNodeParams`. */
export const DRY_RUN_NODE_COMMAND = "botwright.dryRunNode";

export interface DryRunNodeParams {
  readonly uri: string;
  /** The node's full name. Without it, the node at `position`, or the first that uses the prompt there. */
  readonly node?: string;
  readonly position?: Position;
  /** The URI of a values file. An unsaved buffer wins over the disk. */
  readonly valuesFile?: string;
  /** Laid over the file: what a values file holds, as data or as YAML text. */
  readonly values?: JsonData;
  /** What an error calls that text. */
  readonly valuesName?: string;
  /** It wins over one that the values name. */
  readonly preset?: string;
  /** False by default. */
  readonly witness?: boolean;
  /** True by default. */
  readonly invent?: boolean;
}

export interface DryRunNodeResult {
  /** The `path` of each place is a URI. Lines and columns start at 1. */
  readonly report: NodeReport;
  /** The URI of the main file of the node's bot. */
  readonly bot: string;
  /** The version of the document that it was made from, if that is open. */
  readonly version?: number;
}

/** Takes `{ uri }`, which is any file of a bot. */
export const VALUE_NAMES_REQUEST = "botwright/valueNames";

/** By section, the keys that the bot's values may have, in the order of their declarations. */
export type ValueNames = Readonly<Record<string, readonly string[]>>;
