import type { Command, CommandArgument } from "unbash";
import type { DifferenceId } from "./difference-kinds";
import { isBashBuiltin } from "./model/builtins";
import { optionsOf } from "./model/builtins/builtin";
import { trapCondition } from "./model/builtins/flow";
import { setOption } from "./model/builtins/options";
import { unescape } from "./model/escapes";
import { isName, isSpecialBuiltin, type Positioned } from "./tree";

export type Report = (id: DifferenceId, at: Positioned) => void;

/** A word without its quotes. Expansions stay as they are written. */
const textOf = (word: CommandArgument | undefined): string => (word?.type === "Word" ? word.value : (word?.text ?? ""));

/** The same, with a stand-in for each expansion, so that the code in a `$( )` is not taken for text. */
function literalOf(word: CommandArgument): string {
  if (word.type !== "Word" || !word.parts) return textOf(word);
  const parts = word.parts.flatMap((part) => (part.type === "DoubleQuoted" ? [...part.parts] : [part]));
  return parts.map((part) => ("value" in part ? part.value : "$")).join("");
}

/** What the text before a command tells. */
export interface Surroundings {
  readonly argumentCount: number;
  readonly inFunction: boolean;
  /** Whether a condition has tested this word, so that what could fail is likely to be guarded. */
  guarded(text: string): boolean;
}

/** The builtins that the shells treat differently. */
export function reportCommand(
  command: Command,
  { argumentCount, inFunction, guarded }: Surroundings,
  report: Report,
): void {
  const words = command.name ? [command.name, ...command.args] : [];
  const [head, ...args] = textOf(words[0]) === "command" ? words.slice(1) : words;
  if (!head) return;
  const name = textOf(head);
  const each = (id: DifferenceId, differs: (text: string, index: number) => boolean) => {
    for (const [index, word] of args.entries()) if (differs(literalOf(word), index)) report(id, word);
  };
  if (isSpecialBuiltin(name) && name !== "exec" && head === command.name) {
    for (const item of command.prefix) if (item.type === "Assignment") report("special-assignment", item);
  }
  if (isBashBuiltin(name)) return report(name === "source" ? "source" : "bash-builtin", head);
  switch (name) {
    case "echo":
      return reportEcho(args, report);
    case "printf":
      return reportPrintf(args, report);
    case "[":
    case "test":
      each(
        "test-equals",
        (text, index) => text === "==" && index > 0 && !/^(?:!?=|-[nz])$/.test(textOf(args[index - 1])),
      );
      return each(
        "test-operator",
        (text, index) =>
          text === "-v" && index === args.length - (name === "[" ? 3 : 2) && !/=$/.test(textOf(args[index - 1])),
      );
    case "read": {
      const { illegal, operands } = optionsOf(args.map(textOf), "rp:");
      if (illegal || operands.length === 0) report("read-option", { pos: head.pos, end: (args.at(-1) ?? head).end });
      return;
    }
    case "trap":
      return each(
        "trap-condition",
        (text, index) => index > 0 && !trapCondition(text, false) && !!trapCondition(text, true),
      );
    case "set":
      return reportSet(args, guarded, report);
    case "local":
      if (!inFunction) return report("stray-local", command);
      each("bare-local", isName);
      return each("declare-option", (text) => /^-\w/.test(text));
    case "export":
    case "readonly":
      return each("declare-option", (text) => /^-\w*[aAfn]/.test(text));
    case "return":
      return inFunction ? undefined : report("stray-return", command);
    case "shift":
      return Number(args[0]?.text ?? 1) > argumentCount && !guarded("$#")
        ? report("shift-too-far", command)
        : undefined;
    case ".":
      return args[0] && args[0].text !== "/dev/null" && !guarded(args[0].text)
        ? report("missing-file", command)
        : undefined;
  }
}

const BASH = { bash: true, utf8: true };
const DASH = { bash: false, utf8: false };

const escapesDiffer = (format: string): boolean =>
  unescape(format, "format", BASH).text !== unescape(format, "format", DASH).text;

function reportEcho(args: readonly CommandArgument[], report: Report): void {
  const count = [...args.map(textOf), ""].findIndex((text) => !/^-[neE]+$/.test(text));
  const options = args.slice(0, count);
  for (const [index, word] of options.entries()) if (index > 0 || textOf(word) !== "-n") report("echo-option", word);
  if (/e[^E]*$/.test(options.map(textOf).join(""))) return;
  for (const word of args.slice(count)) {
    if (unescape(literalOf(word), "echo", DASH).text !== literalOf(word)) report("echo-escape", word);
  }
}

function reportPrintf([first]: readonly CommandArgument[], report: Report): void {
  if (!first) return;
  const format = literalOf(first);
  if (escapesDiffer(format)) report("printf-escape", first);
  if (/^-v|%[-\d.]*[qQ(]/.test(format.replaceAll("%%", ""))) report("printf-extension", first);
}

function reportSet(args: readonly CommandArgument[], guarded: (text: string) => boolean, report: Report): void {
  const bashOnly = (option: string) => setOption(option, true) !== undefined && !setOption(option, false);
  for (let index = 0; /^[-+]\w/.test(textOf(args[index])); index++) {
    const word = args[index] as CommandArgument;
    const letters = textOf(word).slice(1);
    if ([...letters].some(bashOnly)) report("set-option", word);
    const named = letters.includes("o") ? args[++index] : undefined;
    const option = textOf(named);
    if (named && bashOnly(option) && !guarded(option)) {
      report(option === "pipefail" ? "pipefail" : "set-option", { pos: word.pos, end: named.end });
    }
  }
}
