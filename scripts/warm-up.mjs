// Saves the bytecode that dist/cli.js starts from. V8 compiles a function when it is first called, so the command and
// the server are each put to work first.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CLI } from "./bench/processes.mjs";
import { sampleBot } from "./bench/sample-bot.mjs";
import { withServer } from "./bench/server.mjs";
import { botwright } from "./bench/subjects.mjs";
import { root } from "./root.mjs";
import { scratchFolder } from "./scratch.mjs";

const SAVING = ["--require", path.join(root, "scripts/save-bytecode.cjs")];

const folder = scratchFolder();
const bot = path.join(folder, "main.bot");
writeFileSync(bot, sampleBot({ stages: 3, flawed: true }));
writeFileSync(path.join(folder, "example.bot"), readFileSync(path.join(root, "examples/release-notes.bot")));
writeFileSync(path.join(folder, "manifest.yaml"), "name: sample\nversion: 1.0.0\ndescription: |\n  A sample.\n");

const { status, stderr } = spawnSync(process.execPath, [...SAVING, CLI, "check", folder], { encoding: "utf8" });
if (status !== 0 && status !== 1) throw new Error(stderr);

const subject = botwright(bot);
const session = async (server) => {
  for (const offset of Object.values(subject.sites).toReversed()) await server.replace(offset, offset, "x");
  await server.exit();
};
await withServer({ ...subject, trusted: false, args: [...SAVING, ...subject.args] }, session, { probed: false });
