// Rewrites every generated file. With --check it writes nothing, and fails if one is out of date.
// Words select generators by name: `npm run generate -- textmate`.
import path from "node:path";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";
import { root } from "../lib/root.mjs";
import { node } from "../lib/run.mjs";

/** Each takes --check. `writeGenerated` does that for a text file. */
const GENERATORS = [
  "scripts/generate/grammar.mjs",
  "scripts/generate/textmate.mjs",
  "scripts/generate/pitfalls-page.ts",
  "scripts/generate/engine-codes-page.ts",
  "scripts/generate/config-schema.ts",
];

/** Node 20 cannot run TypeScript. The bundle lies as deep as scripts/lib/, so that `root` is still the checkout. */
function runnable(script) {
  if (!script.endsWith(".ts")) return script;
  const outfile = path.join(root, ".cache/generate", `${path.basename(script, ".ts")}.mjs`);
  const options = { bundle: true, platform: "node", format: "esm", packages: "external" };
  buildSync({ ...options, entryPoints: [path.join(root, script)], outfile });
  return outfile;
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { check: { type: "boolean" } } });
const chosen = GENERATORS.filter((script) => !positionals.length || positionals.some((word) => script.includes(word)));
if (chosen.length === 0) {
  console.error(`No generator has such a name. There are: ${GENERATORS.join(", ")}.`);
  process.exitCode = 2;
}
for (const script of chosen) {
  if (node([runnable(script), ...(values.check ? ["--check"] : [])]).status !== 0) process.exitCode = 1;
}
