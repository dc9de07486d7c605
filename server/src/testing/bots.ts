import { MemoryDisk } from "../analysis/disk";
import type { Snapshot } from "../analysis/snapshot";
import { Workspace } from "../analysis/workspace";
import type { Unit } from "../model/unit";
import { NODE_KINDS } from "../syntax/ast";
import { readCursor } from "./markers";

export const FOLDER = "/bot";
export const MAIN = `${FOLDER}/main.bot`;

/** One main file, or several files by their path in the bot's folder. */
export type Fixture = string | Readonly<Record<string, string>>;

export const filesOf = (fixture: Fixture): Map<string, string> =>
  new Map(
    typeof fixture === "string"
      ? [[MAIN, fixture]]
      : Object.entries(fixture).map(([path, text]) => [`${FOLDER}/${path}`, text]),
  );

/** In a test, a rule that throws is a failure. */
export function rethrow(what: string, cause: unknown): never {
  throw new Error(what, { cause });
}

export const workspaceOf = (files: Map<string, string>): Workspace => new Workspace(new MemoryDisk(files), rethrow);

export const snapshotOf = (fixture: Fixture): Snapshot => workspaceOf(filesOf(fixture)).snapshot();

export function unitOf(fixture: Fixture): Unit {
  const unit = snapshotOf(fixture).unitOf(MAIN);
  if (!unit) throw new Error("The fixture has no main.bot.");
  return unit;
}

/** Takes the cursor, `$0`, out of whichever file holds it. */
export function withCursor(fixture: Fixture): { files: Map<string, string>; path: string; offset: number } {
  const files = filesOf(fixture);
  const [path = MAIN, marked = ""] = [...files].find(([, text]) => text.includes("$0")) ?? [];
  const { text, offset } = readCursor(marked);
  return { files: files.set(path, text), path, offset };
}

/** Gives a text that has no workflow one that runs its nodes in order. */
export function withWorkflow(text: string): string {
  if (/^workflow /m.test(text)) return text;
  const nodes = [...text.matchAll(new RegExp(`^(?:${NODE_KINDS.join("|")}) (\\w+):`, "gm"))].map(([, name]) => name);
  const edges = nodes.map((node, index) => `  ${node} -> ${nodes[index + 1] ?? "done"}\n`);
  return `${text.replace(/\n?$/, "\n")}\nworkflow w:\n  entry: ${nodes[0] ?? "done"}\n${edges.join("")}`;
}
