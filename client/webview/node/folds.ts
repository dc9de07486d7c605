export interface Run {
  readonly start: number;
  readonly end: number;
  readonly folded: boolean;
}

const SHOWN_WHOLE = 30;
const HEAD = 8;
const CONTEXT = 2;
const SHORTEST_FOLD = 4;
/** Past this many rows the rest is one fold, however much of it is notable. */
const MOST_SHOWN = 120;

/** Splits a long list as a diff does: its start, its end and what is near a notable row stay in view. */
export function runsOf(notable: readonly boolean[]): Run[] {
  const { length } = notable;
  const isKept = (row: number) =>
    length <= SHOWN_WHOLE ||
    row < HEAD ||
    row >= length - CONTEXT ||
    notable.slice(row - CONTEXT, row + CONTEXT + 1).includes(true);

  const runs: Run[] = [];
  for (let start = 0, shown = 0; start < length;) {
    const kept = shown < MOST_SHOWN && isKept(start);
    let end = shown < MOST_SHOWN ? start + 1 : length;
    while (end < length && isKept(end) === kept && (!kept || shown + end - start < MOST_SHOWN)) end++;
    const folded = !kept && end - start >= SHORTEST_FOLD;
    if (!folded) shown += end - start;
    runs.push({ start, end, folded });
    start = end;
  }
  return runs;
}
