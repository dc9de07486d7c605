import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";

const PENDING = ".pending";

/**
 * Makes a flat folder hold just these files. All are written before the first is moved into place, so a build that
 * fails changes nothing, and a program that starts meanwhile never reads half a file.
 */
export async function replaceFolder(folder, files, { executables }) {
  const pending = (name) => path.join(folder, `${name}.${process.pid}${PENDING}`);
  await mkdir(folder, { recursive: true });
  try {
    for (const [name, contents] of files) {
      await writeFile(pending(name), contents, { mode: executables.includes(name) ? 0o755 : 0o644 });
    }
    for (const name of files.keys()) await rename(pending(name), path.join(folder, name));
  } finally {
    for (const name of files.keys()) await rm(pending(name), { force: true });
  }
  for (const name of await readdir(folder)) {
    // A pending file may belong to a build that runs beside this one.
    if (!files.has(name) && !name.endsWith(PENDING)) await rm(path.join(folder, name), { recursive: true });
  }
}
