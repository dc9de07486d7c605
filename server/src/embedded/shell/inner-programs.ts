import { query } from "../../incremental/query";
import { type MappedText, MappedTextBuilder } from "../../text/mapped-text";
import type { Code, CodeLanguage, Gap } from "../code";
import { argvOf, type Invocation, invocationOf, unwrap } from "./invocation";
import type { Shell } from "./shell";
import { type Command, type Heredoc, isText, piecesOf, type Redirection, type Word } from "./tree";

/** A program that a shell text hands to an interpreter. Its text is as the interpreter gets it, less the gaps. */
export interface InnerProgram extends Code {
  readonly language: CodeLanguage;
  readonly command: Command;
  readonly invocation: Invocation;
  /** The interpreter's own options, such as `-I` and `-c`, as far as they are known. */
  readonly options: readonly string[];
  /** The argument, the here-string or the heredoc body that holds it. */
  readonly word: Word;
  readonly heredoc?: Heredoc;
}

interface Interpreter {
  readonly language: CodeLanguage;
  readonly name: RegExp;
  /** An option after which the first operand is the program. */
  readonly inline: RegExp;
  /** An option that takes the next word. */
  readonly valued: RegExp;
  /** An option with which stdin is not the program. */
  readonly other: RegExp;
}

const INTERPRETERS: readonly Interpreter[] = [
  {
    language: "python",
    name: /^python(?:3(?:\.\d+)?)?$/,
    inline: /^-[bBdEiIOPqsSuv]*c$/,
    valued: /^-[WX]$/,
    other: /^-[bBdEiIOPqsSuv]*[cmVh]|^--/,
  },
  {
    language: "javascript",
    name: /^node(?:js)?$/,
    inline: /^(?:-e|-p|-pe|--eval|--print)$/,
    valued: /^(?:-r|--require|--import|--input-type)$/,
    other: /^(?:-[vh]|--(?:eval=|print=|version|help|test|run))/,
  },
  {
    language: "shell",
    name: /^(?:ba|da)?sh$/,
    inline: /^-[a-zA-Z]*c[a-zA-Z]*$/,
    valued: /^-[a-zA-Z]*[oO]$/,
    other: /^--(?:version|help)/,
  },
];

const feedsStdin = ({ operator, descriptor = "0" }: Redirection) => operator.startsWith("<") && descriptor === "0";

/** The last redirection of a command's standard input. */
export const stdinOf = (command: Command): Redirection | undefined => command.redirections.findLast(feedsStdin);

/** An interpreter that is given its program as text. */
export interface InterpreterCall {
  readonly language: CodeLanguage;
  readonly program: string;
  readonly options: readonly string[];
  /** The index in the argument list of the text that it runs. */
  readonly index: number | "stdin";
}

/** Reads an argument list, with `UNKNOWN` for what is not known. Undefined if it runs a file or another program. */
export function interpreterCallIn(argv: readonly string[]): InterpreterCall | undefined {
  const found = unwrap(argv);
  const interpreter = found && INTERPRETERS.find(({ name }) => name.test(found.program));
  if (!interpreter) return undefined;
  const { language, inline, valued, other } = interpreter;
  const options: string[] = [];
  const call = { language, program: found.program, options };
  let isInline = false;
  for (let index = found.index + 1; index < argv.length; index++) {
    const option = argv[index] ?? "";
    if (isInline && !/^-[\w-]+$/.test(option)) return { ...call, index };
    if (option === "-" || (language === "shell" && options.includes("-s") && !/^-\w/.test(option))) break;
    if (!option.startsWith("-")) return undefined;
    options.push(option);
    if (inline.test(option)) isInline = true;
    else if (other.test(option)) return undefined;
    if (valued.test(option)) index++;
  }
  return isInline ? undefined : { ...call, index: "stdin" };
}

/** The index of the shell that `xargs` or `find -exec` starts with `-c`, and otherwise 0. */
export function launchedShellIn(argv: readonly string[]): number {
  if (!/^(?:xargs|find)$/.test(unwrap(argv)?.program ?? "")) return 0;
  return Math.max(
    0,
    argv.findIndex((word, index) => /^(?:ba|da)?sh$/.test(word) && argv[index + 1] === "-c"),
  );
}

function programOf(text: MappedText, command: Command): InnerProgram | undefined {
  const from = launchedShellIn(argvOf(command));
  const launched = from === 0 ? command : { ...command, words: command.words.slice(from) };
  const call = interpreterCallIn(argvOf(launched));
  const invocation = call && invocationOf(launched);
  if (!invocation) return undefined;
  const { language, options, index } = call;
  const stdin = index === "stdin" ? stdinOf(command) : undefined;
  const heredoc = stdin?.heredoc;
  const fed = stdin?.operator === "<<<" ? stdin.target : heredoc?.body;
  const word = index === "stdin" ? fed : launched.words[index];
  if (!word) return undefined;
  return { ...unquoted(text, word, stdin?.operator === "<<-"), language, command, invocation, options, word, heredoc };
}

/** A word after quote removal. Holes and expansions keep their text, and become gaps. */
function unquoted(text: MappedText, word: Word, stripsTabs: boolean): Code {
  const builder = new MappedTextBuilder(text);
  const gaps: Gap[] = [];
  for (const piece of piecesOf(word)) {
    if (piece.kind === "escape") builder.replace(piece.start, piece.end, piece.value);
    else if (piece.kind === "literal" && stripsTabs) {
      let from = piece.start;
      for (const { 0: tabs, index } of piece.value.matchAll(/^\t+/gm)) {
        if (text.text[piece.start + index - 1] !== "\n") continue;
        builder.copy(from, piece.start + index);
        from = piece.start + index + tabs.length;
      }
      builder.copy(from, piece.end);
    } else {
      const start = builder.length;
      builder.copy(piece.start, piece.end);
      const template = piece.kind === "hole" ? piece.template : undefined;
      if (!isText(piece)) gaps.push({ start, end: builder.length, template });
    }
  }
  return { text: builder.build(text.site(word)), gaps };
}

/** The programs of `python -c`, `node -e`, `sh -c` and `bash -c`, and those fed to them on stdin. One level deep. */
export const innerProgramsOf = query((shell: Shell): readonly InnerProgram[] =>
  shell.commands.flatMap((command) => programOf(shell.text, command) ?? []),
);
