import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { LRUCache } from "lru-cache";
import type { Shell } from "../shell/types";
import { builtInVerdict, type ShellChecker, type Verdict } from "../shell/verdict";
import { getOrAdd } from "../text/collections";
import type { Span } from "../text/span";
import { findProgram, type ProgramSearch } from "./find-program";

const TIMEOUT_MS = 2000;
/** An older one, such as the 3.2 of macOS, rejects `|&`, `&>>` and more that the engine's bash takes. */
const OLDEST_BASH = 5;
const MOST_VERDICTS = 1024;
const MOST_CHARACTERS = 1 << 23;

/** The text goes only to stdin: in argv, a `+n` would run it, and older dash ignores `-n` beside `-c`. */
const PARSE_ONLY: Record<Shell, string[]> = { bash: ["--norc", "--noprofile", "-n"], dash: ["-n"] };

interface RealShell {
  readonly shell: Shell;
  readonly file: string;
  readonly checkedBy: string;
}

/** Asks the machine's own bash and dash, which only parse. Where one is absent, too old or fails, the verdict is built in. */
export function realShellChecker(search: ProgramSearch = {}): ShellChecker {
  const shells = new Map<Shell, RealShell | undefined>();
  const verdicts = new LRUCache<string, Verdict>({
    max: MOST_VERDICTS,
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (_, key) => key.length,
  });
  return (text, shell) => {
    const real = getOrAdd(shells, shell, () => locate(shell, search));
    const key = `${shell} ${text}`;
    const verdict = verdicts.get(key) ?? (real && ask(real, text));
    if (!verdict) return builtInVerdict(text, shell);
    verdicts.set(key, verdict);
    return verdict;
  };
}

function locate(shell: Shell, search: ProgramSearch): RealShell | undefined {
  const file = findProgram(shell, search);
  if (file === undefined) return undefined;
  // dash has no way to tell its version.
  if (shell === "dash") return { shell, file, checkedBy: shell };
  const [version, major] = /(\d+)\.\d+\.\d+/.exec(start(file, ["--version"], "")?.stdout ?? "") ?? [];
  return Number(major) >= OLDEST_BASH ? { shell, file, checkedBy: `bash ${version}` } : undefined;
}

/** The environment is empty because `BASH_ENV`, `BASHOPTS` and others change the verdict. */
function start(file: string, args: string[], input: string) {
  const { status, stdout, stderr } = spawnSync(file, args, {
    input,
    env: { LC_ALL: "C" },
    cwd: dirname(file),
    encoding: "utf8",
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  return status === null ? undefined : { status, stdout, stderr };
}

function ask({ shell, file, checkedBy }: RealShell, text: string): Verdict | undefined {
  const result = start(file, PARSE_ONLY[shell], text);
  if (!result) return undefined;
  const complaint = result.stderr.split("\n").find((line) => /^[^`]*?: (?:line )?\d+: (?!warning:)/.test(line));
  if (complaint !== undefined) return rejected(text, shell, checkedBy, complaint);
  if (result.status !== 0) return undefined;
  // bash 5.2.15 stops reading at a malformed [[ ]], in silence. Then it also misses a stray parenthesis after it.
  if (shell === "bash" && result.stderr === "" && text.includes("[[")) {
    const spoilt = start(file, PARSE_ONLY.bash, `${text}\n\n)\n`);
    if (!spoilt) return undefined;
    if (spoilt.status === 0) return rejected(text, shell, checkedBy, "syntax error in a [[ ]] expression");
  }
  return { parses: true, checkedBy };
}

/** A shell names only a line, so the built-in parser gives the span whenever it sees a fault too. */
function rejected(text: string, shell: Shell, checkedBy: string, complaint: string): Verdict {
  const [, line = "1", error = complaint] = /: (?:line )?(\d+): (.*)/.exec(complaint) ?? [];
  const builtIn = builtInVerdict(text, shell);
  return { parses: false, checkedBy, error, span: builtIn.parses ? lineSpan(text, Number(line)) : builtIn.span };
}

function lineSpan(text: string, line: number): Span {
  const through = text.trimEnd().split("\n").slice(0, line).join("\n");
  return { start: through.lastIndexOf("\n") + 1, end: through.length };
}
