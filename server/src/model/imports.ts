import { dirname, join, relative } from "pathe";
import type { Import, SyntaxFault } from "../syntax/ast";
import type { SourceFile } from "../syntax/source-file";
import { encodeFor } from "../syntax/strings/encoder";
import { replace } from "../text/edits";
import { suggestion } from "../text/remedy";
import { didYouMean } from "../text/words";
import { nearestFragment } from "./nearest-fragment";
import { foldersAbove, isInside, isUnreadable, leaves, type Sources, type Unreadable } from "./sources";

export const MAX_IMPORT_DEPTH = 64;

export interface ImportedFiles {
  /** The first file, then its imports depth first. */
  readonly files: readonly SourceFile[];
  /** E045, E046 and E047, each at its import. */
  readonly faults: readonly SyntaxFault[];
  /** Some import could not be read. A cycle loses nothing. */
  readonly lacksFiles: boolean;
}

/** The file that an import names, if its path is one that the engine accepts. */
export function importTarget(folder: string, line: Import): string | undefined {
  return pathProblem(folder, line) ? undefined : joined(line);
}

const joined = (line: Import) => join(dirname(line.site.anchor.path), line.path.value.text);

function pathProblem(folder: string, line: Import): string | undefined {
  const path = line.path.value.text;
  if (/^(\/|[A-Za-z]:)/.test(path)) return "must be relative to this file";
  if (path.includes("\\")) return "must use / between its parts";
  if (path.split("/").includes("..")) return 'may not hold ".."';
  if (path.split("/").includes("") || path.includes("\0")) return "may not have an empty part";
  if (!path.endsWith(".bot")) return 'must end in ".bot"';
  return isInside(join(folder, "lib"), joined(line)) ? undefined : "must lead into lib/, beside the main file";
}

/** A disk that ignores case finds `lib/Steps.bot` in `lib/steps.bot`, and that is the name an editor has it open by. */
function asListed(sources: Sources, folder: string, path: string): string {
  const listed = relative(folder, path)
    .split("/")
    .reduce((parent, part) => {
      const names = sources.list(parent).map(({ name }) => name);
      const alike = names.includes(part) ? part : names.find((name) => name.toLowerCase() === part.toLowerCase());
      return join(parent, alike ?? part);
    }, folder);
  return listed === path || leaves(sources, folder, path) || isUnreadable(sources.document(path)) ? path : listed;
}

function readImport(sources: Sources, folder: string, path: string): SourceFile | Unreadable {
  const outside = leaves(sources, folder, path);
  if (outside) return outside;
  const real = sources.realPath(path);
  if (real !== path && real !== join(sources.realPath(folder), relative(folder, path))) {
    return { problem: "outside", reason: "is reached through a link, which the engine refuses" };
  }
  return sources.source(path);
}

function missingImport(
  sources: Sources,
  folder: string,
  line: Import,
  isImported: (path: string) => boolean,
): SyntaxFault {
  const { value, site } = line.path;
  const from = dirname(site.anchor.path);
  const root = from === folder ? join(folder, "lib") : from;
  const meant = nearestFragment(sources, { root, from, written: value.text }, isImported);
  const source = meant && encodeFor(line.path, meant);
  const changes = "That file is imported, which is a guess at what was meant.";
  const whole = value.site({ start: 0, end: value.text.length });
  return {
    code: "E046",
    message: `The imported file ${relative(folder, joined(line))} does not exist.${didYouMean(meant)}`,
    at: site,
    remedies: source ? [suggestion(`Change to ${meant}`, changes, [replace(whole, source)])] : [],
  };
}

export function followImports(sources: Sources, folder: string, first: SourceFile): ImportedFiles {
  const files = new Map<string, SourceFile>();
  const faults: SyntaxFault[] = [];
  const missing: Import[] = [];

  function follow(file: SourceFile, importers: readonly string[]): void {
    files.set(file.path, file);
    const chain = [...importers, file.path];
    for (const line of file.imports) {
      const fault = (code: string, message: string) => faults.push({ code, message, at: line.path.site });
      const problem = pathProblem(folder, line);
      const path = problem ? "" : asListed(sources, folder, joined(line));
      if (problem) fault("E045", `An import path ${problem}.`);
      else if (chain.includes(path)) {
        const cycle = [...chain.slice(chain.indexOf(path)), path].map((step) => relative(folder, step));
        fault("E047", `The imports form a cycle: ${cycle.join(" -> ")}.`);
      } else if (files.has(path)) continue;
      else if (chain.length > MAX_IMPORT_DEPTH) fault("E046", `Imports nest more than ${MAX_IMPORT_DEPTH} deep.`);
      else {
        const imported = readImport(sources, folder, path);
        if (!isUnreadable(imported)) follow(imported, chain);
        else if (imported.problem === "missing") missing.push(line);
        else fault("E046", `The imported file ${relative(folder, path)} ${imported.reason}.`);
      }
    }
  }

  follow(first, []);
  for (const line of missing) faults.push(missingImport(sources, folder, line, (path) => files.has(path)));
  return { files: [...files.values()], faults, lacksFiles: faults.some(({ code }) => code !== "E047") };
}

/** The folders beside whose `lib/` this path lies, nearest first. */
export const foldersAboveLib = (path: string): string[] =>
  foldersAbove(path)
    .filter((folder) => folder.endsWith("/lib"))
    .map(dirname);

/** The main files whose imports reach a fragment, `main.bot` first. */
export function mainFilesOf(sources: Sources, fragment: string): SourceFile[] {
  for (const folder of foldersAboveLib(fragment)) {
    const mains = sources
      .list(folder)
      .filter(({ name, kind }) => kind === "file" && name.endsWith(".bot"))
      .sort((a, b) => Number(b.name === "main.bot") - Number(a.name === "main.bot"))
      .map(({ name }) => sources.source(join(folder, name)))
      .filter((file): file is SourceFile => !isUnreadable(file))
      .filter((file) => followImports(sources, folder, file).files.some(({ path }) => path === fragment));
    if (mains.length > 0) return mains;
  }
  return [];
}
