import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** A new empty folder, which goes when this process ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "botwright-")));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
