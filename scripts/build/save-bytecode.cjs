// Preloaded into dist/cli.js by warm-up.mjs. When the program exits, this saves the bytecode of all that it loaded.
/* eslint-disable @typescript-eslint/no-require-imports -- only CommonJS can be preloaded on every Node that we support */
const { renameSync, writeFileSync } = require("node:fs");
const v8 = require("node:v8");
const vm = require("node:vm");

// V8 refuses bytecode that was saved under other flags than those in force when it is loaded.
const DEFAULT_FLAGS =
  "--wasm-tier-up --wasm-dynamic-tiering --no-wasm-lazy-validation --turbo-inlining --regexp-peephole-optimization " +
  "--regexp-tier-up-ticks=1 --heap-growing-percent=0 --semi-space-growth-factor=2";

// Saved bytecode notes which functions the trial run turned into machine code, and every run then does so at their first
// call. That repays a server, but not a command.
vm.Script = class extends vm.Script {
  constructor(...args) {
    v8.setFlagsFromString("--sparkplug");
    super(...args);
    this.flagsAtLoad = v8.cachedDataVersionTag();
    if (process.argv[2] !== "lsp") v8.setFlagsFromString("--no-sparkplug");
  }
};

function saveThoseThatFit() {
  for (const { script, cacheFile } of process.mainModule.exports.loaded) {
    if (script.flagsAtLoad !== v8.cachedDataVersionTag()) continue;
    const pending = `${cacheFile}.${process.pid}.pending`;
    writeFileSync(pending, script.createCachedData());
    renameSync(pending, cacheFile);
  }
}

process.on("exit", () => {
  v8.setFlagsFromString("--sparkplug");
  saveThoseThatFit();
  v8.setFlagsFromString(DEFAULT_FLAGS);
  saveThoseThatFit();
});
