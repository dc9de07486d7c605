import { installIfNeeded } from "./lib/dependencies.mjs";
import { build, node, orExit } from "./lib/run.mjs";

installIfNeeded();
// Some tests drive dist/cli.js.
build();
orExit(node(["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)]));
