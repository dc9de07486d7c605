// Saves the bytecode that dist/cli.js starts from. V8 compiles a function when it is first called, so the command and
// the server are each put to work first.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CLI } from "../bench/processes.mjs";
import { sampleBot } from "../bench/sample-bot.mjs";
import { withServer } from "../bench/server.mjs";
import { botwright } from "../bench/subjects.mjs";
import { root } from "../lib/root.mjs";
import { scratchFolder } from "../lib/scratch.mjs";

const SAVING = ["--require", path.join(root, "scripts/build/save-bytecode.cjs")];

const MANIFEST = `name: sample
version: "1.0.0"
tags: [a, b]
description: |
  A sample.
triggers:
  # A comment.
  - retries: 3
`;

const ownText = (file) => readFileSync(path.join(root, file), "utf8");
// Any real program does, to take acorn through the usual forms.
const script = ownText("scripts/bench/subjects.mjs").replace(/^/gm, "    ");

const folder = scratchFolder();
const bot = path.join(folder, "main.bot");
writeFileSync(bot, `${sampleBot({ stages: 3, flawed: true })}\ntool varied:\n  language: js\n  script: |\n${script}`);
writeFileSync(path.join(folder, "manifest.yaml"), MANIFEST);

const bots = [folder, ...["examples", "test-fixtures/workflows"].map((name) => path.join(root, name))];
for (const args of [
  ["fix", "--diff", folder],
  ["check", ...bots],
]) {
  const { status, stderr } = spawnSync(process.execPath, [...SAVING, CLI, ...args], { encoding: "utf8" });
  if (status !== 0 && status !== 1) throw new Error(stderr);
}

const subject = botwright(bot);
const session = async (server) => {
  const textDocument = { uri: server.uri };
  const ask = (method, params) => server.connection.sendRequest(`textDocument/${method}`, { textDocument, ...params });
  for (const method of ["completion", "hover"]) await ask(method, { position: server.positionAt(subject.reference) });
  for (const { range } of await server.replace(0, 0, ""))
    await ask("codeAction", { range, context: { diagnostics: [] } });
  for (const offset of Object.values(subject.sites).toReversed()) await server.replace(offset, offset, "x");
  await server.exit();
};
await withServer({ ...subject, trusted: false, args: [...SAVING, ...subject.args] }, session, { probed: false });
