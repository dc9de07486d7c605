// Saves the bytecode that dist/cli.js starts from. V8 compiles a function when it is first called, so this checks some
// bots first.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { CLI } from "../bench/processes.mjs";
import { sampleBot } from "../bench/sample-bot.mjs";
import { root } from "../lib/root.mjs";
import { scratchFolder } from "../lib/scratch.mjs";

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
const program = ownText("scripts/bench/subjects.mjs").replace(/^/gm, "    ");

const folder = scratchFolder();
const bot = path.join(folder, "main.bot");
writeFileSync(bot, `${sampleBot({ stages: 3, flawed: true })}\ntool varied:\n  language: js\n  script: |\n${program}`);
writeFileSync(path.join(folder, "manifest.yaml"), MANIFEST);

const bots = [folder, ...["examples", "test-fixtures/workflows"].map((name) => path.join(root, name))];
process.argv = [process.execPath, CLI, "check", ...bots];
const { script, bytecodeFile } = createRequire(import.meta.url)(CLI);

process.on("exit", (status) => {
  // Some of these bots have faults on purpose, which gives status 1.
  if (status > 1) return;
  const pending = `${bytecodeFile}.${process.pid}.pending`;
  writeFileSync(pending, script.createCachedData());
  renameSync(pending, bytecodeFile);
  process.exitCode = 0;
});
