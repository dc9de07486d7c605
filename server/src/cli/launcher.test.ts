import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { version } from "../../../package.json";
import { withWorkflow } from "../testing/bots";
import { CLI, scratchFolder } from "../testing/cli";

const node = (...args: string[]) => spawnSync(process.execPath, args, { encoding: "utf8" });

const REPORTING = `process.on("exit", () => {
  const { loaded } = require(process.argv[1]);
  console.error(JSON.stringify(loaded.map(({ cacheFile, script }) => [/([\\w-]+)\\.(command|server)/.exec(cacheFile)[1], script.cachedDataRejected])));
}); require(process.argv[1]);`;

/** For each script that the program loads, whether V8 refused its bytecode. */
const refusalsIn = (...args: string[]) =>
  Object.fromEntries(
    JSON.parse(
      node("-e", REPORTING, CLI, ...args)
        .stderr.trimEnd()
        .split("\n")
        .at(-1),
    ),
  );

test("a check loads only the libraries that its bot needs, and V8 accepts the saved bytecode of each", () => {
  const tool = (lines: string) => withWorkflow(`tool t:\n${lines}\n`);
  const folder = scratchFolder({
    "plain.bot": tool('  command: "make test"'),
    "script.bot": tool('  language: js\n  script: "run()"'),
    "bundle/main.bot": tool('  language: js\n  script: "run(1 2)"'),
    "bundle/manifest.yaml": "name: a\n",
  });
  expect(refusalsIn("check", join(folder, "plain.bot"))).toEqual({ check: false });
  expect(refusalsIn("check", join(folder, "script.bot"))).toEqual({ check: false });
  expect(refusalsIn("check", join(folder, "bundle"))).toEqual({ check: false, "lib-acorn": false, "lib-yaml": false });
});

test("V8 accepts the saved bytecode of the server", () => {
  expect(refusalsIn("lsp")).toEqual({ main: false, "lib-vscode-languageserver": false });
});

function copyOfBuild(): string {
  const copy = mkdtempSync(join(tmpdir(), "botwright-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(dirname(CLI), copy, { recursive: true });
  return copy;
}

test("check works without its own bundle", () => {
  const copy = copyOfBuild();
  rmSync(join(copy, "check.js"));
  const folder = scratchFolder({ "a.bot": withWorkflow('tool t:\n  command: "cd ${PWD}"\n') });
  expect(node(join(copy, "cli.js"), "check", folder).stdout).toContain("braced-env/shell-owned");
});

test.each<[string, (file: string) => void]>([
  ["missing", (file) => rmSync(file)],
  ["empty", (file) => truncateSync(file, 0)],
  ["cut short", (file) => truncateSync(file, 1000)],
  ["something else", (file) => writeFileSync(file, "x".repeat(1000))],
])("starts from the source if the bytecode is %s", (_, spoil) => {
  const copy = copyOfBuild();
  const caches = readdirSync(copy).filter((name) => name.endsWith(".cache"));
  expect(caches.length).toBeGreaterThan(1);
  for (const name of caches) spoil(join(copy, name));
  expect(node(join(copy, "cli.js"), "--version")).toMatchObject({ status: 0, stdout: `${version}\n`, stderr: "" });
});
