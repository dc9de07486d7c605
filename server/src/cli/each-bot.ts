import type { Snapshot } from "../analysis/snapshot";
import type { Workspace } from "../analysis/workspace";
import { messageOf } from "../text/words";
import { progressOver } from "./progress";

/** A bot that was named, with those of its files that no earlier bot has brought in. */
export interface Visit {
  readonly snapshot: Snapshot;
  readonly bot: string;
  readonly paths: readonly string[];
  /** Completes "The file …", if a fault of our own stopped its analysis. */
  readonly failure?: string;
}

/** Analyses each bot in turn, in a snapshot of its own so that memory does not grow with their number. */
export async function* eachBot(workspace: Workspace, bots: readonly string[]): AsyncGenerator<Visit> {
  const showingProgress = progressOver(bots.length, "Checking");
  const done = new Set<string>();
  for (const [index, bot] of bots.entries()) {
    if (done.has(bot)) continue;
    const snapshot = workspace.separateSnapshot();
    const { paths: all, failure } = showingProgress(index, () => analyse(snapshot, bot));
    const paths = all.filter((path) => !done.has(path));
    for (const path of paths) done.add(path);
    yield { snapshot, bot, paths, failure };
  }
}

function analyse(snapshot: Snapshot, bot: string): Pick<Visit, "paths" | "failure"> {
  try {
    return { paths: snapshot.filesReportedWith(bot) };
  } catch (error) {
    return { paths: [], failure: failureOf(error) };
  }
}

export const failureOf = (error: unknown): string => `is skipped after an internal error: ${messageOf(error)}`;
