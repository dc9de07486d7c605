import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const folders = [];
process.once("exit", () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** A new empty folder, which goes when this process ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "botwright-")));
  folders.push(folder);
  return folder;
}
