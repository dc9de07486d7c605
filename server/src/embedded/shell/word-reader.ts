import { lineStartAt } from "../../text/lines";
import { GAP, type Scanner } from "./scanner";
import { isText, type List, type Parameter, type Part, piecesOf, type Quoted, type Word } from "./tree";

/** How the characters of some stretch are read. */
interface Mode {
  /** A run of characters with no special meaning. */
  readonly plain: RegExp;
  /** The characters that end the stretch, outside any parentheses that it counts. */
  readonly stops: string;
  /** What a backslash protects: anything, if absent. */
  readonly escapable?: string;
  /** The quote characters that open quotes here. */
  readonly quotes: string;
  readonly countsParentheses?: boolean;
}

const WORD: Mode = { plain: /[^ \t\n|&;()<>'"\\$`\0]+/y, stops: " \t\n|&;()<>", quotes: `'"` };
const REGEX: Mode = { ...WORD, stops: " \t\n)", countsParentheses: true };
const PARENTHESES: Mode = { ...WORD, stops: ")", countsParentheses: true };
const DOUBLE: Mode = { plain: /[^"\\$`\0]+/y, stops: '"', escapable: '$`"\\\n', quotes: "" };
const HEREDOC: Mode = { plain: /[^\\$`\0]+/y, stops: "", escapable: "$`\\\n", quotes: "" };
const SUBSCRIPT: Mode = { plain: /[^\]}'"\\$`\0]+/y, stops: "]}", quotes: `'"` };
const OPERAND: Mode = { ...SUBSCRIPT, stops: "}" };
/** In `"${x:-'a'}"` the single quotes are plain characters. */
const QUOTED_OPERAND: Mode = { ...OPERAND, escapable: '$`"\\\n}', quotes: '"' };

const ANSI_ESCAPE = /\\(?:x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|[0-7]{1,3}|[^\0])/y;
const ANSI_LETTERS = "abeEfnrtv\\'\"?";
const ANSI_VALUES = "\x07\b\x1b\x1b\f\n\r\t\v\\'\"?";

function decodeAnsi(escape: string): string {
  const code = /^\\[xu]./.test(escape) ? parseInt(escape.slice(2), 16) : parseInt(escape.slice(1), 8);
  return Number.isNaN(code)
    ? (ANSI_VALUES[ANSI_LETTERS.indexOf(escape.charAt(1))] ?? escape)
    : String.fromCharCode(code);
}

export function wordOf(start: number, end: number, parts: readonly Part[]): Word {
  const pieces = piecesOf({ parts });
  const value = pieces.every(isText) ? pieces.map((piece) => piece.value).join("") : undefined;
  return { kind: "word", start, end, parts, value };
}

/** Reads words: quotes, escapes, expansions and holes. */
export class WordReader {
  /** Where the first quotes that span lines open. If others never close, the missing quote is likely these ones'. */
  private firstMultilineQuotes = Infinity;

  constructor(
    private readonly scanner: Scanner,
    /** Reads the statements of a substitution, up to its `)` or the scanner's end. */
    private readonly readList: () => List,
  ) {}

  /** Empty if no word starts here. */
  word(): Word {
    return this.wordFrom(() => this.parts(WORD));
  }

  /** The right side of `=~`. */
  regex(): Word {
    return this.wordFrom(() => this.parts(REGEX));
  }

  /** Reads to the scanner's end. */
  heredocBody(quoted: boolean): Word {
    return this.wordFrom(() => (quoted ? this.verbatim(/[^\0]+/y, "") : this.parts(HEREDOC)));
  }

  /** `(( … ))`, if that is what starts here. */
  arithmeticWord(): Word | undefined {
    return this.opensArithmetic(0) ? this.wordFrom(() => [this.arithmetic("((")]) : undefined;
  }

  private wordFrom(read: () => Part[]): Word {
    const start = this.scanner.at;
    const parts = read();
    return wordOf(start, this.scanner.at, parts);
  }

  private parts(mode: Mode): Part[] {
    const { scanner } = this;
    const parts: Part[] = [];
    let open = 0;
    while (!scanner.done) {
      const character = scanner.peek();
      const special = this.special(mode);
      if (special) parts.push(special);
      else if (scanner.look(mode.plain)) this.addLiteral(parts, mode.plain);
      else {
        const extendedGlob = mode === WORD && /[?*+@!]/.test(scanner.peek(-1)) && parts.at(-1)?.kind === "literal";
        if (character === "(" && (mode.countsParentheses || extendedGlob || open > 0)) open++;
        else if (character === ")" && open > 0) open--;
        else if (open === 0 && mode.stops.includes(character)) break;
        this.addLiteral(parts, /[^]/y);
      }
    }
    return parts;
  }

  private addLiteral(parts: Part[], pattern: RegExp): void {
    const last = parts.at(-1);
    const start = this.scanner.at;
    const value = this.scanner.take(pattern);
    const end = this.scanner.at;
    if (last?.kind === "literal") parts[parts.length - 1] = { ...last, end, value: last.value + value };
    else parts.push({ kind: "literal", start, end, value });
  }

  private special(mode: Mode): Part | undefined {
    const character = this.scanner.peek();
    switch (character) {
      case GAP:
        return this.gap();
      case "\\":
        return this.escape(mode);
      case "'":
      case '"':
        return mode.quotes.includes(character) ? this.quoted(false) : undefined;
      case "`":
        return this.backticks();
      case "$":
        return this.dollar(mode);
      case "<":
      case ">":
        return mode === WORD && this.scanner.peek(1) === "(" ? this.substitution(`${character}(`) : undefined;
      default:
        return undefined;
    }
  }

  private gap(): Part | undefined {
    const { gap } = this.scanner;
    if (!gap) return undefined;
    const { start, end, template, constant } = gap;
    this.scanner.at = end;
    return constant ? { kind: "escape", start, end, value: constant } : { kind: "hole", start, end, template };
  }

  private escape({ escapable }: Mode): Part | undefined {
    const { scanner } = this;
    const next = scanner.peek(1);
    if (next === "" || next === GAP || escapable?.includes(next) === false) return undefined;
    const start = scanner.at;
    scanner.at += 2;
    return { kind: "escape", start, end: scanner.at, value: next === "\n" ? "" : next };
  }

  /** Text in which only gaps, and the escapes of `$'…'`, mean anything. */
  private verbatim(plain: RegExp, closer: string): Part[] {
    const { scanner } = this;
    const parts: Part[] = [];
    while (!scanner.done && scanner.peek() !== closer) {
      const start = scanner.at;
      if (scanner.look(plain)) this.addLiteral(parts, plain);
      else if (scanner.look(ANSI_ESCAPE)) {
        const value = decodeAnsi(scanner.take(ANSI_ESCAPE));
        parts.push({ kind: "escape", start, end: scanner.at, value });
      } else {
        const gap = this.gap();
        if (gap) parts.push(gap);
        else this.addLiteral(parts, /[^]/y);
      }
    }
    return parts;
  }

  private quoted(dollar: boolean): Quoted {
    const { scanner } = this;
    const start = scanner.at;
    const quote = scanner.peek(dollar ? 1 : 0);
    scanner.at += dollar ? 2 : 1;
    const parts = quote === '"' ? this.parts(DOUBLE) : this.verbatim(dollar ? /[^'\\\0]+/y : /[^'\0]+/y, quote);
    if (parts.some((part) => part.kind === "literal" && part.value.includes("\n"))) {
      this.firstMultilineQuotes = Math.min(this.firstMultilineQuotes, start);
    }
    if (!scanner.skip(quote)) {
      scanner.giveUp(Math.min(this.firstMultilineQuotes, lineStartAt(scanner.text, start)));
    }
    return { kind: quote === '"' ? "double-quoted" : "single-quoted", start, end: scanner.at, dollar, parts };
  }

  private dollar(mode: Mode): Part | undefined {
    const { scanner } = this;
    const start = scanner.at;
    const next = scanner.peek(1);
    if (next === "{") return this.bracedParameter(mode);
    if (next === "(") return this.opensArithmetic(1) ? this.arithmetic("$((") : this.substitution("$(");
    if (next !== "" && mode.quotes.includes(next)) return this.quoted(true);
    const name = next && scanner.take(/\$(?:[A-Za-z_]\w*|[\d@*#?$!-])/y).slice(1);
    if (!name) return undefined;
    return { kind: "parameter", start, end: scanner.at, name, braced: false, indexed: false, parts: [] };
  }

  private bracedParameter(outer: Mode): Parameter {
    const { scanner } = this;
    const start = scanner.at;
    scanner.at += 2;
    const prefix = (scanner.take(/[#!](?=[\w@*])/y) || undefined) as Parameter["prefix"];
    const name = scanner.take(/[A-Za-z_]\w*|\d+|[@*#?$!-]/y);
    const indexed = scanner.skip("[");
    const subscript = indexed ? scanner.nested(() => this.parts(SUBSCRIPT)) : [];
    if (indexed) scanner.skip("]");
    const operator = scanner.take(/:?[-=+?]|##?|%%?|\/[/#%]?|\^\^?|,,?|[:@]/y) || undefined;
    const quoted = outer.escapable !== undefined && /[-=+?]/.test(operator ?? "");
    const parts = subscript.concat(scanner.nested(() => this.parts(quoted ? QUOTED_OPERAND : OPERAND)));
    if (!scanner.skip("}")) scanner.giveUp(start);
    return { kind: "parameter", start, end: scanner.at, name, braced: true, prefix, indexed, operator, parts };
  }

  /** Whether `((` stands there and `))` closes it. Otherwise it is two parentheses, as in `$((a) | b)`. */
  private opensArithmetic(ahead: number): boolean {
    const { scanner } = this;
    if (scanner.peek(ahead) !== "(" || scanner.peek(ahead + 1) !== "(") return false;
    for (let at = ahead + 2, open = 0; scanner.peek(at) !== ""; at++) {
      if (scanner.peek(at) === "(") open++;
      else if (scanner.peek(at) === ")" && open-- === 0) return scanner.peek(at + 1) === ")";
    }
    return true;
  }

  private arithmetic(opener: string): Part {
    const { scanner } = this;
    const start = scanner.at;
    scanner.at += opener.length;
    const parts = scanner.nested(() => this.parts(PARENTHESES));
    if (!scanner.skip("))")) scanner.giveUp(start);
    return { kind: "arithmetic", start, end: scanner.at, parts };
  }

  private substitution(opener: "$(" | "<(" | ">("): Part {
    const { scanner } = this;
    const start = scanner.at;
    scanner.at += 2;
    const body = scanner.nested(this.readList);
    if (!scanner.skip(")")) scanner.giveUp(start);
    return { kind: "substitution", start, end: scanner.at, opener, body };
  }

  private backticks(): Part {
    const { scanner } = this;
    const start = scanner.at++;
    let length = 0;
    while (!["", "`"].includes(scanner.peek(length))) length += scanner.peek(length) === "\\" ? 2 : 1;
    const inside = { start: scanner.at, end: Math.min(scanner.at + length, scanner.end) };
    // The shell takes these backslashes off and parses what is left, which is no longer this text.
    const rewritten = /\\[`$\\"]/.test(scanner.text.slice(inside.start, inside.end));
    const unknown: List = { kind: "list", ...inside, statements: [{ kind: "unknown", ...inside, redirections: [] }] };
    const body = scanner.upTo(inside.end, rewritten ? () => unknown : this.readList);
    if (!scanner.skip("`")) scanner.giveUp(start);
    return { kind: "substitution", start, end: scanner.at, opener: "`", body };
  }
}
