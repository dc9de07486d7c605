import type { CodeLanguage } from "../embedded/code";
import { checkScriptSyntax } from "../embedded/script/syntax-check";
import { interpreterCallIn } from "../embedded/shell/inner-programs";
import { UNKNOWN } from "../embedded/shell/invocation";
import type { ShellCommand, ShellWord } from "../shell/types";
import type { ShellChecker } from "../shell/verdict";
import { LineIndex } from "../text/line-index";
import type { Span } from "../text/span";
import type { ProgramReport, SyntaxReport } from "./report";

export interface HandedProgram extends Omit<ProgramReport, "at"> {
  /** The word or the heredoc that holds it, in the shell's text. */
  readonly span: Span;
}

/** A word as text, with something in place of each part that is not known. */
export function wordText(word: ShellWord, unknown: (source: string) => string = (source) => source): string {
  if (typeof word === "string") return word;
  if ("glob" in word) return word.glob;
  return (word.parts ?? [word]).map((part) => (typeof part === "string" ? part : unknown(part.unknown))).join("");
}

const failedAt = (text: string, error: string, { start }: Span): SyntaxReport => ({
  status: "error",
  error,
  line: new LineIndex(text).positionAt(start).line + 1,
});

export function scriptSyntax(text: string, language: Exclude<CodeLanguage, "shell">): SyntaxReport {
  const check = checkScriptSyntax(text, language);
  return check.status === "error" ? failedAt(text, check.message, check.span) : { status: check.status };
}

/** The programs that commands hand to `python3 -c`, `node -e`, `sh -c` or an interpreter's stdin, each once. */
export function programsIn(commands: readonly ShellCommand[], checker: ShellChecker): HandedProgram[] {
  const programs = new Map<string, HandedProgram>();
  for (const command of commands) {
    const call = interpreterCallIn(command.argv.map((word) => wordText(word, () => UNKNOWN)));
    const source = call && (call.index === "stdin" ? stdinOf(command) : argumentOf(command, call.index));
    if (!source) continue;
    const { language, program, options } = call;
    const text = wordText(source.word) + (source.endsLine ? "\n" : "");
    const key = `${source.span.start} ${text}`;
    if (programs.has(key) || programs.size >= MOST_PROGRAMS) continue;
    const syntax = typeof source.word === "string" ? syntaxOf(text, language, program, checker) : UNCHECKED;
    programs.set(key, { interpreter: [program, ...options].join(" "), language, text, syntax, span: source.span });
  }
  return [...programs.values()];
}

/** A loop can make a new program on each pass, and checking one may start a process. */
const MOST_PROGRAMS = 50;
const UNCHECKED: SyntaxReport = { status: "unchecked" };

interface ProgramSource {
  readonly word: ShellWord;
  readonly span: Span;
  /** The shell adds a line end to a here-string. */
  readonly endsLine?: boolean;
}

function argumentOf({ argv, wordSpans, span }: ShellCommand, index: number): ProgramSource | undefined {
  const word = argv[index];
  return word === undefined ? undefined : { word, span: wordSpans[index] ?? span };
}

function stdinOf({ redirections }: ShellCommand): ProgramSource | undefined {
  const stdin = redirections.findLast(({ operator }) => /^0?</.test(operator));
  if (stdin?.heredoc !== undefined) return { word: stdin.heredoc, span: stdin.span };
  return stdin?.operator.endsWith("<<<") ? { word: stdin.target, span: stdin.span, endsLine: true } : undefined;
}

function syntaxOf(text: string, language: CodeLanguage, program: string, checker: ShellChecker): SyntaxReport {
  if (language !== "shell") return scriptSyntax(text, language);
  const verdict = checker(text, program === "bash" ? "bash" : "dash");
  return verdict.parses ? { status: "ok" } : failedAt(text, verdict.error, verdict.span);
}
