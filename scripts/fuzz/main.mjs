// Fuzzes the string decoder, the expression parser, the renderer, the shell model and then the scanner:
// node scripts/fuzz/main.mjs [SECONDS], for that long on each property.
import { secondsToFuzz } from "./seconds.mjs";
import { node, orExit } from "../lib/run.mjs";

const seconds = secondsToFuzz();

const env = { ...process.env, FUZZ_SECONDS: seconds };
const properties = node(["node_modules/vitest/vitest.mjs", "run", "--reporter=verbose", "/fuzz.test.ts"], { env });
orExit(node(["scripts/fuzz/scanner.mjs", seconds]));
orExit(properties);
