// Which editor group a panel goes to. Groups are numbered from 1, as the editor's view columns are.

/** What a group has in view. The source is the bot that the panel is about. */
export type Showing = "source" | "panel" | "nothing" | "bot" | "other";

export interface Groups {
  readonly showing: readonly Showing[];
  /** Whether all would still be wide enough with one more column. */
  readonly hasRoom: boolean;
}

/** Never the source's group. `current` is where the panel is, if it is open. */
export function columnFor({ showing, hasRoom }: Groups, current?: number): number {
  if (current !== undefined && showing[current - 1] !== "source") return current;
  const last = (kind: Showing) => showing.lastIndexOf(kind) + 1;
  const beside = showing[last("source")] === "other" ? last("source") + 1 : 0;
  const fresh = showing.length + 1;
  const choices = hasRoom
    ? [last("nothing"), beside]
    : [last("nothing"), last("panel"), beside, last("other"), last("bot")];
  return choices.find((column) => column > 0) ?? fresh;
}
