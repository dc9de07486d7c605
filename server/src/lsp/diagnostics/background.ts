import { basename, dirname } from "pathe";
import { CONFIG_NAME } from "../../analysis/config";
import { findBots } from "../../analysis/find-bots";
import { isInside } from "../../model/sources";
import type { Publisher } from "./publisher";
import type { Session } from "../session";

export const MAX_UNOPENED_BOTS = 1000;
/** Typing comes first: background work waits this long after an edit. */
const PAUSE_MS = 150;

interface Checked {
  /** The files whose findings are shown for it. */
  readonly shown: readonly string[];
  /** The files that it read and the folders that it listed. */
  readonly read: ReadonlySet<string>;
}

/** Checks the bots of the workspace that are not open, one at a time, and again when what they read changes. */
export function checkUnopenedBots(session: Session, publisher: Publisher): void {
  const checked = new Map<string, Checked>();
  const stale = new Set<string>();
  let search: Generator<void> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function resumeAfter(delay: number): void {
    clearTimeout(timer);
    timer = search || stale.size > 0 ? setTimeout(step, delay) : undefined;
  }

  function step(): void {
    const [bot] = stale;
    try {
      if (bot !== undefined && stale.delete(bot)) check(bot);
      else if (search?.next().done) search = undefined;
    } catch (error) {
      session.log(`Checking ${bot ?? "the workspace"} failed`, error);
    }
    resumeAfter(0);
  }

  function* searchFolders(): Generator<void> {
    const found = new Set<string>();
    for (const folder of session.settings["workspace.checkUnopened"] ? session.folders : []) {
      for (const bots of findBots(session.workspace.separateSnapshot(), folder)) {
        for (const bot of bots.slice(0, MAX_UNOPENED_BOTS - found.size)) {
          found.add(bot);
          stale.add(bot);
        }
        if (found.size === MAX_UNOPENED_BOTS) break;
        yield;
      }
    }
    if (found.size === MAX_UNOPENED_BOTS) {
      session.connection.console.info(`Only the first ${MAX_UNOPENED_BOTS} bots are checked while they are closed.`);
    }
    for (const bot of checked.keys()) if (!found.has(bot)) record(bot, undefined);
  }

  function check(bot: string): void {
    const view = session.view(session.workspace.separateSnapshot());
    const shown = view.snapshot.filesReportedWith(bot);
    for (const path of shown) publisher.showClosed(view, path);
    const read = view.snapshot.analysesOf(bot).flatMap(({ pathsRead }) => pathsRead);
    record(bot, { shown, read: new Set([bot, ...read]) });
  }

  function record(bot: string, result: Checked | undefined): void {
    const dropped = checked.get(bot)?.shown.filter((path) => !result?.shown.includes(path)) ?? [];
    if (result) checked.set(bot, result);
    else checked.delete(bot);
    for (const path of dropped) {
      if (![...checked.values()].some(({ shown }) => shown.includes(path))) publisher.hideClosed(session.view(), path);
    }
  }

  function searchAgain(): void {
    search = searchFolders();
    resumeAfter(PAUSE_MS);
  }

  function markReadersOf(path: string): void {
    const folder = dirname(path);
    // An edit to a main file may take in a fragment, or let one go.
    const concerns = (bot: string, { read }: Checked) =>
      read.has(path) || read.has(folder) || isInside(`${folder}/lib`, bot);
    for (const [bot, result] of checked) if (concerns(bot, result)) stale.add(bot);
    resumeAfter(PAUSE_MS);
  }

  function changedOnDisk(path: string): void {
    if (/\/(?:\.git|node_modules)\//.test(path)) return;
    markReadersOf(path);
    const isKnown = checked.has(path) && typeof session.host.disk.read(path) === "string";
    if (!isKnown && decidesSearch(path)) searchAgain();
  }

  /** A bot, a file that says which bots are checked, or a folder that has or may have some. */
  function decidesSearch(path: string): boolean {
    if (path.endsWith(".bot") || [CONFIG_NAME, ".gitignore"].includes(basename(path))) return true;
    const heldFiles = [...checked.values()].some(({ read }) => [...read].some((file) => file.startsWith(`${path}/`)));
    return heldFiles || session.host.disk.list(path).length > 0;
  }

  session.reconfigured.event(searchAgain);
  session.edited.event(markReadersOf);
  session.saved.event(changedOnDisk);
  session.changedOnDisk.event(changedOnDisk);
  session.shutDown.event(() => clearTimeout(timer));
}
