import { query } from "../../incremental/query";
import { type Command, textOf, type Word } from "./tree";

/** The program that a command ends up running. */
export interface Invocation {
  /** Without its folder: `python3` for `/usr/bin/python3`. */
  readonly program: string;
  readonly word: Word;
  readonly args: readonly Word[];
  /** The programs that were looked through, such as `env` and `timeout`. */
  readonly wrappers: readonly string[];
}

/** Programs that run their first operand, and the options of each that take a value. */
const WRAPPERS = new Map([
  ["builtin", ""],
  ["command", ""],
  ["env", "-u -C --unset --chdir"],
  ["exec", "-a"],
  ["nice", "-n"],
  ["nohup", ""],
  ["stdbuf", "-i -o -e"],
  ["sudo", "-u -g -C -D"],
  ["time", "-f -o"],
  ["timeout", "-s -k --signal --kill-after"],
]);

/** Programs that run what follows `--`. After `git` or `grep`, what follows is data. */
const RUNNERS = /^(?:devbox|nix|nix-shell|mise|rtx|asdf|direnv|dotenv|doppler|op|uv|poetry|pipenv|pdm|pixi|flox)$/;

/** Any program but these is taken to run a `git` or `gh` that follows its `--`. */
const TAKES_DATA = /^(?:git|gh|echo|printf|set|[ef]?grep|rg|man|ls|rm|cp|mv|cat|mkdir|which|type)$/;

const MOST_WRAPPERS = 8;

/** Stands in an argument for each part that is not known. */
export const UNKNOWN = "\0";

/** The index of the word that the program at `index` runs, if it is a wrapper. */
function wrappedBy(program: string, argv: readonly string[], index: number): number | undefined {
  const valued = WRAPPERS.get(program)?.split(" ");
  if (!valued) {
    const dashes = argv.indexOf("--", index);
    const runsGit = /^(?:git|gh)$/.test(argv[dashes + 1] ?? "") && !TAKES_DATA.test(program);
    return dashes >= 0 && (RUNNERS.test(program) || runsGit) ? dashes + 1 : undefined;
  }
  for (let at = index + 1; at < argv.length; at++) {
    const text = argv[at] ?? "";
    if (program === "command" && /^-[vV]/.test(text)) return undefined;
    if (!/^-|^\w+=/.test(text)) return program === "timeout" ? at + 1 : at;
    if (valued.includes(text)) at++;
  }
  return undefined;
}

/** Finds the program that an argument list ends up running, and the index of its name. */
export function unwrap(argv: readonly string[]): { program: string; index: number; wrappers: string[] } | undefined {
  const wrappers: string[] = [];
  for (let index = 0; wrappers.length <= MOST_WRAPPERS;) {
    const path = argv[index] ?? "";
    const program = path.slice(path.lastIndexOf("/") + 1);
    if (program === "" || program.includes(UNKNOWN)) return undefined;
    const next = wrappedBy(program, argv, index);
    if (next === undefined || next >= argv.length) return { program, index, wrappers };
    wrappers.push(program);
    index = next;
  }
  return undefined;
}

export const argvOf = query(({ words }: Command): readonly string[] => words.map((word) => textOf(word, UNKNOWN)));

/** Looks through wrappers. Undefined if the command has no word, or an expansion or a hole names the program. */
export const invocationOf = query((command: Command): Invocation | undefined => {
  const found = unwrap(argvOf(command));
  const word = found && command.words[found.index];
  return word && { program: found.program, word, args: command.words.slice(found.index + 1), wrappers: found.wrappers };
});

/** It passes text on, and succeeds whatever the text says. An `awk` program can read the text and fail. */
export const isFilter = ([program = "", ...args]: readonly string[]): boolean =>
  /^(?:tail|head|tee|cat|sed|sort|uniq|cut|tr|wc)$/.test(program) ||
  (program === "awk" && !args.some((word) => /\bexit\b/.test(word)));
