import { diffArrays } from "diff";
import type { CommandReport } from "../../../server/src/dry-run/report";

export interface CommandPair {
  readonly bash?: CommandReport;
  readonly dash?: CommandReport;
  readonly differs: boolean;
}

const MOST_UNPAIRED = 500;

const effectOf = (command?: CommandReport) =>
  command && JSON.stringify([command.argv, command.runs, command.assignments, command.redirections]);

const pair = (bash?: CommandReport, dash?: CommandReport) => ({
  bash,
  dash,
  differs: effectOf(bash) !== effectOf(dash),
});

/** Puts each command of one shell beside the one that the other makes of the same text. */
export function pairsOf(bash: readonly CommandReport[], dash: readonly CommandReport[]): CommandPair[] {
  const offsets = (commands: readonly CommandReport[]) => commands.map(({ offset }) => offset);
  const changes = diffArrays(offsets(bash), offsets(dash), { maxEditLength: MOST_UNPAIRED }) ?? [
    { count: Math.max(bash.length, dash.length), added: false, removed: false },
  ];
  let [left, right] = [0, 0];
  return changes.flatMap(({ count, added, removed }) =>
    Array.from({ length: count }, () => pair(added ? undefined : bash[left++], removed ? undefined : dash[right++])),
  );
}
