import { installIfNeeded } from "./dependencies.mjs";
import { build, node, orExit } from "./run.mjs";

installIfNeeded();
// Some tests drive dist/cli.js.
build();
orExit(node(["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)]));
