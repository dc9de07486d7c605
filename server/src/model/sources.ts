import { dirname, isAbsolute, join, relative } from "pathe";
import type { SourceFile } from "../syntax/source-file";
import { getOrAdd } from "../text/collections";
import type { MappedText } from "../text/mapped-text";

/** Why a file gave no text. */
export interface Unreadable {
  readonly problem: "missing" | "folder" | "encoding" | "too-large" | "denied" | "outside";
  /** Completes "The file …": "does not exist", "is saved as UTF-16". */
  readonly reason: string;
}

export const MISSING: Unreadable = { problem: "missing", reason: "does not exist" };

export const isUnreadable = (result: unknown): result is Unreadable =>
  typeof result === "object" && result !== null && "problem" in result;

export interface FolderEntry {
  readonly name: string;
  /** For a link, the kind of its target. */
  readonly kind: "file" | "folder";
  readonly link: boolean;
}

/** The files that a unit is read from: unsaved buffers first, then the disk. Paths are absolute, with `/`. */
export interface Sources {
  /** A `.bot` file, read. */
  source(path: string): SourceFile | Unreadable;
  /** Any other file. The same text gives the same object. */
  document(path: string): MappedText | Unreadable;
  /** Sorted by name. Empty for a folder that cannot be listed. */
  list(folder: string): readonly FolderEntry[];
  /** The path with its links followed, or unchanged if it does not exist. */
  realPath(path: string): string;
}

/** `/`, a drive or a share. */
const ROOT = /^(?:[/.]|[A-Za-z]:\/?|\/\/[^/]+(?:\/[^/]+)?\/?)$/;

/** As `join`, for a path that is already normal and a plain name, without normalizing it again. */
export const pathIn = (folder: string, name: string): string =>
  ROOT.test(folder) ? join(folder, name) : `${folder}/${name}`;

const PATHS_KEPT = 100;
const foldersByPath = new Map<string, readonly string[]>();

/** The folders that hold a path, nearest first. Every keystroke asks for those of its file. */
export function foldersAbove(path: string): readonly string[] {
  if (foldersByPath.size > PATHS_KEPT) foldersByPath.clear();
  return getOrAdd(foldersByPath, path, () => {
    const folders: string[] = [];
    for (let at = path; !ROOT.test(at);) folders.push((at = dirname(at)));
    return folders;
  });
}

export function isInside(folder: string, path: string): boolean {
  if (path.startsWith(`${folder}/`) && !path.includes("..")) return true;
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith("../") && !isAbsolute(way);
}

/** Says, without reading the file, if the path or a link on it leaves the folder. */
export function leaves(sources: Sources, folder: string, path: string): Unreadable | undefined {
  if (!isInside(folder, path)) return { problem: "outside", reason: "lies outside the bot's folder" };
  const real = sources.realPath(path);
  if (real === path || isInside(sources.realPath(folder), real)) return undefined;
  return { problem: "outside", reason: "is a link that leaves the bot's folder" };
}

export const documentInside = (sources: Sources, folder: string, path: string): MappedText | Unreadable =>
  leaves(sources, folder, path) ?? sources.document(path);
