import { query } from "../../incremental/query";
import type { Context } from "./context";
import { type InnerProgram, innerProgramsOf } from "./inner-programs";
import { argvOf, invocationOf } from "./invocation";
import type { Shell } from "./shell";
import { type Command, type Heredoc, textOf, type Word } from "./tree";

// Who gets the text of a word or a heredoc.

const SHELL_NAME = /(?:^|\/)(?:ba|da|z|k|a|mk)?sh$/;

const programsByWord = query((shell: Shell) => new Map(innerProgramsOf(shell).map((found) => [found.word, found])));

/** The inner program that some text is part of. */
export const programAround = (shell: Shell, { word, heredoc }: Context): InnerProgram | undefined => {
  const holder = heredoc?.body ?? word;
  return holder && programsByWord(shell).get(holder);
};

/** The words of a command that a shell parses as code: those of `eval`, and the text after `sh -c`, `xargs sh -c`. */
export const shellCodeWordsOf = query((command: Command): readonly Word[] => {
  const invocation = invocationOf(command);
  if (invocation?.program === "eval") return invocation.args;
  if (invocation?.program === "trap") return invocation.args.slice(0, 1);
  if (invocation?.program === "echo" || invocation?.program === "printf") return [];
  const argv = argvOf(command);
  const shell = argv.findIndex((text) => SHELL_NAME.test(text));
  let inline = false;
  for (let at = shell + 1; shell >= 0 && at < argv.length; at++) {
    const text = argv[at] ?? "";
    if (!/^[-+][\w-]+$/.test(text)) return inline ? command.words.slice(at, at + 1) : [];
    inline ||= /^-[a-zA-Z]*c/.test(text);
    if (/^[-+][a-zA-Z]*[oO]$/.test(text)) at++;
  }
  return [];
});

/** It runs text that is not in the body within this very shell, which may read or set any variable, or exit. */
export const runsUnseenCode = ({ name = "", words: [first] }: Command): boolean =>
  /^(?:eval|source|\.)$/.test(name) ||
  (first?.parts.length === 1 &&
    first.parts.some((part) => part.kind === "hole" && part.template?.kind === "reference" && part.template.raw));

const startsShell = (command: Command) =>
  invocationOf(command)?.program === "ssh" || argvOf(command).some((text) => SHELL_NAME.test(text));

/** Whether a heredoc is shell code: fed or piped to a shell, or written to a shell script. */
function isShellScript({ body }: Heredoc, command: Command): boolean {
  const stages = command.parent?.kind === "pipeline" ? command.parent.stages : [command];
  const [first] = body.parts;
  const written = [...command.words, ...command.redirections.map(({ target }) => target)];
  return (
    stages.some((stage) => stage.kind === "command" && stage.start >= command.start && startsShell(stage)) ||
    (first?.kind === "literal" && /^#!.*\b(?:ba|da)?sh\b/.test(first.value)) ||
    written.some((word) => textOf(word, "").endsWith(".sh"))
  );
}

/** Whether another shell goes on to parse some text. */
export function isShellCode({ command, word, heredoc }: Context): boolean {
  if (!command || !word) return false;
  if (heredoc) return isShellScript(heredoc, command);
  const invocation = invocationOf(command);
  const isRemote = invocation?.program === "ssh" && word !== invocation.args[0] && word === invocation.args.at(-1);
  return isRemote || shellCodeWordsOf(command).includes(word);
}
