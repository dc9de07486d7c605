import { readFileSync } from "node:fs";
import { join } from "node:path";
import { useQuickVerdict } from "../embedded/script/javascript";
import { loadGrammars } from "../syntax/tree/grammars";
import { parsesInV8 } from "./javascript-verdict";
import { optimizeLess } from "./v8-flags";

/** The build puts the wasm files beside the bundle. */
export function loadBundledGrammars(): Promise<void> {
  optimizeLess();
  useQuickVerdict(parsesInV8);
  return loadGrammars((name) => readFileSync(join(__dirname, `${name}.wasm`)));
}
