import { sliceOf } from "../../../text/span";
import { codeOfString, failingStatus, wordsOf } from "../../summary/machine/commands";
import { booleanOf, mapped } from "../../summary/values/choices";
import { certain, maybe } from "../../summary/values/conditions";
import {
  constant,
  isSure,
  type Item,
  list,
  type Located,
  numberOf,
  stringOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../../summary/values/values";
import { READ_VALUED_OPTION } from "../builtins";
import { shellOf } from "../shell";
import type { Command } from "../tree";
import type { ShellRun } from "./follow";
import { echoed, formatted } from "./printing";
import { integerOf, OK, type Option, type ShellState, statusOf } from "./state";
import { holds } from "./tests";

export interface BuiltinCall {
  readonly run: ShellRun;
  readonly state: ShellState;
  readonly command: Command;
  readonly at: Located;
  readonly args: readonly Item[];
  /** The arguments as text, with `UNKNOWN` for what is not known. */
  readonly words: readonly string[];
  readonly stdin: Value | undefined;
}

/** Gives the status, or undefined to leave the command to a program of that name. */
type Builtin = (call: BuiltinCall) => Value | undefined;

const givenStatus = ({ state, args: [given] }: BuiltinCall): Value =>
  given
    ? mapped(integerOf(given.value), (single) =>
        single.kind === "constant" ? constant((numberOf(single) ?? 0) & 255) : single,
      )
    : state.lastStatus.value;

const OPTIONS = new Map<string, Option>([
  ["e", "errexit"],
  ["u", "nounset"],
  ["a", "allexport"],
  ...(["errexit", "nounset", "allexport", "pipefail"] as const).map((name) => [name, name] as const),
]);

/** Applies the options of `set`, or of the shell's own command line. Gives the index of the first other word. */
export function setOptions(state: ShellState, words: readonly string[]): number {
  let index = 0;
  for (; /^[-+][a-zA-Z]+$/.test(words[index] ?? ""); index++) {
    const [sign, ...letters] = words[index] ?? "";
    for (const letter of letters) {
      const option = OPTIONS.get(letter === "o" ? (words[++index] ?? "") : letter);
      if (option) state.setOption(option, booleanOf(certain(sign === "-")));
    }
  }
  return index;
}

const set: Builtin = ({ state, args, words, at }) => {
  const index = setOptions(state, words);
  if (index < args.length) state.paths.write(state.positional, list(args.slice(index + Number(words[index] === "--"))));
  return args.length === 0 ? state.write(unknown("string"), at) : OK;
};

const namesIn = (words: readonly string[]) =>
  words.filter((word, index) => /^[A-Za-z_]\w*$/.test(word) && !READ_VALUED_OPTION.test(words[index - 1] ?? ""));

const reads: Builtin = ({ state, words, at, stdin = unknown("string", [{ kind: "file", at }]) }) => {
  for (const name of namesIn(words)) state.assign(name, unknown(undefined, [stdin]), at);
  return statusOf(maybe([stdin]));
};

const test: Builtin = ({ state, command, args, at }) => {
  const operands = command.name === "test" ? args : args.slice(0, -1);
  const values = operands.map(({ value }) => value);
  state.machine.use("test", list(operands), at);
  // A word that may be split is taken for one, as the test is an error otherwise.
  return statusOf(operands.every((word) => isSure(word) || word.many) ? holds(values, at) : maybe([list(operands)]));
};

const printf: Builtin = ({ state, args, words, at }) => {
  if (words[0] !== "-v") return state.write(formatted(args.slice(Number(words[0] === "--")), state.isBash), at);
  state.assign(words[1] ?? "", formatted(args.slice(2), state.isBash), at);
  return OK;
};

const trap: Builtin = ({ run, state, args: [handler], words: [, ...signals], at }) => {
  // What runs on an error may well end the shell.
  if (signals.includes("ERR")) state.setOption("errexit", unknown("boolean"));
  if (handler && signals.some((signal) => /^(?:EXIT|0)$/.test(signal))) {
    run.exitTrap =
      stringOf(handler.value) === "-" ? undefined : shellOf(codeOfString(handler.value, handler.at ?? at).code);
  }
  return OK;
};

const runsUnseen: Builtin = ({ run, state, command, args, at }) => {
  if (command.name === "eval") state.machine.use("code", list(args), at);
  return run.skip(command.name === "eval" ? "the text that eval runs" : "a file that is sourced", at, [list(args)]);
};

const HARMLESS_SIGNAL = /^-?(?:0|l|(?:SIG)?(?:CONT|STOP|TSTP|CHLD|WINCH|URG))$/i;

const fallible: Builtin = ({ args, at }) => statusOf(maybe([list(args), { kind: "file", at }]));

const table: Readonly<Record<string, Builtin>> = {
  ": true umask ulimit hash shopt unalias": () => OK,
  false: () => constant(1),
  "cd wait": fallible,
  "pushd popd": (call) => (call.state.write(unknown("string"), call.at), fallible(call)),
  echo: ({ state, args, at }) => state.write(echoed(args, state.isBash), at),
  printf,
  cat: ({ state, args, stdin, at }) => (args.length === 0 && stdin ? state.write(stdin, at) : undefined),
  "test [": test,
  exit: (call) => call.run.exit(givenStatus(call), call.at),
  return: (call) => call.run.jump("return", 1, givenStatus(call)),
  break: ({ run, words: [levels] }) => run.jump("break", Number(levels ?? 1), OK),
  continue: ({ run, words: [levels] }) => run.jump("continue", Number(levels ?? 1), OK),
  set,
  shift({ state, words: [count = "1"] }) {
    const all = state.arguments();
    const isKnown = /^\d+$/.test(count) && all.slice(0, Number(count)).every(isSure);
    if (isKnown && Number(count) > all.length) return constant(1);
    state.paths.write(state.positional, isKnown ? list(all.slice(Number(count))) : unknown("list", [list(all)]));
    return OK;
  },
  unset({ state, words, at }) {
    for (const name of namesIn(words)) state.assign(name, UNDEFINED, at);
    return OK;
  },
  "read mapfile readarray getopts": reads,
  let({ state, args, at }) {
    for (const name of wordsOf(args)
      .join(" ")
      .match(/[A-Za-z_]\w*/g) ?? [])
      state.assign(name, unknown("string", [state.cellOf(name).value]), at);
    return statusOf(maybe([list(args)]));
  },
  trap,
  "eval . source alias": runsUnseen,
  kill({ run, state, words, at }) {
    const endsShell =
      sliceOf(state.shell.text.text, at).includes("$$") && !words.some((word) => HARMLESS_SIGNAL.test(word));
    return endsShell ? run.exit(failingStatus(), at) : undefined;
  },
};

export const BUILTINS = new Map(
  Object.entries(table).flatMap(([names, builtin]) => names.split(" ").map((name) => [name, builtin] as const)),
);
