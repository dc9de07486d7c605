import type { Disk } from "../../analysis/disk";
import { type FolderEntry, pathIn, type Unreadable } from "../../model/sources";

/** Files, and as many folders, looked at in one round. A larger workspace takes several rounds. */
const MOST_LOOKS = 1000;

/** A text that changes whenever the file or folder at a path does, and is cheaper to get than its content. */
export type Stamp = (path: string) => string;

/** A disk that can tell which of the files read through it have changed since, with no help from a watcher. */
export class FollowedDisk implements Disk {
  /** The stamps from before the first read, longest unchecked first. */
  private readonly files = new Map<string, string>();
  private readonly folders = new Map<string, { stamp: string; names: readonly string[] }>();

  constructor(
    private readonly disk: Disk,
    private readonly stampOf: Stamp,
  ) {}

  read(path: string): string | Unreadable {
    if (!this.files.has(path)) this.files.set(path, this.stampOf(path));
    return this.disk.read(path);
  }

  list(folder: string): readonly FolderEntry[] {
    if (this.folders.has(folder)) return this.disk.list(folder);
    const stamp = this.stampOf(folder);
    const entries = this.disk.list(folder);
    this.folders.set(folder, { stamp, names: entries.map(({ name }) => name) });
    return entries;
  }

  realPath(path: string): string {
    return this.disk.realPath(path);
  }

  /** For a change that is already known. The file is followed again from its next read. */
  forget(path: string): void {
    this.files.delete(path);
  }

  /** The next round: the files that changed, and what came into or left a folder, as a watcher would name them. */
  changes(): string[] {
    const changed = new Set<string>();
    for (const [path, stamp] of takeOldest(this.files)) {
      if (this.stampOf(path) === stamp) this.files.set(path, stamp);
      else changed.add(path);
    }
    for (const [folder, known] of takeOldest(this.folders)) {
      if (this.stampOf(folder) === known.stamp) {
        this.folders.set(folder, known);
        continue;
      }
      const left = new Set(known.names);
      const come = this.list(folder).flatMap(({ name }) => (left.delete(name) ? [] : name));
      for (const name of [...come, ...left]) changed.add(pathIn(folder, name));
    }
    return [...changed];
  }
}

function takeOldest<Value>(map: Map<string, Value>): [string, Value][] {
  const taken: [string, Value][] = [];
  for (const entry of map) {
    map.delete(entry[0]);
    if (taken.push(entry) === MOST_LOOKS) break;
  }
  return taken;
}
