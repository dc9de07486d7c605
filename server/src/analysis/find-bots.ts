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

/** Hears of what a search passes over. An empty listing is also what a folder that cannot be read gives. */
export type SkipListener = (path: string, why: "link" | "ignored" | "excluded" | "empty") => void;

/**
 * The `.bot` files under a folder, less those that `.gitignore` or the config leaves out. Links to folders are not
 * followed. It yields once for each folder, so that a caller can pause, and returns false if it stopped at the limit.
 */
export function* findBots(snapshot: Snapshot, root: string, onSkip?: SkipListener): Generator<string[], boolean> {
  const pending = [{ folder: root, above: gitignoresAbove(snapshot, root) }];
  let scanned = 0;
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { folder, above } = next;
    const entries = snapshot.list(folder);
    if (entries.length === 0) onSkip?.(folder, "empty");
    scanned += entries.length;
    if (scanned > MAX_ENTRIES_SCANNED) return false;
    const gitignores = entries.some(({ name }) => name === ".gitignore")
      ? [...above, ...gitignoreIn(snapshot, folder)]
      : above;
    const bots: string[] = [];
    const folders: string[] = [];
    for (const { name, kind, link } of entries) {
      const isFolder = kind === "folder";
      if (isFolder ? NEVER_SEARCHED.has(name) : !name.endsWith(".bot")) continue;
      const path = join(folder, name);
      if (isIgnored(gitignores, path, isFolder)) onSkip?.(path, "ignored");
      else if (isFolder && link) onSkip?.(path, "link");
      else if (isFolder) folders.push(path);
      else if (isExcluded(configFor(snapshot, path), path)) onSkip?.(path, "excluded");
      else bots.push(path);
    }
    for (const path of folders.reverse()) pending.push({ folder: path, above: gitignores });
    yield bots;
  }
  return true;
}
