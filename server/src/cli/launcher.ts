// dist/cli.js. It starts dist/main.js from the bytecode that the build saved, which spares parsing and compiling it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { leaveWasmUnoptimized } from "../host/v8-flags";

// First, since bytecode fits only the flags that it was saved under.
leaveWasmUnoptimized();

const filename = join(__dirname, "main.js");

/** Bytecode suits only the Node that made it. Where it is absent or does not fit, V8 compiles the source. */
export const bytecodeFile = join(__dirname, `main.${process.version}-${process.arch}.cache`);

export const script = new Script(readFileSync(filename, "utf8"), {
  filename,
  cachedData: existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined,
});

const main = script.runInThisContext() as (require: NodeJS.Require, filename: string, folder: string) => void;
main(require, filename, __dirname);
