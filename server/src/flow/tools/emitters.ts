import { stdinOf } from "../../embedded/shell/inner-programs";
import { invocationOf, UNKNOWN } from "../../embedded/shell/invocation";
import type { Shell } from "../../embedded/shell/shell";
import {
  ancestorsOf,
  type Command,
  isText,
  type Piece,
  piecesOf,
  type Redirection,
  type ShellNode,
  type Word,
} from "../../embedded/shell/tree";
import { query } from "../../incremental/query";
import { type EscapeStyle, unescape } from "../../shell/model/escapes";
import { DIRECTIVE, echoOptionsOf } from "../../shell/print-syntax";
import { type MappedText, MappedTextBuilder } from "../../text/mapped-text";
import { programArgvOf } from "./status";

/** A part of printed text that is known only at run time. */
export interface TextHole {
  /** Of its `UNKNOWN` in the text. */
  readonly offset: number;
  /** The expansion or reference that fills it. Absent for a conversion such as `%5.2f`. */
  readonly piece?: Piece;
}

/** What `echo`, `printf` or `cat <<EOF` prints, less the final line end of `echo`. Each hole is one `UNKNOWN`. */
export interface StaticText {
  readonly text: MappedText;
  readonly holes: readonly TextHole[];
}

/** A command whose standard output is the node's. */
export interface Emitter {
  readonly command: Command;
  /** `dynamic` is `jq`, `python`, `node` or `cat file`. Of an `other` command we know nothing: it may print nothing. */
  readonly kind: "static" | "dynamic" | "other";
  readonly printed?: StaticText;
  /** It is dynamic, or its text starts with `{`. */
  readonly isJson: boolean;
}

/** Where a command's standard output goes. `function` means that its callers decide. */
export type Destination = "stdout" | "stderr" | "nowhere" | "file" | "pipe" | "captured" | "function";

const takesStdout = ({ operator, descriptor = "1" }: Redirection) =>
  operator.startsWith("&>") || (operator.startsWith(">") && descriptor === "1");

function redirectedTo(redirections: readonly Redirection[]): Destination | undefined {
  const last = redirections.findLast(takesStdout);
  if (!last) return undefined;
  const target = `${last.operator === ">&" ? "&" : ""}${last.target.value}`;
  if (target === "&1" || target === "/dev/stdout") return undefined;
  if (target === "&2" || target === "/dev/stderr") return "stderr";
  return target === "/dev/null" || target === "&-" ? "nowhere" : "file";
}

/** The first `exec >…`, which redirects all that follows it. */
export const execRedirectionOf = query((shell: Shell): Command | undefined =>
  shell.commands.find(
    ({ name, words, redirections }) => name === "exec" && words.length === 1 && redirectedTo(redirections),
  ),
);

export function destinationOf(shell: Shell, statement: ShellNode): Destination {
  for (const node of [statement, ...ancestorsOf(statement)]) {
    const redirected = "redirections" in node ? redirectedTo(node.redirections) : undefined;
    if (redirected) return redirected;
    if (node.kind === "substitution") return "captured";
    if (node.kind === "function") return "function";
    if (node.parent?.kind === "pipeline" && node.parent.stages.at(-1) !== node) return "pipe";
  }
  const exec = execRedirectionOf(shell);
  return (exec && exec.start < statement.start && redirectedTo(exec.redirections)) || "stdout";
}

/** The engine may replace such a form even where the shell would not. */
const BRACED_FORM = /\$\{[A-Za-z_]\w*(?::-[^}]*)?\}/g;
const ECHO_TOKEN = new RegExp(String.raw`${BRACED_FORM.source}|\\[^%$\dcxuU]`, "g");
const PRINTF_TOKEN = new RegExp(`${ECHO_TOKEN.source}|${DIRECTIVE.source}`, "g");

const BASH = { bash: true, utf8: true };

class Printer {
  private readonly builder: MappedTextBuilder;
  private readonly holes: TextHole[] = [];

  constructor(source: MappedText) {
    this.builder = new MappedTextBuilder(source);
  }

  echo(args: readonly Word[]): StaticText | undefined {
    const { count, readsEscapes } = echoOptionsOf(
      args.map(({ value = "" }) => value),
      true,
    );
    const words = args.slice(count);
    words.forEach((word, index) => {
      if (index > 0) this.builder.replace(words[index - 1]?.end ?? word.start, word.start, " ");
      this.write(word, readsEscapes ? ECHO_TOKEN : BRACED_FORM);
    });
    return this.result();
  }

