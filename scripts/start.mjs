import { copyFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { installIfNeeded } from "./lib/dependencies.mjs";
import { root } from "./lib/root.mjs";
import { build, findOnPath, node, orExit, run } from "./lib/run.mjs";

const EXAMPLE = "examples/release-notes.bot";

/** Shows a command as the user would type it, then runs it. */
function demonstrate(args, expectedStatus) {
  console.log(`\n$ botwright ${args.map((word) => (/[ ']/.test(word) ? `"${word}"` : word)).join(" ")}\n`);
  const { status } = node(["dist/cli.js", ...args]);
  if (expectedStatus.includes(status)) return;
  console.error(`botwright ${args[0]} ended with status ${status}.`);
  process.exit(1);
}

/** Opens a copy, so that trying a fix leaves the checkout as it was. */
function openInEditor(code) {
  const folder = path.join(root, ".cache", "example");
  const copy = path.join(folder, path.basename(EXAMPLE));
  mkdirSync(folder, { recursive: true });
  copyFileSync(path.join(root, EXAMPLE), copy);
  console.log("\nOpening the example in VS Code, with the extension loaded for that window only.");
  orExit(run(code, [`--extensionDevelopmentPath=${path.resolve(root)}`, folder, copy]));
}

installIfNeeded();
build();
const { packageExtension } = await import("./build/packages.mjs");
const vsix = await packageExtension(root);

// The example has faults on purpose, so status 1 is the right answer.
demonstrate(["check", EXAMPLE], [1]);
demonstrate(["dry-run", EXAMPLE, "--node", "open_pr", "--input", "title=What's new in 1.4"], [0, 1]);
demonstrate(["test", EXAMPLE], [0]);

console.log(`
To install the extension:     code --install-extension ${path.basename(vsix)}
                              (or "Extensions: Install from VSIX…" in the command palette)
To check your own bots:       node dist/cli.js check PATH
To put botwright on the PATH: npm install --global .`);

const code = findOnPath("code");
if (code) openInEditor(code);
