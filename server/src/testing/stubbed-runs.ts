import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { BodyReport } from "../dry-run/report";
import { findProgram } from "../host/find-program";

// Runs the harmless programs that tests generate, in the real interpreters, among stubs that record their arguments.

const INTERPRETERS = { bash: "bash", sh: "dash", python3: "python3", node: "node" } as const;

export const hasInterpreters = (...more: string[]): boolean =>
  process.platform !== "win32" && [...Object.values(INTERPRETERS), ...more].every((name) => findProgram(name));

export interface Run {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** The argv of each stub that was started. */
  readonly calls: readonly string[][];
}

const [UNIT, RECORD] = ["\x1f", "\x1e"];

const RECORDING = `#!/bin/sh\nprintf '%s\\037' "\${0##*/}" "$@" >>"$CALLS"; printf '\\036' >>"$CALLS"\n`;

export class StubbedRuns {
  private readonly folder = mkdtempSync(join(tmpdir(), "botwright-runs-"));
  private readonly path: string;

  /** Each stub records its arguments, and then runs its shell text. */
  constructor(stubs: Readonly<Record<string, string>>) {
    const bin = join(this.folder, "bin");
    mkdirSync(bin);
    for (const [name, text] of Object.entries(stubs)) writeFileSync(join(bin, name), RECORDING + text, { mode: 0o755 });
    this.path = [bin, dirname(process.execPath), process.env.PATH].join(delimiter);
  }

  run({ interpreter, field, rendered, data }: BodyReport, env: Readonly<Record<string, string>> = {}): Run {
    const [calls, script] = [join(this.folder, "calls"), join(this.folder, "script")];
    writeFileSync(calls, "");
    writeFileSync(script, rendered);
    const args = field === "script" ? [...(interpreter === "python3" ? ["-I"] : []), script] : ["-c", rendered];
    const { status, stdout, stderr } = spawnSync(INTERPRETERS[interpreter as keyof typeof INTERPRETERS], args, {
      cwd: this.folder,
      env: { PATH: this.path, HOME: this.folder, CALLS: calls, ...data, ...env },
      encoding: "utf8",
      input: "",
      timeout: 60_000,
    });
    const records = readFileSync(calls, "utf8").split(RECORD).slice(0, -1);
    return { status, stdout, stderr, calls: records.map((record) => record.split(UNIT).slice(0, -1)) };
  }

  dispose(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
