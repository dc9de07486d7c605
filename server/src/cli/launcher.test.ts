import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { version } from "../../../package.json";
import { CLI } from "../testing/cli";

const node = (...args: string[]) => spawnSync(process.execPath, args, { encoding: "utf8" });

test.each(["check", "lsp"])("V8 accepts the saved bytecode for %s", (command) => {
  const probe = `console.error(require(process.argv[1]).script.cachedDataRejected)`;
  expect(node("-e", probe, CLI, command, "--help").stderr).toBe("false\n");
});

test.each<[string, (file: string) => void]>([
  ["missing", (file) => rmSync(file)],
  ["empty", (file) => truncateSync(file, 0)],
  ["cut short", (file) => truncateSync(file, 1000)],
  ["something else", (file) => writeFileSync(file, "x".repeat(1000))],
])("starts from the source if the bytecode is %s", (_, spoil) => {
  const copy = mkdtempSync(join(tmpdir(), "botwright-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(dirname(CLI), copy, { recursive: true });
  const caches = readdirSync(copy).filter((name) => name.endsWith(".cache"));
  expect(caches).toHaveLength(2);
  for (const name of caches) spoil(join(copy, name));
  expect(node(join(copy, "cli.js"), "--version")).toMatchObject({ status: 0, stdout: `${version}\n`, stderr: "" });
});
