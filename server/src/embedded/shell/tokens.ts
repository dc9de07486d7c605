import type { Span } from "../../text/span";
import type { CommandReader } from "./command-reader";
import type { Scanner } from "./scanner";
import type { Command, Redirection, Word } from "./tree";

/** A whole simple command, the header of a compound one, a keyword or an operator. */
export interface ShellToken extends Span {
  /** `command`, `for`, `case`, `pattern`, `function`, or else the keyword or operator itself. */
  readonly symbol: string;
  readonly command?: Command;
  /** The variable of a `for`, the subject of a `case` or the name of a function. */
  readonly subject?: Word;
  /** The words of a `for`, or the patterns of a case arm. */
  readonly words?: readonly Word[];
  /** Those that follow a token that closes a compound command. */
  readonly redirections?: readonly Redirection[];
  readonly negated?: boolean;
}

export const CLOSERS = ["fi", "done", "esac", "}", ")"];
export const ARM_TERMINATORS = [";;", ";&", ";;&"] as const;

const whole = (words: string) => new RegExp(`(?:${words})(?![^ \\t\\n;&|()<>])`, "y");
const KEYWORD = whole("if|then|elif|else|fi|while|until|do|done|for|select|case|esac|function|[{}]");
const PREFIX = whole("!|time(?:[ \\t]+-p)?");
const IN = whole("in");
const ESAC = whole("esac");
const OPERATOR = /;;&|;[;&]?|&&|&(?!>)|\|[|&]?|[()]/y;
const EMPTY_PARENTHESES = /\([ \t]*\)/y;

/** Reads tokens up to the scanner's end or, in a substitution, up to the `)` that closes it. */
export function readTokens(scanner: Scanner, commands: CommandReader, inParentheses: boolean): ShellToken[] {
  const tokens: ShellToken[] = [];
  let open = 0;
  let expectsPattern = false;
  for (;;) {
    if (expectsPattern) commands.skipLines();
    const negated = !expectsPattern && readPrefixes(scanner);
    if (scanner.done || (inParentheses && open === 0 && scanner.peek() === ")")) return tokens;
    const token: ShellToken =
      expectsPattern && !scanner.look(ESAC) ? readPatterns(scanner, commands) : readToken(scanner, commands);
    tokens.push(negated ? { ...token, negated } : token);
    if (token.symbol === "(") open++;
    if (token.symbol === ")" && open > 0) open--;
    expectsPattern = token.symbol === "case" || ARM_TERMINATORS.some((symbol) => symbol === token.symbol);
  }
}

/** Skips `!` and `time`, and tells whether they negate what follows. */
function readPrefixes(scanner: Scanner): boolean {
  for (let negated = false; ;) {
    scanner.skipBlanks();
    const prefix = scanner.take(PREFIX);
    if (!prefix) return negated;
    if (prefix === "!") negated = !negated;
  }
}

function readToken(scanner: Scanner, commands: CommandReader): ShellToken {
  const start = scanner.at;
  if (commands.lineBreak()) return { symbol: "\n", start, end: start + 1 };
  const keyword = scanner.take(KEYWORD);
  if (keyword === "for" || keyword === "select") return readFor(scanner, commands, start);
  if (keyword === "case") return readCase(scanner, commands, start);
  if (keyword === "function") {
    const subject = commands.nextWord();
    scanner.skipBlanks();
    scanner.take(EMPTY_PARENTHESES);
    return { symbol: "function", start, end: scanner.at, subject };
  }

  const command = keyword ? undefined : commands.command();
  if (command?.words.length === 1 && scanner.take(EMPTY_PARENTHESES)) {
    return { symbol: "function", start, end: scanner.at, subject: command.words[0] };
  }
  if (command) return { symbol: "command", start, end: command.end, command };

  const symbol = keyword || scanner.take(OPERATOR) || scanner.take(/[^]/y);
  const end = scanner.at;
  const redirections = CLOSERS.includes(symbol) ? commands.redirections() : [];
  return { symbol, start, end: redirections.at(-1)?.end ?? end, redirections };
}

function readFor(scanner: Scanner, commands: CommandReader, start: number): ShellToken {
  scanner.skipBlanks();
  const header = commands.words.arithmeticWord();
  const subject = header ? undefined : commands.nextWord();
  commands.skipLines();
  const words = header ? [header] : scanner.take(IN) ? commands.restOfWords() : [];
  scanner.skip(";");
  return { symbol: "for", start, end: scanner.at, subject, words };
}

function readCase(scanner: Scanner, commands: CommandReader, start: number): ShellToken {
  const subject = commands.nextWord();
  commands.skipLines();
  return { symbol: scanner.take(IN) ? "case" : "unknown", start, end: scanner.at, subject };
}

function readPatterns(scanner: Scanner, commands: CommandReader): ShellToken {
  const start = scanner.at;
  const words: Word[] = [];
  scanner.skip("(");
  do {
    const word = commands.nextWord();
    if (!word) return { symbol: "unknown", start, end: scanner.at };
    words.push(word);
    scanner.skipBlanks();
  } while (scanner.skip("|"));
  return { symbol: scanner.skip(")") ? "pattern" : "unknown", start, end: scanner.at, words };
}
