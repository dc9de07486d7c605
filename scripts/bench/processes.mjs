import path from "node:path";
import { root } from "../lib/root.mjs";
import { node } from "../lib/run.mjs";

export const CLI = path.join(root, "dist/cli.js");
export const PROBE = ["--require", path.join(root, "scripts/bench/probe.cjs")];

/** Node reads the file that `NODE_EXTRA_CA_CERTS` names as it starts, which would flatter every ratio to `node -e 0`. */
export const PLAIN_ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };

/** One whole process: its time in ms and, under `PROBE`, its `cpuTime` and its peak `memory` in MB. */
export function measureProcess(args) {
  const start = performance.now();
  const { status, stderr, output } = node(args, {
    env: PLAIN_ENVIRONMENT,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  const time = performance.now() - start;
  if (status !== 0 && !stderr.startsWith("Checked")) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  return { time, ...JSON.parse(output[3] || "{}") };
}
