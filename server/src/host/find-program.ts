import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";

export interface ProgramSearch {
  /** Folders or files whose project nothing may be run from. The working directory is always one. */
  readonly untrusted?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

/** The absolute path of a program on PATH. A project cannot plant one: relative entries and its own folders are skipped. */
export function findProgram(
  name: string,
  { untrusted = [], env = process.env }: ProgramSearch = {},
): string | undefined {
  const windows = process.platform === "win32";
  const barred = [...untrusted, process.cwd()].map(realPath).map(projectAround);
  const isBarred = (file: string) => barred.some((folder) => isWithin(folder, file));
  for (const folder of (env.PATH ?? "").split(path.delimiter)) {
    if (!path.isAbsolute(folder) || holdsPackageBins(folder) || (windows && holdsWslLauncher(folder))) continue;
    const file = path.join(folder, windows ? `${name}.exe` : name);
    if (isExecutable(file) && !isBarred(path.join(realPath(folder), name)) && !isBarred(realPath(file))) return file;
  }
  return undefined;
}

/** `npx` and `npm run` put such a folder on PATH for each folder above the working directory. */
const holdsPackageBins = (folder: string): boolean => /[\\/]node_modules[\\/]\.bin[\\/]*$/.test(folder);

/** The repository that holds a file or a folder, and outside any, the folder itself. */
function projectAround(start: string): string {
  for (let folder = start; path.dirname(folder) !== folder; folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, ".git"))) return folder;
  }
  return existsSync(start + path.sep) ? start : path.dirname(start);
}

/** The `bash.exe` in these folders boots a Linux system. */
export const holdsWslLauncher = (folder: string): boolean =>
  /[\\/](?:system32|sysnative|syswow64|windowsapps)[\\/]*$/i.test(folder);

function isWithin(folder: string, file: string): boolean {
  // An editor often starts in the root of the disk, which is nobody's project.
  if (path.dirname(folder) === folder) return path.dirname(file) === folder;
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return path.resolve(file);
  }
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
