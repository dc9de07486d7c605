import { readdirSync, statSync } from "node:fs";
import { relative } from "pathe";
import { configFor, isExcluded } from "../analysis/config";
import { decodeFile } from "../analysis/decode";
import { type Diagnostic, locateIn } from "../analysis/diagnostic";
import { findBots, MAX_ENTRIES_SCANNED, type SkipListener } from "../analysis/find-bots";
import type { Snapshot } from "../analysis/snapshot";
import { Workspace } from "../analysis/workspace";
import { absolutePath, causeOf, nodeDisk } from "../host/node-disk";
import { loadBundledGrammars } from "../host/node-grammars";
import { isInside, isUnreadable } from "../model/sources";
import type { Unit } from "../model/unit";
import { isSelector, selectorAdvice, selectorOf, selects } from "../rules/catalogue";
import { withLikelyCause } from "../syntax/faults/pasted-text";
import { MAX_FILE_BYTES } from "../syntax/limits";
import { getOrAdd } from "../text/collections";
import { InputError } from "../text/input-error";
import { excerpt, messageOf } from "../text/words";
import { Skipped } from "./skipped";
import { complain } from "./terminal";

// From a command's operands to the files that it works on.

export async function openWorkspace(): Promise<Workspace> {
  await loadBundledGrammars();
  return new Workspace(nodeDisk, (what, error) => complain(`${what}: ${messageOf(error)}`));
}

function wayTo(path: string): string {
  const way = relative(process.cwd(), path) || ".";
  // No relative path leads to or from another machine's share.
  return way.startsWith("..") && [path, absolutePath()].some((end) => end.startsWith("//")) ? path : way;
}

const waysByPath = new Map<string, string>();

/** A path as reports show it: from the working directory. */
export const shownPath = (path: string): string => getOrAdd(waysByPath, path, () => wayTo(path));

export function isFolder(operand: string): boolean {
  try {
    return statSync(operand).isDirectory();
  } catch (error) {
    throw new InputError(`${operand}: ${causeOf(error)}.`);
  }
}

function whyUnlisted(folder: string): string | undefined {
  try {
    readdirSync(folder);
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

export const exclusionOf = (snapshot: Snapshot, path: string): string | undefined => {
  const config = configFor(snapshot, path);
  return config && isExcluded(config, path) ? `excluded by ${shownPath(config.path)}` : undefined;
};

function botsUnder(snapshot: Snapshot, folder: string, onSkip: SkipListener): string[] {
  const search = findBots(snapshot, absolutePath(folder), onSkip);
  const found: string[][] = [];
  for (let step = search.next(); ; step = search.next()) {
    if (!step.done) found.push(step.value);
    else if (step.value) return found.flat();
    else
      throw new InputError(`${folder} holds more than ${MAX_ENTRIES_SCANNED} files and folders. Name a smaller one.`);
  }
}

function namedBot(operand: string): string {
  if (/\.bot\.ya?ml$/.test(operand)) throw new InputError(`${operand}: the draft format .bot.yaml is not read.`);
  return absolutePath(operand);
}

/**
 * The files named, and the bots under the folders named. With no operand, those under the working directory. It says
 * what it leaves out.
 */
export function botsNamedBy(snapshot: Snapshot, operands: readonly string[]): string[] {
  const named = operands.length > 0 ? operands : ["."];
  const folders = new Set(named.filter(isFolder));
  const searched = [...folders].map((folder) => snapshot.realPath(absolutePath(folder)));
  const passedOver = new Map<string, Parameters<SkipListener>[1]>();
  const bots = new Set(
    named.flatMap((operand) => {
      if (folders.has(operand)) return botsUnder(snapshot, operand, (path, why) => passedOver.set(path, why));
      const path = namedBot(operand);
      if (!exclusionOf(snapshot, path)) return path;
      passedOver.set(path, "excluded");
      return [];
    }),
  );

  const reasons = {
    excluded: (path: string) => exclusionOf(snapshot, path),
    empty: whyUnlisted,
    link: (path: string) =>
      !searched.some((folder) => isInside(folder, snapshot.realPath(path))) &&
      "a link to a folder is searched only if you name it",
    // Nearly every project ignores some folder, so those are named only where they may be why no bot was found.
    ignored: (path: string) => (path.endsWith(".bot") || bots.size === 0) && "left out by .gitignore",
  };
  const skipped = new Skipped();
  for (const [path, why] of passedOver) {
    const reason = !bots.has(path) && reasons[why](path);
    if (reason) skipped.add(shownPath(path), reason);
  }
  skipped.tell();
  return [...bots];
}

/** As `botsNamedBy`, but a config that may exclude one of them, and cannot say so, stops the whole command. */
export function botsToRewrite(snapshot: Snapshot, operands: readonly string[]): string[] {
  const bots = botsNamedBy(snapshot, operands);
  for (const bot of bots) {
    const fault = configFor(snapshot, bot)?.exclusionFault;
    if (!fault) continue;
    const { path, start } = locateIn(undefined, fault.at);
    const place = `${shownPath(path)}:${snapshot.lines(path).positionAt(start).line + 1}`;
    const message = withLikelyCause(fault.message, fault.at);
    throw new InputError(`${place}: ${message} Nothing was written, since it is not known which files are excluded.`);
  }
  return bots;
}

/** For a command that works on one bot. A folder stands for its `main.bot`, and a fragment for its unit. */
export async function openBot(operands: readonly string[]): Promise<{ snapshot: Snapshot; unit: Unit; path: string }> {
  const [operand, ...extra] = operands;
  if (operand === undefined || extra.length > 0) throw new InputError("Name one .bot file.");
  const path = isFolder(operand) ? absolutePath(operand, "main.bot") : namedBot(operand);
  const snapshot = (await openWorkspace()).snapshot();
  const text = snapshot.text(path);
  const unit = snapshot.unitOf(path);
  if (!unit) throw new InputError(`${shownPath(path)} ${isUnreadable(text) ? text.reason : "is not a bot"}.`);
  return { snapshot, unit, path };
}

export async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) > MAX_FILE_BYTES) break;
  }
  const text = decodeFile(Buffer.concat(chunks));
  if (isUnreadable(text)) throw new InputError(`The standard input ${text.reason}.`);
  return text;
}

export const RULE_FLAG = {
  value: "ID",
  repeats: true,
  help: "Only this rule, family or engine code; may be repeated",
} as const;

export function ruleFilter(written: readonly string[]): (diagnostic: Diagnostic) => boolean {
  const selectors = written.flatMap((list) => list.split(",")).map(selectorOf);
  const unknown = selectors.find((selector) => !isSelector(selector));
  if (unknown !== undefined) throw new InputError(`There is no rule "${excerpt(unknown)}". ${selectorAdvice(unknown)}`);
  return ({ code, engine }) =>
    selectors.length === 0 ||
    selectors.some((selector) => selects(selector, code) || engine.some((verdict) => verdict.code === selector));
}
