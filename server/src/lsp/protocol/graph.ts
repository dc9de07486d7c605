import type { WorkflowGraph } from "../../features/graph-types";

// What a client needs to ask for a workflow's graph. It holds no code, so a client may import it.

/** The request. It fails with `RequestFailed` and one line for the user if the file has no workflow. */
export const GRAPH_REQUEST = "botwright/graph";

/** The command of the lens. Its one argument is a `GraphParams`. */
export const SHOW_GRAPH_COMMAND = "botwright.showGraph";

export interface GraphParams {
  /** Any file of the bot. */
  readonly uri: string;
  /** From a writer's lens: whose weakest path to pick out. The answer does not depend on it. */
  readonly writer?: string;
  /** Search for a saved path for each witness. */
  readonly savedPaths?: boolean;
}

export interface GraphResult {
  /** The `path` of each place is a URI. Lines and columns start at 1. */
  readonly graph: WorkflowGraph;
  /** The URIs of the bot's `.bot` files, the main one first. */
  readonly files: readonly string[];
  /** The version of the document that was asked about, if that is open. */
  readonly version?: number;
}
