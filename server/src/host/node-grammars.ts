import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { loadGrammars } from "../syntax/grammars";

/** V8 complains on stderr of a flag that it does not know, so versions that came later keep their defaults. */
const LAST_V8_TRIED = 13;

/**
 * A grammar's lexer is one huge function. Optimizing it takes V8 seconds and some 50 MB, and Node waits for that
 * before it exits, while the first, quick compilation is fast enough.
 */
function keepWasmUnoptimized(): void {
  if (parseInt(process.versions.v8) <= LAST_V8_TRIED) setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
}

/** The build puts the wasm files beside the bundle. */
export function loadBundledGrammars(): Promise<void> {
  keepWasmUnoptimized();
  return loadGrammars((name) => readFileSync(join(__dirname, `${name}.wasm`)));
}
