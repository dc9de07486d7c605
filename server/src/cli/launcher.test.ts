import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { version } from "../../../package.json";
import { CLI } from "../testing/cli";

const node = (...args: string[]) => spawnSync(process.execPath, args, { encoding: "utf8" });

test("V8 accepts the saved bytecode", () => {
  const report = "console.error(require(process.argv[1]).script.cachedDataRejected)";
  expect(node("-e", report, CLI, "--version").stderr).toBe("false\n");
});

function copyOfBuild(): string {
  const copy = mkdtempSync(join(tmpdir(), "botwright-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(dirname(CLI), copy, { recursive: true });
  return copy;
}

test.each<[string, (file: string) => void]>([
  ["missing", (file) => rmSync(file)],
  ["empty", (file) => truncateSync(file, 0)],
  ["cut short", (file) => truncateSync(file, 1000)],
  ["something else", (file) => writeFileSync(file, "x".repeat(1000))],
])("starts from the source if the bytecode is %s", (_, spoil) => {
  const copy = copyOfBuild();
  const caches = readdirSync(copy).filter((name) => name.endsWith(".cache"));
  expect(caches.length).toBe(1);
  for (const name of caches) spoil(join(copy, name));
  expect(node(join(copy, "cli.js"), "--version")).toMatchObject({ status: 0, stdout: `${version}\n`, stderr: "" });
});
