// Regenerates the parser and wasm of grammars/bot. With --check it writes nothing, and fails if they are stale.
// Needs tree-sitter 0.26 and clang 19 with lld and wasi-libc: on the PATH, or named by TREE_SITTER and CLANG.
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { grammarFolder, runTool } from "./grammar-tools.mjs";

const SOURCES = ["grammar.js", "tree-sitter.json", "src/scanner.c"];

function build(folder) {
  for (const source of SOURCES) cpSync(join(grammarFolder, source), join(folder, source));
  runTool("tree-sitter", ["generate"], folder);
  const flags =
    "--target=wasm32-wasi -fPIC -shared -O2 -DNDEBUG -nostdlib -fvisibility=hidden -fno-exceptions " +
    "-Wl,--export=tree_sitter_bot,--allow-undefined,--no-entry,--strip-debug";
  runTool("clang", [...flags.split(" "), "-Isrc", "src/parser.c", "src/scanner.c", "-otree-sitter-bot.wasm"], folder);
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

const sameBytes = (a, b) => existsSync(b) && readFileSync(a).equals(readFileSync(b));

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
const scratch = mkdtempSync(join(tmpdir(), "botwright-grammar-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const stale = build(scratch).filter((file) => !sameBytes(join(scratch, file), join(grammarFolder, file)));
if (check && stale.length > 0) {
  console.error(`Stale in grammars/bot: ${stale.join(", ")}. Run "npm run build:grammar" and commit the result.`);
  process.exit(1);
}
for (const file of stale) cpSync(join(scratch, file), join(grammarFolder, file));
console.log(stale.length > 0 ? `Wrote ${stale.join(", ")}.` : "The generated parser and wasm are up to date.");
