import ignore, { type Ignore } from "ignore";
import { join, relative } from "pathe";
import { foldersAbove, isUnreadable } from "../model/sources";
import { configFor, isExcluded } from "./config";
import type { Snapshot } from "./snapshot";

/** Files and folders looked at in one search. */
export const MAX_ENTRIES_SCANNED = 1_000_000;

const NEVER_SEARCHED = new Set([".git", "node_modules"]);

interface Gitignore {
  readonly folder: string;
  readonly patterns: Ignore;
}

function gitignoreIn(snapshot: Snapshot, folder: string): Gitignore[] {
  const text = snapshot.text(join(folder, ".gitignore"));
  return isUnreadable(text) ? [] : [{ folder, patterns: ignore({ ignorecase: false }).add(text) }];
}

/** Those of the folders above, up to the root of the repository. Outside a repository there are none. */
function gitignoresAbove(snapshot: Snapshot, start: string): Gitignore[] {
  const folders = [start, ...foldersAbove(start)];
  const top = folders.findIndex((folder) => snapshot.list(folder).some(({ name }) => name === ".git"));
  const found = folders
    .slice(1, top + 1)
    .reverse()
    .flatMap((folder) => gitignoreIn(snapshot, folder));
  // Whoever names an ignored folder wants it searched.
  return isIgnored(found, start, true) ? [] : found;
}

function isIgnored(gitignores: readonly Gitignore[], path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of gitignores.toReversed()) {
    const way = relative(folder, path) + (isFolder ? "/" : "");
    const { ignored, unignored } = ignore.isPathValid(way) ? patterns.test(way) : { ignored: false, unignored: false };
    if (ignored || unignored) return ignored;
  }
  return false;
}

/**
 * The `.bot` files under a folder, less those that `.gitignore` or the config leaves out. Links to folders are not
 * followed. It yields once for each folder, so that a caller can pause, and returns false if it stopped at the limit.
 */
export function* findBots(snapshot: Snapshot, root: string): Generator<string[], boolean> {
  const pending = [{ folder: root, above: gitignoresAbove(snapshot, root) }];
  let scanned = 0;
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { folder, above } = next;
    const entries = snapshot.list(folder);
    scanned += entries.length;
    if (scanned > MAX_ENTRIES_SCANNED) return false;
    const gitignores = entries.some(({ name }) => name === ".gitignore")
      ? [...above, ...gitignoreIn(snapshot, folder)]
      : above;
    const kept = entries
      .filter(({ name, kind, link }) => (kind === "file" ? name.endsWith(".bot") : !link && !NEVER_SEARCHED.has(name)))
      .map(({ name, kind }) => ({ path: join(folder, name), isFolder: kind === "folder" }))
      .filter(({ path, isFolder }) => !isIgnored(gitignores, path, isFolder));
    for (const { path, isFolder } of kept.toReversed()) if (isFolder) pending.push({ folder: path, above: gitignores });
    yield kept.flatMap(({ path, isFolder }) => (isFolder || isExcluded(configFor(snapshot, path), path) ? [] : [path]));
  }
  return true;
}
