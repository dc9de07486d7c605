/** The names that `others` lacks, by the last name before them that it has. */
function runsMissingFrom(names: readonly string[], others: readonly string[]): Map<string, string[]> {
  const kept = new Set(others);
  const runs = new Map<string, string[]>();
  let before = "";
  for (const name of names) {
    if (kept.has(name)) before = name;
    else runs.set(before, [...(runs.get(before) ?? []), name]);
  }
  return runs;
}

function renamesBetween(old: readonly string[], now: readonly string[]): [from: string, to: string][] {
  const added = runsMissingFrom(now, old);
  return [...runsMissingFrom(old, now)].flatMap(([before, removed]) => {
    const names = added.get(before) ?? [];
    return names.length === removed.length ? removed.map((from, at): [string, string] => [from, names[at] ?? ""]) : [];
  });
}

/** Follows a list of declared names through edits. A new name in the place of one that has gone is a rename. */
export class NameHistory {
  private latest: readonly string[] = [];
  /** The list before it last shrank: a name that is retyped is at first empty, or the same as another. */
  private fuller: readonly string[] = [];
  private readonly seen = new Set<string>();

  /** Gives the renames since the last list. */
  advance(names: readonly string[]): [from: string, to: string][] {
    const renames = [this.latest, this.fuller].map((old) => renamesBetween(old, names)).find(({ length }) => length);
    if (renames || names.length >= this.fuller.length) this.fuller = names;
    this.latest = names;
    for (const name of names) this.seen.add(name);
    return renames ?? [];
  }

  hasLost(name: string): boolean {
    return this.seen.has(name) && !this.latest.includes(name);
  }
}
