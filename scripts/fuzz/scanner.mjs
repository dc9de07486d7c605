// Fuzzes the grammar's C scanner under ASan and UBSan: node scripts/fuzz/scanner.mjs [SECONDS]
// Needs clang 19 with libFuzzer, on the PATH or named by CLANG. Inputs are kept in .cache/fuzz-scanner for the next run.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { secondsToFuzz } from "./seconds.mjs";
import { grammarFolder, runTool } from "../generate/grammar-tools.mjs";
import { root } from "../lib/root.mjs";

const seconds = secondsToFuzz();

const folder = join(root, ".cache", "fuzz-scanner");
const inputs = join(folder, "inputs");
const fuzzer = join(folder, "fuzzer");
mkdirSync(inputs, { recursive: true });

// Three steps, as fuzz/harness.c reads them: NEWLINE, INDENT or DEDENT, and no external token.
const STEPS = Buffer.from([3, 1, 0, 0, 6, 0, 0, 0, 0, 0]);
const corpus = join(grammarFolder, "test", "corpus");
const seeds = readdirSync(corpus).map((name) => readFileSync(join(corpus, name)));
seeds.push(Buffer.from(Array.from({ length: 105 }, (_, level) => `${" ".repeat(level)}a\n`).join("")));
seeds.forEach((text, index) => writeFileSync(join(inputs, `seed-${index}`), Buffer.concat([STEPS, text])));

const flags = "-g -O1 -Wall -Wextra -Werror -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -Isrc";
runTool("clang", [...flags.split(" "), "fuzz/harness.c", "-o", fuzzer], grammarFolder);

const options = [`-max_total_time=${seconds}`, "-timeout=5", "-verbosity=0", "-print_final_stats=1"];
process.exit(spawnSync(fuzzer, [...options, inputs], { cwd: folder, stdio: "inherit" }).status ?? 1);
