import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { root } from "../lib/root.mjs";
import { scratchFolder } from "../lib/scratch.mjs";
import { codeServerHome, withEditor } from "./code-server.mjs";
import { createProfile } from "./profile.mjs";

// Runs client/test/*.suite.ts inside a real extension host.

const TOPICS = path.join(root, "client", "test");
const RESULTS = "results.json";
const TIMEOUT = 15 * 60_000;

/** The suite must lie inside the extension's folder, where the editor gives it the extension's `vscode`. */
async function bundleSuite(host, words) {
  const topics = readdirSync(TOPICS)
    .filter((file) => file.endsWith(".suite.ts"))
    .filter((file) => words.length === 0 || words.some((word) => file.includes(word)));
  const contents = [
    'import { runSuite } from "./runner";',
    ...topics.map((file) => `import ${JSON.stringify(`./${file}`)};`),
    `export const run = () => runSuite(${JSON.stringify(host)}, ${JSON.stringify(RESULTS)});`,
  ].join("\n");
  const outfile = path.join(root, ".cache", `suite-${host}.js`);
  const platform = host === "web" ? "browser" : "node";
  const stdin = { contents, resolveDir: TOPICS };
  await build({ stdin, outfile, platform, bundle: true, format: "cjs", external: ["vscode"] });
  return outfile;
}

async function inCodeServer({ host, ...options }) {
  await withEditor({ ...options, extension: root, web: host === "web" }, ({ testsEnded }) => {
    const timeout = new Promise((_, reject) => setTimeout(reject, TIMEOUT, new Error("The suite hung.")).unref());
    return Promise.race([testsEnded, timeout]);
  });
}

async function onDesktop({ folder, tests, trusted }) {
  const launchArgs = [folder, ...createProfile({ trusted }).flags];
  await runTests({ extensionDevelopmentPath: root, extensionTestsPath: tests, launchArgs });
}

/** @vscode/test-electron always trusts the workspace, and a desktop has no browser to drive. */
export const canRun = (host) => Boolean(codeServerHome) || host === "trusted";

/** Gives `{name, error?}` for each test. */
export async function runSuite(host, words) {
  const folder = scratchFolder();
  const options = { host, folder, tests: await bundleSuite(host, words), trusted: host !== "restricted" };
  await (codeServerHome ? inCodeServer(options) : onDesktop(options));
  const results = path.join(folder, RESULTS);
  if (!existsSync(results)) throw new Error("The suite did not reach its end.");
  return JSON.parse(readFileSync(results, "utf8"));
}
