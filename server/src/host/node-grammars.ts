import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadGrammars } from "../syntax/grammars";

/** The build puts the wasm files beside the bundle. */
export const loadBundledGrammars = (): Promise<void> =>
  loadGrammars((name) => new Uint8Array(readFileSync(join(__dirname, `${name}.wasm`))));