  /** The format is used again for as long as arguments are left. */
  printf(args: readonly Word[]): StaticText | undefined {
    const [format, ...values] = args[0]?.value === "--" ? args.slice(1) : args;
    if (!format) return undefined;
    const pending = values.toReversed();
    let left: number;
    do {
      left = pending.length;
      this.write(format, PRINTF_TOKEN, pending);
    } while (pending.length > 0 && pending.length < left);
    return this.result();
  }

  cat(word: Word): StaticText {
    this.write(word);
    return this.result();
  }

  private write(word: Word, special = BRACED_FORM, pending: Word[] = []): void {
    for (const piece of piecesOf(word)) {
      if (!isText(piece)) this.hole(piece.start, piece.end, piece);
      else if (piece.kind === "escape") this.builder.replace(piece.start, piece.end, piece.value);
      else {
        let done = piece.start;
        for (const { 0: token, index } of piece.value.matchAll(special)) {
          this.builder.copy(done, piece.start + index);
          done = piece.start + index + token.length;
          this.convert(token, done - token.length, pending, special === ECHO_TOKEN ? "echo" : "format");
        }
        this.builder.copy(done, piece.end);
      }
    }
  }

  private convert(token: string, start: number, pending: Word[], style: EscapeStyle): void {
    const end = start + token.length;
    if (token.startsWith("$")) return this.hole(start, end);
    const literal = token === "%%" ? "%" : token.startsWith("\\") ? unescape(token, style, BASH).text : undefined;
    if (literal !== undefined) return void this.builder.replace(start, end, literal);
    const value = pending.pop();
    if (token === "%s" || (value && /^%[di]$/.test(token))) return value && this.write(value);
    this.hole(start, end);
  }

  private hole(start: number, end: number, piece?: Piece): void {
    this.holes.push({ offset: this.builder.length, piece });
    this.builder.replace(start, end, UNKNOWN);
  }

  private result(): StaticText {
    return { text: this.builder.build(), holes: this.holes };
  }
}

const hasDollarQuotes = ({ parts }: Word) => parts.some((part) => part.kind === "single-quoted" && part.dollar);

/** What a command prints, wherever that goes. Undefined unless its text is written out in it. */
export function staticTextOf(shell: Shell, command: Command): StaticText | undefined {
  const { program, args = [] } = invocationOf(command) ?? {};
  if (args.some(hasDollarQuotes)) return undefined;
  if (program === "echo") return new Printer(shell.text).echo(args);
  if (program === "printf") return args[0]?.value === "-v" ? undefined : new Printer(shell.text).printf(args);
  const stdin = program === "cat" && args.length === 0 ? stdinOf(command) : undefined;
  const word = stdin?.operator === "<<<" ? stdin.target : stdin?.heredoc?.body;
  return word && new Printer(shell.text).cat(word);
}

const functionNamesOf = query(
  (shell: Shell) => new Set<unknown>(shell.nodes.flatMap((node) => (node.kind === "function" ? node.name : []))),
);

/** In the order of the text. Assignments and calls of the text's own functions are not among them. */
export const emittersOf = query((shell: Shell): readonly Emitter[] =>
  shell.commands
    .filter(({ words, name }) => words.length > 0 && !functionNamesOf(shell).has(name))
    .filter((command) => destinationOf(shell, command) === "stdout")
    .map((command) => {
      const printed = staticTextOf(shell, command);
      if (printed) return { command, kind: "static", printed, isJson: printed.text.text.trimStart().startsWith("{") };
      const isJson = /^(?:jq|python[\d.]*|node(?:js)?|cat)$/.test(programArgvOf(command)[0] ?? "");
      return { command, kind: isJson ? "dynamic" : "other", isJson };
    }),
);

/** Stands for a JSON value that a hole supplies whole. */
export const ANY_VALUE = UNKNOWN;

/** The members of the JSON object that a text is, as `JSON.parse` gives them. Undefined if it is not known to be one. */
export const printedFieldsOf = query(({ text }: StaticText): ReadonlyMap<string, unknown> | undefined => {
  const filled = text.text.replace(/"(?:[^"\\]|\\.)*"?|\0+/gs, (token) =>
    token.startsWith('"') ? token.replaceAll(UNKNOWN, "…") : JSON.stringify(ANY_VALUE),
  );
  try {
    return filled.trimStart().startsWith("{") ? new Map(Object.entries(JSON.parse(filled) as object)) : undefined;
  } catch {
    return undefined;
  }
});
