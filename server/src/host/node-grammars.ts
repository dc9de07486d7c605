import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadGrammars } from "../syntax/grammars";
import { optimizeLess } from "./v8-flags";

/** The build puts the wasm files beside the bundle. */
export function loadBundledGrammars(): Promise<void> {
  optimizeLess();
  return loadGrammars((name) => readFileSync(join(__dirname, `${name}.wasm`)));
}
