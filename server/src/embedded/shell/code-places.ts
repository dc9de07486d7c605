import { query } from "../../incremental/query";
import { declaresLocals, declaresVariables, isTestBuiltin, READ_VALUED_OPTION } from "./builtins";
import { shellCodeWordsOf } from "./consumers";
import type { Context } from "./context";
import { invocationOf } from "./invocation";
import type { Shell } from "./shell";
import { ancestorsOf, type Command, type Word } from "./tree";

// The places in a shell script where a variable's value is more than data.

const SHELLS = /^(?:sh|bash|dash|zsh|ksh|ash|mksh)$/;
const CODE_VARIABLES = /^(?:PS[124]|ENV|BASH_ENV|PROMPT_COMMAND)$/;
const NUMERIC_TESTS = /^-(?:eq|ne|lt|le|gt|ge)$/;
const SSH_VALUED_OPTION = /^-[a-zA-Z]*[BbcDEeFIiJLlmOopQRSWw]$/;

const isOption = (word: Word | undefined) => word?.value?.startsWith("-") === true;

const hasFlag = ({ words }: Command, letter: RegExp) =>
  words.some((word) => isOption(word) && letter.test(word.value ?? ""));

const isSshHost = (args: readonly Word[], index: number) =>
  !isOption(args[index]) && !SSH_VALUED_OPTION.test(args[index - 1]?.value ?? "");

/** A shell parses the text that stands here. */
export function isCode({ command, word, heredoc, assignment }: Context): boolean {
  if (assignment) return CODE_VARIABLES.test(assignment.name);
  if (!command || !word) return false;
  const { program = "", args = [] } = invocationOf(command) ?? {};
  if (heredoc) return SHELLS.test(program) || program === "ssh";
  const index = args.indexOf(word);
  if (index < 0) return false;
  if (program === "alias") return true;
  if (program === "mapfile" || program === "readarray") return args[index - 1]?.value === "-C";
  if (program === "ssh") return args.slice(0, index).some((_, at) => isSshHost(args, at));
  return shellCodeWordsOf(command).includes(word);
}

const integerNames = query(
  (shell: Shell) =>
    new Set(
      shell.commands
        .filter((command) => declaresVariables(command.name) && hasFlag(command, /i/))
        .flatMap(({ declarations, words }) => [
          ...declarations.map(({ name }) => name),
          ...words.map(({ value }) => value),
        ]),
    ),
);

/** The shell evaluates the text that stands here as arithmetic. */
export function isArithmetic(shell: Shell, { node, command, word, assignment }: Context): boolean {
  for (const holder of node ? ancestorsOf(node) : []) {
    if (holder.kind === "word") break;
    if (holder.kind === "arithmetic") return true;
    if (holder.kind === "parameter" && (holder.operator === ":" || (holder.indexed && !holder.operator))) return true;
  }
  if (assignment) return integerNames(shell).has(assignment.name) || (assignment.indexed && word !== assignment.value);
  const index = word && command ? command.words.indexOf(word) : -1;
  if (!command || index < 1) return false;
  const neighbours = [command.words[index - 1], command.words[index + 1]];
  return (
    command.name === "let" ||
    (command.name === "[[" && neighbours.some((next) => NUMERIC_TESTS.test(next?.value ?? "")))
  );
}

/** The shell takes the text that stands here for the name of a variable. */
export function isVariableName({ command, word, assignment }: Context): boolean {
  const name = command?.name ?? "";
  if (!command || !word) return false;
  if (assignment) return declaresLocals(name) && hasFlag(command, /n/);
  const index = command.words.indexOf(word);
  if (index < 1) return false;
  const before = command.words[index - 1]?.value ?? "";
  if (name === "read") return !READ_VALUED_OPTION.test(before);
  if (name === "printf") return index === 2 && before === "-v";
  return name === "unset" || declaresVariables(name) || (before === "-v" && isTestBuiltin(name));
}

export const isCommandName = ({ command, word }: Context): boolean => word !== undefined && command?.words[0] === word;
