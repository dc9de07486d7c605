import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../lib/root.mjs";

export const grammarFolder = join(root, "grammars", "bot");

const TOOLS = {
  "tree-sitter": { variable: "TREE_SITTER", program: "tree-sitter" },
  clang: { variable: "CLANG", program: "clang-19" },
};

/** Runs `tree-sitter` or `clang`. Exits with status 2 if it is absent, and 1 if it fails. */
export function runTool(tool, args, cwd) {
  const { variable, program } = TOOLS[tool];
  const command = process.env[variable] || program;
  const { error, status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: "utf8" });
  if (status === 0) return;
  if (error) console.error(`Cannot start ${command} (${error.code}). Put it on the PATH, or set ${variable}.`);
  else console.error(`${command} failed:\n${stdout}${stderr}`);
  process.exit(error ? 2 : 1);
}
