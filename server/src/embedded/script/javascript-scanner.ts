import type { Span } from "../../text/span";
import { endOfMatch, type PlainToken, type Quote, symbolOf, type Token, type Tokens } from "./tokens";

// The tokens of a JavaScript text that is known to parse, exactly as acorn gives them. With no tree to build, this takes a
// fraction of acorn's time. Where only a parser could tell what a character is, it gives up.

const NUMBER = /0[box][\da-f_]+n?|(?:\d[\d_]*n|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[+-]?\d[\d_]*)?)/iy;
export const STRING = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'/y;
export const COMMENT = /\/\/.*|\/\*[^]*?\*\//y;
const PATTERN = /\/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+\/[a-z]*/y;
export const TEMPLATE_TEXT = /[^`\\$]*(?:(?:\\[^]|\$(?!\{))[^`\\$]*)*/y;
/** It does not match at `<!--` and `-->`, which may start a comment. */
const OPERATOR =
  /(?!<!--|-->)(?:\.\.\.|\?\.(?!\d)|=>|\+\+|--|[=!]==|(?:\*\*|<<|>>>?|&&|\|\||\?\?|[-+*/%&|^<>=!])=?|[.?~])/y;

// V8 parses an assignment to a call, and throws only when it runs. These match wherever one might stand.
const ASSIGNING =
  /\)(?:\s|\/\/.*$|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:(?:in|of)\b|\+\+|--|(?:[-+*/%&|^?]*|<<|>>>?)=(?![=>]))/my;
