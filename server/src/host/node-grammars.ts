import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadGrammars } from "../syntax/tree/grammars";

/** The build puts the wasm files beside the bundle. */
export function loadBundledGrammars(): Promise<void> {
  return loadGrammars((name) => readFileSync(join(__dirname, `${name}.wasm`)));
}
