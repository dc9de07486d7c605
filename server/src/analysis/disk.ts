import { dirname, basename } from "pathe";
import { type FolderEntry, MISSING, type Sources, type Unreadable } from "../model/sources";

/** The saved files, as a host gives them. Paths are absolute, with `/`. No method throws. */
export interface Disk extends Pick<Sources, "list" | "realPath"> {
  /** The text, with its BOM if it has one. */
  read(path: string): string | Unreadable;
}

/** Files held in memory: a browser's, or a test's. It shows later changes to the map. */
export class MemoryDisk implements Disk {
  constructor(readonly files: Map<string, string | Unreadable> = new Map()) {}

  read(path: string): string | Unreadable {
    return this.files.get(path) ?? MISSING;
  }

  list(folder: string): FolderEntry[] {
    const entries = new Map<string, FolderEntry>();
    for (const file of this.files.keys()) {
      for (let path = file; dirname(path) !== path; path = dirname(path)) {
        if (dirname(path) !== folder) continue;
        entries.set(path, { name: basename(path), kind: path === file ? "file" : "folder", link: false });
      }
    }
    return [...entries.values()].sort(byName);
  }

  realPath(path: string): string {
    return path;
  }
}

export const byName = (a: FolderEntry, b: FolderEntry): number => (a.name < b.name ? -1 : Number(a.name > b.name));
