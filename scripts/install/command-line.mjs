import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver/node";
import { packageCommandLine } from "../build/packages.mjs";
import { root } from "../lib/root.mjs";
import { npm, run } from "../lib/run.mjs";
import { scratchFolder } from "../lib/scratch.mjs";
import { EXAMPLE_FINDINGS, exampleProject, expectStatus, userEnv } from "./project.mjs";

const TIMEOUT = 60_000;

export const testTarball = (steps) => testInstalled(packageCommandLine(scratchFolder()), steps);

export const testGitUrl = (steps) => testInstalled(`git+${pathToFileURL(path.resolve(root))}`, steps);

async function testInstalled(source, { test }) {
  const { folder, file } = exampleProject();
  const options = { cwd: folder, env: userEnv, stdio: "pipe" };
  const prefix = scratchFolder();
  const global = ["--global", "--prefix", prefix];
  // Without --install-links, npm leaves a global install from git as a link to a clone that it has deleted.
  expectStatus(0, npm(["install", ...global, "--install-links", "--prefer-offline", "--no-audit", source], options));

  const installed = path.join(expectStatus(0, npm(["root", ...global], options)).trim(), "botwright");
  const program = path.join(prefix, process.platform === "win32" ? "botwright.cmd" : "bin/botwright");
  const botwright = (...args) => run(program, args, options);

  await test("checks", () => {
    const { files } = JSON.parse(expectStatus(1, botwright("check", file, "--format", "json")));
    assert.deepEqual(codesOf(files[0]), EXAMPLE_FINDINGS);
  });
  await test("serves the language protocol", async () => {
    assert.deepEqual(codesOf(await published(installed, file)), EXAMPLE_FINDINGS);
  });
  await test("fixes", () => {
    expectStatus(0, botwright("fix", file));
    assert.match(readFileSync(file, "utf8"), /git commit -a -m \{\{input\.title\}\}\n/);
  });
  await test("dry-runs", () => {
    const report = botwright("dry-run", file, "--node", "open_pr", "--input", "title=a b", "--format", "json");
    assert.match(JSON.parse(expectStatus(0, report)).bodies[0].rendered, /git commit -a -m 'a b'\n/);
  });
}

const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code).sort();

/** The first findings that the installed server publishes for a file. */
async function published(installed, file) {
  const server = spawn(process.execPath, [path.join(installed, "dist/cli.js"), "lsp", "--stdio"], { timeout: TIMEOUT });
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const findings = new Promise((resolve) => connection.onNotification("textDocument/publishDiagnostics", resolve));
  connection.listen();

  async function open() {
    await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
    await connection.sendNotification("initialized", {});
    const text = readFileSync(file, "utf8");
    const textDocument = { uri: pathToFileURL(file).href, languageId: "bot", version: 1, text };
    await connection.sendNotification("textDocument/didOpen", { textDocument });
    return findings;
  }
  try {
    return await Promise.race([open(), once(server, "exit").then(() => assert.fail("The server ended."))]);
  } finally {
    connection.dispose();
    server.kill();
  }
}
