import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const { resolve } = createRequire(import.meta.url);
const grammar = (name) => resolve(`tree-sitter-${name}/tree-sitter-${name}.wasm`);

/** Where each wasm file lies in the checkout. The build copies each to `dist/NAME.wasm`. */
export const wasmFiles = {
  runtime: resolve("web-tree-sitter/web-tree-sitter.wasm"),
  bot: fileURLToPath(new URL("../../grammars/bot/tree-sitter-bot.wasm", import.meta.url)),
  bash: grammar("bash"),
  python: grammar("python"),
};
