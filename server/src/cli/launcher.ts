import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

// dist/cli.js. It starts dist/main.js or the smaller dist/check.js, and each library that is asked for, from the bytecode
// that the build saved, which spares parsing and compiling them.

/** The server has files of its own, as it needs much that no command does, and sets other V8 flags. */
const role = process.argv[2] === "lsp" ? "server" : "command";

/** For the build, which saves their bytecode. */
export const loaded: { readonly script: Script; readonly cacheFile: string }[] = [];

function readIfThere(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

type Wrapped = (module: object, require: NodeJS.Require, file: string, folder: string, loadScript: typeof load) => void;

/** V8 compiles from the source if the cache is absent or does not fit. The source is ASCII, so it needs no decoding. */
function run(name: string): object {
  const filename = join(__dirname, `${name}.js`);
  // Bytecode suits only the Node that made it.
  const cacheFile = join(__dirname, `${name}.${role}-${process.version}-${process.arch}.cache`);
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: readIfThere(cacheFile) });
  loaded.push({ script, cacheFile });
  const module = { exports: {} };
  (script.runInThisContext() as Wrapped)(module, require, filename, __dirname, load);
  return module.exports;
}

const exportsByName = new Map<string, object>();

function load(name: string): object {
  const exported = exportsByName.get(name) ?? run(name);
  exportsByName.set(name, exported);
  return exported;
}

// The extension leaves check.js out, to stay small.
load(process.argv[2] === "check" && existsSync(join(__dirname, "check.js")) ? "check" : "main");
