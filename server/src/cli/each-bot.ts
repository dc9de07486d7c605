import type { Snapshot } from "../analysis/snapshot";
import type { Workspace } from "../analysis/workspace";
import { progressOver } from "./progress";

/** A bot that was named, with those of its files that no earlier bot has brought in. */
export interface Visit {
  readonly snapshot: Snapshot;
  readonly bot: string;
  readonly paths: readonly string[];
}

/** Analyses each bot in turn, in a snapshot of its own so that memory does not grow with their number. */
export async function* eachBot(workspace: Workspace, bots: readonly string[]): AsyncGenerator<Visit> {
  const showingProgress = progressOver(bots.length, "Checking");
  const done = new Set<string>();
  for (const [index, bot] of bots.entries()) {
    if (done.has(bot)) continue;
    const snapshot = workspace.separateSnapshot();
    const paths = showingProgress(index, () => snapshot.filesReportedWith(bot)).filter((path) => !done.has(path));
    for (const path of paths) done.add(path);
    yield { snapshot, bot, paths };
  }
}
