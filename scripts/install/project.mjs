import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import path from "node:path";
import { root } from "../lib/root.mjs";
import { scratchFolder } from "../lib/scratch.mjs";

export const EXAMPLE_FINDINGS = ["braced-env/shadowed-local", "facade/self-report", "raw-ref/in-quotes"];

/** A user's project: a new folder with a copy of the example. */
export function exampleProject() {
  const folder = scratchFolder();
  const file = path.join(folder, "release notes.bot");
  copyFileSync(path.join(root, "examples", "release-notes.bot"), file);
  return { folder, file };
}

/** The environment without what `npm run` adds, which would point another npm at this checkout. */
export const userEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name)));

/** Gives the output of a program that ended as expected. */
export function expectStatus(expected, { status, stdout, stderr }) {
  assert.equal(status, expected, `It ended with status ${status}:\n${stdout}${stderr}`);
  return stdout;
}