const STEPPING = /(?:\+\+|--)[\w$.\s]*[([{`'"/]/y;

/** To V8, a `let` that declares nothing is the name of a variable. acorn reports it, which is more use. */
const BINDING = / *[\w$[{]/y;

const BEFORE_PATTERN = /^(?:return|typeof|case|in|instanceof|void|delete|throw|new|do|else|extends)$/;
const BEFORE_EITHER = /^(?:of|yield|await|\+\+|--|\})$/;
const BEFORE_CONDITION = /^(?:if|while|for|with|await)$/;

/** The name bears on how what is around it is read. */
export const isKeyword = (name: string): boolean =>
  name === "let" || BEFORE_PATTERN.test(name) || BEFORE_EITHER.test(name) || BEFORE_CONDITION.test(name);

/** Longer ones could overflow the stack of the patterns above. */
export const LONGEST_SCANNED = 2_000_000;

const isDigit = (code: number) => code >= 48 && code <= 57;
const startsName = (code: number) =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || code === 36;
const continuesName = (code: number) => startsName(code) || isDigit(code);

class Scanner {
  private readonly tokens: Token[] = [];
  private readonly comments: Span[] = [];
  /** For each open brace, whether it is the `${` of a template. */
  private readonly braces: boolean[] = [];
  /** The index of each open parenthesis, and of the one that was closed last. */
  private readonly parentheses: number[] = [];
  private lastClosed = 0;
  private at = 0;

  constructor(private readonly text: string) {}

  scan(): Tokens | undefined {
    const { text } = this;
    while (this.at < text.length) {
      const code = text.charCodeAt(this.at);
      if (code === 32 || (code >= 9 && code <= 13)) this.at++;
      else if (!(startsName(code) ? this.takeName() : this.takeOther(text.charAt(this.at), code))) return undefined;
    }
    return { tokens: this.tokens, comments: this.comments };
  }

  private takeOther(character: string, code: number): boolean {
    switch (character) {
      case '"':
      case "'":
        return this.takeString(character);
      case "`":
        return this.takeTemplateText(this.at + 1);
      case "/":
        return this.takeSlash();
      case "{":
        this.braces.push(false);
        break;
      case "}":
        if (this.braces.length === 0) return false;
        this.add("punctuation", this.at + 1);
        return !this.braces.pop() || this.takeTemplateText(this.at);
      case "(":
        this.parentheses.push(this.tokens.length);
        break;
      case ")":
        if (this.isAt(ASSIGNING)) return false;
        this.lastClosed = this.parentheses.pop() ?? 0;
        break;
      case "[":
      case "]":
      case ",":
      case ";":
      case ":":
        break;
      case ".":
        if (startsName(this.text.charCodeAt(this.at + 1))) break;
        return isDigit(this.text.charCodeAt(this.at + 1)) ? this.takeNumber() : this.take("punctuation", OPERATOR);
      default:
        if (isDigit(code)) return this.takeNumber();
        return !((character === "+" || character === "-") && this.isAt(STEPPING)) && this.take("punctuation", OPERATOR);
    }
    return this.add("punctuation", this.at + 1);
  }

  private isAt(pattern: RegExp, start = this.at): boolean {
    return endOfMatch(pattern, this.text, start) > start;
  }

  private take(kind: PlainToken["kind"], pattern: RegExp): boolean {
    const end = endOfMatch(pattern, this.text, this.at);
    return end > this.at && this.add(kind, end);
  }

  private takeName(): boolean {
    const { text } = this;
    let end = this.at + 1;
    while (end < text.length && continuesName(text.charCodeAt(end))) end++;
    const isLet = end - this.at === 3 && text.startsWith("let", this.at);
    return (!isLet || this.isAt(BINDING, end)) && this.add("name", end);
  }

  private add(kind: PlainToken["kind"], end: number): true {
    this.tokens.push({ kind, start: this.at, end, text: this.text.slice(this.at, end) });
    this.at = end;
    return true;
  }

  private addString(start: number, end: number, content: Span, quote: Quote): void {
    const text = this.text.slice(content.start, content.end);
    this.tokens.push({ kind: "string", start, end, text, content, quote, prefix: "" });
    this.at = end;
  }

  /** An old octal such as `010` takes no fraction, so it is left to acorn. */
  private takeNumber(): boolean {
    const isOctal = this.text[this.at] === "0" && isDigit(this.text.charCodeAt(this.at + 1));
    return !isOctal && this.take("other", NUMBER);
  }

  private takeString(quote: Quote): boolean {
    const end = endOfMatch(STRING, this.text, this.at);
    if (end === this.at) return false;
    this.addString(this.at, end, { start: this.at + 1, end: end - 1 }, quote);
    return true;
  }

  private takeTemplateText(start: number): boolean {
    const end = endOfMatch(TEMPLATE_TEXT, this.text, start);
    const isLast = this.text[end] === "`";
    this.addString(this.at, isLast ? end + 1 : end, { start, end }, "`");
    if (isLast) return true;
    this.braces.push(true);
    return this.text.startsWith("${", end) && this.add("punctuation", end + 2);
  }

  private takeSlash(): boolean {
    const end = endOfMatch(COMMENT, this.text, this.at);
    if (end > this.at) {
      this.comments.push({ start: this.at, end });
      this.at = end;
      return true;
    }
    const meaning = this.slashMeaning();
    return meaning === "pattern"
      ? this.take("other", PATTERN)
      : meaning === "division" && this.take("punctuation", OPERATOR);
  }

  private slashMeaning(): "pattern" | "division" | undefined {
    const { tokens } = this;
    const last = tokens.at(-1);
    if (!last) return "pattern";
    const symbol = symbolOf(last);
    if (BEFORE_EITHER.test(symbol)) return undefined;
    if (last.kind === "punctuation" && symbol !== ")" && symbol !== "]") return "pattern";
    if (BEFORE_PATTERN.test(symbol)) return symbolOf(tokens.at(-2)).endsWith(".") ? undefined : "pattern";
    // A line end may close a statement, and so may a condition's `)` open one.
    const mayStartStatement =
      /[\r\n\u2028\u2029]/.test(this.text.slice(last.end, this.at)) ||
      (symbol === ")" && BEFORE_CONDITION.test(symbolOf(tokens[this.lastClosed - 1])));
    return mayStartStatement ? undefined : "division";
  }
}

export const scanValid = (text: string): Tokens | undefined => new Scanner(text).scan();
