import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

// dist/cli.js. It starts dist/main.js from the bytecode that the build saved, which spares parsing and compiling it.

const MAIN = join(__dirname, "main.js");

/** Bytecode suits only the Node that made it. The server has a file of its own, as it needs much that no command does. */
export const cacheFileFor = (command: string | undefined): string =>
  join(__dirname, `${command === "lsp" ? "server" : "command"}-${process.version}-${process.arch}.cache`);

function readIfThere(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

/** V8 compiles from the source if the cache is absent or does not fit. The source is ASCII, so it needs no decoding. */
export const script = new Script(readFileSync(MAIN, "latin1"), {
  filename: MAIN,
  cachedData: readIfThere(cacheFileFor(process.argv[2])),
});

export function start(): void {
  const main = script.runInThisContext() as (load: NodeJS.Require, file: string, folder: string) => void;
  main(require, MAIN, __dirname);
}

start();
