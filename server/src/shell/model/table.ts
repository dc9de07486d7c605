/** A map that is free to copy: copies share their entries until one of them writes. */
export class Table<Key, Value> {
  constructor(
    private entries = new Map<Key, Value>(),
    private shared = false,
  ) {}

  get size(): number {
    return this.entries.size;
  }

  get(key: Key): Value | undefined {
    return this.entries.get(key);
  }

  keys(): Key[] {
    return [...this.entries.keys()];
  }

  /** Setting undefined removes the entry. */
  set(key: Key, value: Value | undefined): void {
    if (this.entries.get(key) === value) return;
    if (this.shared) [this.entries, this.shared] = [new Map(this.entries), false];
    if (value === undefined) this.entries.delete(key);
    else this.entries.set(key, value);
  }

  copy(): Table<Key, Value> {
    this.shared = true;
    return new Table(this.entries, true);
  }

  /** Merges each entry that differs. Returns whether this table changed. */
  absorb(
    other: Table<Key, Value>,
    merge: (mine: Value | undefined, theirs: Value | undefined, key: Key) => Value | undefined,
  ): boolean {
    if (this.entries === other.entries) return false;
    let changed = false;
    for (const key of new Set([...this.entries.keys(), ...other.entries.keys()])) {
      const [mine, theirs] = [this.get(key), other.get(key)];
      const merged = mine === theirs ? mine : merge(mine, theirs, key);
      changed ||= merged !== mine;
      this.set(key, merged);
    }
    return changed;
  }
}
