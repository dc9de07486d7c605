import { memo } from "../../text/memo";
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

const UNKNOWN = "\0";

function programOf(word: Word): string | undefined {
  const text = textOf(word, UNKNOWN);
  const program = text.slice(text.lastIndexOf("/") + 1);
  return program.includes(UNKNOWN) ? undefined : program;
}

/** The index of the word that the program at `index` runs, if it is a wrapper. */
function wrappedBy(program: string, words: readonly Word[], index: number): number | undefined {
  const valued = WRAPPERS.get(program)?.split(" ");
  if (!valued) {
    const dashes = RUNNERS.test(program) ? words.findIndex((word, at) => at > index && word.value === "--") : -1;
    return dashes < 0 ? undefined : dashes + 1;
  }
  for (let at = index + 1; at < words.length; at++) {
    const text = textOf(words[at] as Word, UNKNOWN);
    if (program === "command" && /^-[vV]/.test(text)) return undefined;
    if (!/^-|^\w+=/.test(text)) return program === "timeout" ? at + 1 : at;
    if (valued.includes(text)) at++;
  }
  return undefined;
}

const MOST_WRAPPERS = 8;

/** Looks through wrappers. Undefined if the command has no word, or an expansion or a hole names the program. */
export const invocationOf = memo(({ words }: Command): Invocation | undefined => {
  const wrappers: string[] = [];
  for (let index = 0; wrappers.length <= MOST_WRAPPERS;) {
    const word = words[index];
    const program = word && programOf(word);
    if (!program) return undefined;
    const next = wrappedBy(program, words, index);
    if (next === undefined || next >= words.length) return { program, word, args: words.slice(index + 1), wrappers };
    wrappers.push(program);
    index = next;
  }
  return undefined;
});
