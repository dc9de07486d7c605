const MOST_KEPT = 20_000;
const LONGEST_KEPT = 100;

let table: Record<string, string> = Object.create(null);
let size = 0;

/**
 * The one copy of a name. Names are looked up far more often than they are read, and a slice of a file is slow to
 * compare, whereas V8 compares the keys of objects by their address.
 */
export function interned(name: string): string {
  if (name.length > LONGEST_KEPT) return name;
  const known = table[name];
  if (known !== undefined) return known;
  if (++size > MOST_KEPT) [table, size] = [Object.create(null), 1];
  return (table[name] = name);
}
