import { readFileSync } from "node:fs";
import { wasmFiles } from "../../../scripts/build/wasm-files.mjs";
import { loadGrammars } from "../syntax/tree/grammars";

await loadGrammars((name) => new Uint8Array(readFileSync(wasmFiles[name])));
