import { readFileSync } from "node:fs";
import { wasmFiles } from "../../../scripts/wasm-files.mjs";
import { loadGrammars } from "../syntax/grammars";

await loadGrammars((name) => new Uint8Array(readFileSync(wasmFiles[name])));
