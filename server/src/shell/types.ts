import type { Span } from "../text/span";

export const SHELLS = ["bash", "dash"] as const;
export type Shell = (typeof SHELLS)[number];

/** What an external program would answer. A field left out stays unknown. */
export interface ProgramAnswer {
  readonly stdout?: string;
  readonly status?: number;
}

/** What is known outside the script. */
export interface World {
  /** The whole environment: a name that is not in it is unset. */
  readonly env: ReadonlyMap<string, string>;
  /** By program name; `*` stands for every other one. */
  readonly commands: ReadonlyMap<string, ProgramAnswer>;
}

export interface UnknownWord {
  /** The shell text that gives the word. */
  readonly unknown: string;
  /** Present when some of the word is known: its text, with the unknown expansions in place. */
  readonly parts?: readonly (string | { readonly unknown: string })[];
}

/** Stands for the files that match, or for itself when none does. */
export interface GlobWord {
  readonly glob: string;
}

export type ShellWord = string | UnknownWord | GlobWord;

export interface ShellAssignment {
  readonly name: string;
  readonly value: ShellWord;
}

export interface ShellRedirection {
  /** With its descriptor, if one is written: `>`, `2>>`, `2>&`, `<<`, `<<<`. */
  readonly operator: string;
  /** The file, the descriptor, the here-string, or a heredoc's delimiter. */
  readonly target: ShellWord;
  /** The text of a heredoc, as the command reads it. */
  readonly heredoc?: ShellWord;
  readonly span: Span;
}

export interface ShellCommand {
  /** Without a leading `command`, `builtin` or `exec`. Empty for a bare redirection. */
  readonly argv: readonly ShellWord[];
  readonly runs: "always" | "maybe";
  readonly kind: "program" | "builtin" | "function" | "unknown";
  readonly assignments: readonly ShellAssignment[];
  readonly redirections: readonly ShellRedirection[];
  /** For a command from `eval` or a trap, this and every other span is that of the command that gave its text. */
  readonly span: Span;
  /** The source word of each element of `argv`. */
  readonly wordSpans: readonly Span[];
  /** The indexes in `argv` of the unknown words that may be several arguments, or none. */
  readonly variadic: readonly number[];
}

/** A message that the shell itself would print. */
export interface ShellError {
  readonly message: string;
  readonly span: Span;
  readonly runs: "always" | "maybe";
}

export interface CutShort {
  readonly reason: "steps" | "depth" | "size";
  /** One sentence for the reader. */
  readonly message: string;
  readonly span: Span;
}

export interface ScriptReading {
  /** In the order they would run. After a syntax error: those of the complete lines before it, as in a real shell. */
  readonly commands: readonly ShellCommand[];
  readonly errors: readonly ShellError[];
  /** The script's exit status, where it is known. */
  readonly status?: number;
  /** All that the script would print, where any of it is known. */
  readonly stdout: string | UnknownWord;
  /** Present when a cap was reached: commands may be missing from there on. */
  readonly cutShort?: CutShort;
}

/** A place where bash and dash part ways. */
export interface Difference {
  /** Names the kind of difference, such as `brace-expansion`. */
  readonly id: string;
  readonly text: string;
  readonly span: Span;
  readonly bash: string;
  readonly dash: string;
  /** How to write it for both. */
  readonly portable: string;
}
