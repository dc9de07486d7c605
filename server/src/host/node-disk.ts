import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { join, normalize } from "pathe";
import { decodeFile, TOO_LARGE } from "../analysis/decode";
import { byName, type Disk } from "../analysis/disk";
import { type FolderEntry, MISSING } from "../model/sources";
import { MAX_FILE_BYTES } from "../syntax/limits";

const SYSTEM_ERRORS = new Map([
  ["EACCES", "permission denied"],
  ["EPERM", "permission denied"],
  ["ELOOP", "its links form a loop"],
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "the disk quota is used up"],
  ["EFBIG", "it would pass the limit on the size of a file"],
  ["EBUSY", "another program has it locked"],
  ["EROFS", "the file system is read-only"],
  ["ENOENT", "no such file or folder"],
]);

/** The cause of a failed system call, without the call's name or the path. */
export function causeOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return SYSTEM_ERRORS.get(code) ?? message;
}

/** A path as the user wrote it, in the core's form. pathe's own `resolve` would break `\\server\share` and `D:a.bot`. */
export const absolutePath = (...parts: string[]): string => normalize(resolve(...parts));

function orElse<Result>(fallback: Result, attempt: () => Result): Result {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

function entryOf(folder: string, entry: Dirent): FolderEntry {
  const link = entry.isSymbolicLink();
  const isFolder = link ? orElse(false, () => statSync(join(folder, entry.name)).isDirectory()) : entry.isDirectory();
  return { name: entry.name, kind: isFolder ? "folder" : "file", link };
}

/** The time of the last change cannot be set back, as that of the last write can. */
export function stampOf(path: string): string {
  const stats = orElse(undefined, () => statSync(path, { throwIfNoEntry: false }));
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
}

export const nodeDisk: Disk = {
  read(path) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return MISSING;
      if (stats.isDirectory()) return { problem: "folder", reason: "is a folder" };
      // Reading a pipe or a device might never end.
      if (!stats.isFile()) return { problem: "denied", reason: "is not a regular file" };
      return stats.size > MAX_FILE_BYTES ? TOO_LARGE : decodeFile(readFileSync(path));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOTDIR") return MISSING;
      return { problem: "denied", reason: `cannot be read: ${causeOf(error)}` };
    }
  },
  list: (folder) =>
    orElse([], () => readdirSync(folder, { withFileTypes: true }))
      .map((entry) => entryOf(folder, entry))
      .sort(byName),
  realPath: (path) => orElse(path, () => normalize(realpathSync(path))),
};
