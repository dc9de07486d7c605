import { statSync } from "node:fs";
import { relative } from "pathe";
import { decodeFile } from "../analysis/decode";
import { findBots, MAX_ENTRIES_SCANNED } from "../analysis/find-bots";
import type { Snapshot } from "../analysis/snapshot";
import { Workspace } from "../analysis/workspace";
import { absolutePath, causeOf, nodeDisk } from "../host/node-disk";
import { loadBundledGrammars } from "../host/node-grammars";
import { isUnreadable } from "../model/sources";
import type { Unit } from "../model/unit";
import { isSelector, selectorAdvice, selectorOf, selects } from "../rules/catalogue";
import type { Diagnostic } from "../analysis/diagnostic";
import { MAX_FILE_BYTES } from "../syntax/limits";
import { InputError } from "../text/input-error";
import { getOrAdd } from "../text/memo";
import { excerpt, messageOf } from "../text/words";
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

function isFolder(operand: string): boolean {
  try {
    return statSync(operand).isDirectory();
  } catch (error) {
    throw new InputError(`${operand}: ${causeOf(error)}.`);
  }
}

function botsUnder(snapshot: Snapshot, folder: string): string[] {
  const search = findBots(snapshot, absolutePath(folder));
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

/** The files named, and the bots under the folders named. With no operand, those under the working directory. */
export function botsNamedBy(snapshot: Snapshot, operands: readonly string[]): string[] {
  const bots = (operands.length > 0 ? operands : ["."]).flatMap((operand) =>
    isFolder(operand) ? botsUnder(snapshot, operand) : [namedBot(operand)],
  );
  return [...new Set(bots)];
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
