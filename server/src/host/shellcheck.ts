import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ShellCheck, ShellCheckComment } from "../analysis/shellcheck";
import { InputError } from "../text/input-error";
import { excerpt } from "../text/words";
import { findProgram, type ProgramSearch } from "./find-program";

const TIMEOUT_MS = 60_000;
/** Keeps the command line within what Windows allows. */
const FILES_PER_RUN = 500;

type Comment = ShellCheckComment & { readonly file: string };

/** No `.shellcheckrc` and no `SHELLCHECK_OPTS`: either could make it read other files. */
function run(program: string, cwd: string, args: readonly string[]): Promise<Comment[]> {
  const env = { LC_ALL: "C.UTF-8", SystemRoot: process.env.SystemRoot };
  const options = { cwd, env, timeout: TIMEOUT_MS, maxBuffer: 1 << 28, windowsHide: true };
  return new Promise((resolve, reject) =>
    execFile(program, ["--norc", "--format=json1", ...args], options, (error, stdout, stderr) => {
      try {
        resolve((JSON.parse(stdout) as { comments: Comment[] }).comments);
      } catch {
        const cause = error?.killed
          ? `it took more than ${TIMEOUT_MS / 1000} seconds`
          : excerpt(stderr || "no output", 200);
        reject(new InputError(`ShellCheck failed: ${cause}`));
      }
    }),
  );
}

/** Undefined if ShellCheck is not installed. */
export function findShellCheck(search?: ProgramSearch): ShellCheck | undefined {
  const program = findProgram("shellcheck", search);
  if (program === undefined) return undefined;
  return async (scripts) => {
    const folder = await mkdtemp(join(tmpdir(), "botwright-"));
    try {
      const comments = scripts.map((): Comment[] => []);
      for (const [index, { text }] of scripts.entries()) await writeFile(join(folder, String(index)), text);
      for (const dialect of new Set(scripts.map(({ shell }) => shell))) {
        const files = scripts.flatMap(({ shell }, index) => (shell === dialect ? [String(index)] : []));
        while (files.length > 0) {
          const found = await run(program, folder, [`--shell=${dialect}`, ...files.splice(0, FILES_PER_RUN)]);
          for (const comment of found) comments[Number(comment.file)]?.push(comment);
        }
      }
      return comments;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  };
}
