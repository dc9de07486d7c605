import { dirname, isAbsolute, join, relative } from "pathe";
import { findBots } from "../../analysis/find-bots";
import type { Snapshot } from "../../analysis/snapshot";
import { foldersAbove, isInside, isUnreadable } from "../../model/sources";
import type { Unit } from "../../model/unit";
import { getOrAdd } from "../../text/collections";
import type { FileEdits, TextEdit } from "../../text/edits";
import { type FileReference, fileReferencesOf } from "../symbols/file-references";
import { placeOf } from "../symbols/related-bots";

/** A file or a folder that is about to be renamed or moved. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

export interface MoveResult {
  /** By the paths that the files have before the move. */
  readonly edits: FileEdits;
  /** A sentence for each reference that the move breaks and no new path can mend. It is left as it is. */
  readonly broken: readonly string[];
}

const MAY_NAME_A_FILE = /^import\b|\{\{\s*include\b|^\s*subbot\b/m;
/** What would end a string or a reference, or be read as an escape or a variable. */
const NOT_PLAIN = /["`\\\p{Cc}]|\{\{|\}\}|\$\{/u;

/** Rewrites the imports, includes and subbot sources in and to the moved files. Bots are looked for in `folders`. */
export function moveFiles(snapshot: Snapshot, moves: readonly Move[], folders: readonly string[]): MoveResult {
  const moved = (path: string) => {
    const move = moves.find(({ from }) => isInside(from, path));
    return move ? join(move.to, relative(move.from, path)) : path;
  };
  const edits = new Map<string, TextEdit[]>();
  const broken = new Set<string>();
  const edited = new Set<string>();
  for (const unit of unitsNear(snapshot, moves, folders)) {
    for (const reference of fileReferencesOf(unit)) {
      const { path, start, end } = unit.locate(reference.site);
      const [referrer, target] = [moved(path), moved(reference.target)];
      if (referrer === path && target === reference.target) continue;
      // A reference that is broken already may be what the move is meant to mend.
      if (isUnreadable(snapshot.text(reference.target))) continue;
      const text = spelling(reference, referrer, target);
      if (text === reference.written) continue;
      const obstacle = obstacleTo(reference.kind, text, !path.startsWith(`${unit.folder}/lib/`));
      if (obstacle) broken.add(`${relative(unit.folder, path)} still names ${reference.written}: ${obstacle}.`);
      else if (!edited.has(placeOf({ path, start, end }))) {
        edited.add(placeOf({ path, start, end }));
        getOrAdd(edits, path, () => []).push({ start, end, text });
      }
    }
  }
  return { edits, broken: [...broken] };
}

/** The path as it is written, if that will still lead to the target, and otherwise a new one in the same style. */
function spelling({ written }: FileReference, referrer: string, target: string): string {
  if (isAbsolute(written)) return target;
  if (join(dirname(referrer), written) === target) return written;
  const way = relative(dirname(referrer), target);
  return written.startsWith("./") && !way.startsWith("../") ? `./${way}` : way;
}

function obstacleTo(kind: FileReference["kind"], path: string, isMain: boolean): string | undefined {
  if (NOT_PLAIN.test(path)) return "the new path has a character with a meaning of its own in a string";
  if (kind !== "include" && !path.endsWith(".bot")) return 'the name of a bot must end in ".bot"';
  if (kind === "import" && isMain && !/^(\.\/)?lib\//.test(path)) {
    return "an import must lead into lib/, beside the main file";
  }
  const leavesFolder = path.startsWith("../") || isAbsolute(path);
  return kind !== "subbot" && leavesFolder ? `an ${kind} cannot leave the folder of its file` : undefined;
}

/** The workspace's bots, and those above and below what moves, which a search may leave out. */
function unitsNear(snapshot: Snapshot, moves: readonly Move[], folders: readonly string[]): Set<Unit> {
  const sources = moves.map(({ from }) => from);
  const bots = new Set(sources.filter((path) => path.endsWith(".bot")));
  const takeSkipped = (path: string) => path.endsWith(".bot") && bots.add(path);
  for (const root of [...folders, ...sources]) {
    for (const found of findBots(snapshot, root, takeSkipped)) for (const bot of found) bots.add(bot);
  }
  for (const folder of new Set(sources.flatMap(foldersAbove))) {
    for (const { name } of snapshot.list(folder)) if (name.endsWith(".bot")) bots.add(join(folder, name));
  }
  const mayRefer = (bot: string) => {
    const text = snapshot.text(bot);
    // A bundle's prompts may include files too.
    return !isUnreadable(text) && (bot.endsWith("/main.bot") || MAY_NAME_A_FILE.test(text.replace("\uFEFF", "")));
  };
  return new Set([...bots].filter(mayRefer).flatMap((bot) => snapshot.unitsOf(bot)));
}
