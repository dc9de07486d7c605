import { basename, join, relative } from "pathe";
import { nearest } from "../text/words";
import type { Sources } from "./sources";

const MOST_FOLDERS_LISTED = 100;

/** Shallowest first. The engine refuses a link. */
function fragmentsUnder(sources: Sources, root: string): string[] {
  const folders = [root];
  const fragments: string[] = [];
  for (const folder of folders) {
    for (const { name, kind } of sources.list(folder).filter(({ link }) => !link)) {
      if (kind === "file" && name.endsWith(".bot")) fragments.push(join(folder, name));
      else if (kind === "folder" && folders.length < MOST_FOLDERS_LISTED) folders.push(join(folder, name));
    }
  }
  return fragments;
}

/**
 * The path that an import of a missing file most likely meant: the same name in another folder, or else a near name.
 * `root` is the folder in which the import can reach a file, and `from` the one that its path starts in.
 */
export function nearestFragment(
  sources: Sources,
  { root, from, written }: { root: string; from: string; written: string },
  isImported: (path: string) => boolean,
): string | undefined {
  const stemOf = (path: string) => basename(path, ".bot");
  const paths = fragmentsUnder(sources, root).flatMap((path) => (isImported(path) ? [] : relative(from, path)));
  const stems = paths.map(stemOf);
  const stem = stems.includes(stemOf(written)) ? stemOf(written) : nearest(stemOf(written), stems);
  const named = paths.filter((path) => stemOf(path) === stem);
  return nearest(written, named) ?? named[0];
}
