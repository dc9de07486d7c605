import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { root } from "../lib/root.mjs";

/** Writes a generated file of the checkout. Under `--check` it writes nothing, and fails if the file is out of date. */
export function writeGenerated(relativePath, text) {
  const file = path.join(root, relativePath);
  if (existsSync(file) && readFileSync(file, "utf8") === text) return;
  if (process.argv.includes("--check")) {
    console.error(`${relativePath} is out of date: run npm run generate.`);
    process.exitCode = 1;
    return;
  }
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
}
