import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ENVIRONMENT } from "./generate-words";

export interface RealRun {
  /** The arguments of each call of `probe`. */
  readonly calls: readonly (readonly string[])[];
  readonly status: number;
}

const BATCH_TIMEOUT_MS = 100_000;

/** Descriptor 3 gets fields that end in NUL: for a call, its count and arguments; for a script's end, `=` and its status. */
const STUBS = {
  probe: `printf '%s\\0' "$#" "$@" >&3`,
  oracle: `printf %s "$2"; exit "$1"`,
};
// The limit on CPU time ends a runaway script, which would outlive a driver that timed out.
const DRIVER = `ulimit -t 5; shell=$1; shift; for script; do "$shell" -c "$script"; printf '=%s\\0' "$?" >&3; done`;

/** Runs generated scripts, each in a shell of its own, in an empty folder and with only the stubs on PATH. */
export function runForReal(scripts: readonly string[], shell: string, stubShell: string): RealRun[] {
  const root = mkdtempSync(join(tmpdir(), "botwright-differential-"));
  try {
    const [bin, cwd] = [join(root, "bin"), join(root, "empty")];
    for (const folder of [bin, cwd]) mkdirSync(folder);
    for (const [name, text] of Object.entries(STUBS))
      writeFileSync(join(bin, name), `#!${stubShell}\n${text}\n`, { mode: 0o755 });
    const { output, error } = spawnSync(stubShell, ["-c", DRIVER, "driver", shell, ...scripts], {
      cwd,
      env: { ...ENVIRONMENT, PATH: bin },
      stdio: ["ignore", "ignore", "ignore", "pipe"],
      timeout: BATCH_TIMEOUT_MS,
      killSignal: "SIGKILL",
      maxBuffer: 1 << 28,
    });
    if (error) throw error;
    return runsOf(String(output[3]).split("\0").slice(0, -1));
  } finally {
    rmSync(root, { recursive: true });
  }
}

function runsOf(fields: readonly string[]): RealRun[] {
  const runs: RealRun[] = [];
  let calls: string[][] = [];
  for (let at = 0; at < fields.length;) {
    const head = fields[at++] ?? "";
    if (head.startsWith("=")) {
      runs.push({ calls, status: Number(head.slice(1)) });
      calls = [];
    } else calls.push(fields.slice(at, (at += Number(head))));
  }
  return runs;
}
