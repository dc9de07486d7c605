// Saves the bytecode that dist/cli.js starts from. V8 compiles a function when it is first called, so the program is
// put to work first. The build runs this with the output thrown away.
import { once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import v8 from "node:v8";
import { sampleBot } from "./bench/sample-bot.mjs";
import { scratchFolder } from "./scratch.mjs";

// V8 refuses bytecode that was saved under other flags than those that a process starts with.
const DEFAULT_FLAGS = "--wasm-tier-up --wasm-dynamic-tiering";

const folder = scratchFolder();
writeFileSync(path.join(folder, "main.bot"), sampleBot({ stages: 3, flawed: true }));
writeFileSync(path.join(folder, "manifest.yaml"), "name: sample\nversion: 1.0.0\ndescription: |\n  A sample.\n");

const setArguments = (...args) => process.argv.splice(2, Infinity, ...args);

setArguments("check", folder);
const { script, start, cacheFileFor } = createRequire(import.meta.url)("../dist/cli.js");
await once(process, "beforeExit");
save("check");

setArguments("lsp", "--help");
start();
await new Promise(setImmediate);
save("lsp");
process.exitCode = 0;

function save(command) {
  v8.setFlagsFromString(DEFAULT_FLAGS);
  const file = cacheFileFor(command);
  const pending = `${file}.${process.pid}.pending`;
  writeFileSync(pending, script.createCachedData());
  renameSync(pending, file);
}
