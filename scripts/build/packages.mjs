import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import vsce from "@vscode/vsce";
import { root } from "../lib/root.mjs";
import { npm, orExit } from "../lib/run.mjs";

// Both packages are made from what is in dist/, so build first.

const MAX_VSIX_BYTES = 5_000_000;

const { name, version } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));

/** Writes the extension to a folder, and gives its path. */
export async function packageExtension(folder) {
  const packagePath = path.join(folder, `${name}-${version}.vsix`);
  await vsce.createVSIX({
    cwd: root,
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
    // The Extensions view shows no relative link or image, which the README is full of. vsce refuses a page with one.
    readmePath: "media/extension-page.md",
  });
  const { size } = statSync(packagePath);
  if (size > MAX_VSIX_BYTES) throw new Error(`${packagePath} has ${size} bytes, and may have ${MAX_VSIX_BYTES}.`);
  return packagePath;
}

/** Writes the npm package to a folder, and gives its path. */
export function packageCommandLine(folder) {
  orExit(npm(["pack", "--loglevel=error", "--pack-destination", folder], { stdio: ["ignore", "ignore", "inherit"] }));
  return path.join(folder, `${name}-${version}.tgz`);
}
