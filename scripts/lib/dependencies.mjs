import { existsSync, lstatSync, readFileSync } from "node:fs";
import path from "node:path";
import { root } from "./root.mjs";
import { npm, orExit } from "./run.mjs";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

const isRequired = ([folder, { optional }]) => folder !== "" && !optional;

/** The packages of the lock file that are absent from a checkout, or are there in another version. */
export function missingPackages(checkout) {
  const locked = Object.entries(readJson(path.join(checkout, "package-lock.json")).packages);
  return locked
    .filter(isRequired)
    .filter(([folder, entry]) => {
      const manifest = path.join(checkout, folder, "package.json");
      return !existsSync(manifest) || readJson(manifest).version !== entry.version;
    })
    .map(([folder]) => folder);
}

export function installIfNeeded() {
  if (Number.parseInt(process.versions.node) < 20) {
    console.error(`Botwright needs Node 20 or later, and this is ${process.version}.`);
    process.exit(1);
  }
  const [missing] = missingPackages(root);
  if (!missing) return;
  // `npm ci` empties node_modules first, which through a link would empty somebody else's.
  if (lstatSync(path.join(root, "node_modules"), { throwIfNoEntry: false })?.isSymbolicLink()) {
    console.error(`node_modules is a link, so it is left as it is, though ${missing} does not match the lock file.`);
    return;
  }
  console.error("Installing the dependencies…");
  // An npm that started this script passes its own settings on, and they outrank .npmrc.
  const local = ["--global=false", "--include=dev", "--ignore-scripts"];
  orExit(npm(["ci", ...local, "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"]));
}
