import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "esbuild";
import { bundledLicences } from "./scripts/build/licences.mjs";
import { replaceFolder } from "./scripts/build/replace-folder.mjs";
import { root } from "./scripts/lib/root.mjs";
import { node as runNode } from "./scripts/lib/run.mjs";
import { wasmFiles } from "./scripts/build/wasm-files.mjs";

const { resolve } = createRequire(import.meta.url);
const dist = path.join(root, "dist");

const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  write: false,
  metafile: true,
  // Names are kept, so that a stack trace in a bug report can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "none",
  logLevel: "warning",
  // Its ES module build needs import.meta.url, which a bundle does not have.
  alias: { "web-tree-sitter": resolve("web-tree-sitter") },
};

// In CommonJS output, a module that only `import()` reaches is not evaluated until it is asked for.
const node = { platform: "node", format: "cjs", target: "node20", mainFields: ["module", "main"] };
// The launcher compiles this as a script, which has no module wrapper and no loader for `import()`.
const launched = {
  ...node,
  banner: { js: "(function (require, __filename, __dirname) {" },
  footer: { js: "})" },
  supported: { "dynamic-import": false },
};
const browser = { platform: "browser", format: "iife", target: "es2023" };

const filesOfPanel = (name) =>
  ["main.tsx", "style.css"].map((file) => ({ in: `client/webview/${name}/${file}`, out: `${name}-panel` }));

const bundles = [
  { ...node, entryPoints: { cli: "server/src/cli/launcher.ts" }, banner: { js: "#!/usr/bin/env node" } },
  { ...launched, entryPoints: { main: "server/src/cli/main.ts" } },
  { ...node, entryPoints: { extension: "client/src/desktop.ts" }, external: ["vscode"] },
  { ...browser, entryPoints: { "extension-web": "client/src/browser.ts" }, format: "cjs", external: ["vscode"] },
  // web-tree-sitter names these modules, and loads them only on Node.
  {
    ...browser,
    entryPoints: { worker: "server/src/lsp/browser.ts" },
    external: ["fs", "fs/promises", "path", "module"],
  },
  { ...browser, entryPoints: ["node", "graph"].flatMap(filesOfPanel) },
];

// esbuild has already printed what went wrong.
const results = await Promise.all(bundles.map((options) => build({ ...common, ...options }))).catch(() =>
  process.exit(1),
);

const files = new Map();
for (const output of results.flatMap((result) => result.outputFiles)) {
  files.set(path.relative(dist, output.path), output.contents);
}
for (const [name, file] of Object.entries(wasmFiles)) files.set(`${name}.wasm`, await readFile(file));

const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
files.set("THIRD-PARTY-LICENSES.txt", Buffer.from(bundledLicences([...inputs, ...Object.values(wasmFiles)])));

await replaceFolder(dist, files, { executables: ["cli.js"] });

const saving = runNode(["scripts/build/save-bytecode.mjs"], { stdio: ["ignore", "ignore", "pipe"] });
if (saving.status !== 0) console.warn(`No bytecode was saved, so the program will start slower.\n${saving.stderr}`);
