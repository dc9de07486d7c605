import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import path from "node:path";
import { root } from "./root.mjs";

// Starting programs, for scripts that must work before anything is installed.

const windows = process.platform === "win32";

/** Runs a program in the checkout, with our terminal unless `options` say otherwise. */
export function run(program, args, options = {}) {
  // Windows starts a .cmd file only through its shell.
  const shell = windows && /\.cmd$/i.test(program);
  const quote = (word) => (shell ? `"${word}"` : word);
  const settings = { cwd: root, stdio: "inherit", encoding: "utf8", shell, ...options };
  const result = spawnSync(quote(program), args.map(quote), settings);
  if (result.error) throw new Error(`Cannot start ${program}: ${result.error.message}`);
  return result;
}

export const node = (args, options) => run(process.execPath, args, options);

export function npm(args, options) {
  const program = findOnPath("npm");
  if (!program) throw new Error("npm is not on the PATH.");
  return run(program, args, options);
}

/** Ends this script if a step failed. The step has already said why. */
export function orExit(result) {
  if (result.status !== 0) process.exit(result.status ?? 1);
  return result;
}

export const build = () => orExit(node(["esbuild.mjs"]));

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of the first of these programs that is installed. */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  const files = names.flatMap((name) => (windows ? [`${name}.exe`, `${name}.cmd`] : name));
  return files.flatMap((file) => folders.map((folder) => path.join(folder, file))).find(isExecutable);
}
