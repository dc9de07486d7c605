#!/usr/bin/env node
// The `botwright` program, for pre-commit's own clone of this repository. It builds on first use, because
// pre-commit before 4.7 installs a Node hook with `npm pack`, which builds nothing under our `ignore-scripts`.
import { existsSync } from "node:fs";

const program = new URL("../dist/cli.js", import.meta.url);
if (!existsSync(program)) await import("./prepare.mjs");
await import(program.href);
