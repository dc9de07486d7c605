import { isEscaped } from "../../text/escape";
import { declaresVariables } from "./builtins";
import { GAP, type Scanner } from "./scanner";
import type { Assignment, Command, Heredoc, List, Redirection, Word } from "./tree";
import { wordOf, WordReader } from "./word-reader";

const REDIRECTION = /(?:\d+|\{[A-Za-z_]\w*\})?(?:<<[<-]?|<[&>]|>[>&|]|[<>](?!\())|&>>?/y;
const ASSIGNMENT = /[A-Za-z_]\w*(?:\[[^\]\s]*\])?\+?=/y;

/** A redirection whose heredoc starts on the next line. */
type OpenRedirection = Redirection & { heredoc?: Heredoc };

/** Reads simple commands, with their assignments, redirections and heredocs. */
export class CommandReader {
  readonly words: WordReader;
  private awaitingBody: OpenRedirection[] = [];

  constructor(
    private readonly scanner: Scanner,
    readList: () => List,
  ) {
    this.words = new WordReader(scanner, () => {
      // A line break inside a substitution starts only the heredocs that were opened in it.
      const outer = this.awaitingBody;
      this.awaitingBody = [];
      const list = readList();
      this.awaitingBody = outer;
      return list;
    });
  }

  /** Undefined if none starts here. */
  command(): Command | undefined {
    const { scanner } = this;
    const start = scanner.at;
    const arithmetic = this.words.arithmeticWord();
    const words = arithmetic ? [arithmetic] : scanner.look(/\[\[[ \t\n]/y) ? this.testWords() : [];
    const assignments: Assignment[] = [];
    const declarations: Assignment[] = [];
    const redirections: Redirection[] = [];
    // After `]]` or `))`, a word starts something else, as in `if ((x)) then`.
    const isClosed = words.length > 0;
    let end = scanner.at;
    for (; ; end = scanner.at) {
      scanner.skipBlanks();
      const item = this.redirection() ?? (isClosed ? undefined : this.itemAfter(words[0]));
      if (!item) break;
      if (item.kind === "redirection") redirections.push(item);
      else if (item.kind === "word") words.push(item);
      else (words.length === 0 ? assignments : declarations).push(item);
    }
    if (end === start) return undefined;
    const name = arithmetic ? "((" : words[0]?.value;
    return { kind: "command", start, end, name, assignments, words, declarations, redirections };
  }

  /** The redirections that follow a compound command. */
  redirections(): Redirection[] {
    return this.repeat(() => this.redirection());
  }

  /** The next word on this line, if there is one. */
  nextWord(): Word | undefined {
    this.scanner.skipBlanks();
    const word = this.words.word();
    return word.end > word.start ? word : undefined;
  }

  restOfWords(): Word[] {
    return this.repeat(() => this.nextWord());
  }

  /** Takes a line break, and the bodies of the heredocs that wait for it. */
  lineBreak(): boolean {
    if (!this.scanner.skip("\n")) return false;
    for (const redirection of this.awaitingBody.splice(0)) redirection.heredoc = this.heredoc(redirection);
    return true;
  }

  skipLines(): void {
    do this.scanner.skipBlanks();
    while (this.lineBreak());
  }

  private itemAfter(name: Word | undefined): Assignment | Word | undefined {
    const mayAssign = !name || declaresVariables(name.value);
    return (mayAssign ? this.assignment() : undefined) ?? this.nextWord();
  }

  private repeat<Item>(read: () => Item | undefined): Item[] {
    const items: Item[] = [];
    for (;;) {
      this.scanner.skipBlanks();
      const item = read();
      if (!item) return items;
      items.push(item);
    }
  }

  /** Up to `]]`, where operators are words too. */
  private testWords(): Word[] {
    const { scanner } = this;
    const words: Word[] = [];
    const opening = scanner.at;
    for (let last = ""; last !== "]]";) {
      this.skipLines();
      const start = scanner.at;
      const operator = last === "=~" ? "" : scanner.take(/&&|\|\||[()<>]/y);
      const span = { start, end: scanner.at };
      const read = () => (last === "=~" ? this.words.regex() : this.words.word());
      const word = operator ? wordOf(start, span.end, [{ kind: "literal", ...span, value: operator }]) : read();
      if (word.start === word.end) {
        scanner.giveUp(opening);
        break;
      }
      words.push(word);
      last = scanner.text.slice(word.start, word.end);
    }
    return words;
  }

  private assignment(): Assignment | undefined {
    const { scanner } = this;
    const start = scanner.at;
    const target = scanner.take(ASSIGNMENT);
    if (!target) return undefined;
    const value = this.words.word();
    const elements = value.start === value.end && scanner.skip("(") ? this.elements(start) : undefined;
    const name = target.slice(0, target.search(/\W/));
    const flags = { append: target.endsWith("+="), indexed: target.includes("[") };
    return { kind: "assignment", start, end: scanner.at, name, ...flags, value, elements };
  }

  private elements(opening: number): Word[] {
    const words = this.repeat(() => {
      this.skipLines();
      return this.nextWord();
    });
    if (!this.scanner.skip(")")) this.scanner.giveUp(opening);
    return words;
  }

  private redirection(): Redirection | undefined {
    const { scanner } = this;
    const start = scanner.at;
    const opener = scanner.take(REDIRECTION);
    if (!opener) return undefined;
    const split = opener.search(/[<>&]/);
    const operator = opener.slice(split) as Redirection["operator"];
    const descriptor = opener.slice(0, split) || undefined;
    scanner.skipBlanks();
    const target = this.words.word();
    if (target.start === target.end) scanner.unknown.push({ start, end: scanner.at });
    const redirection: Redirection = { kind: "redirection", start, end: scanner.at, descriptor, operator, target };
    if (operator === "<<" || operator === "<<-") this.awaitingBody.push(redirection);
    return redirection;
  }

  private heredoc({ operator, target }: Redirection): Heredoc {
    const { scanner } = this;
    const start = scanner.at;
    const written = scanner.text.slice(target.start, target.end);
    const quoted = /['"\\]/.test(written);
    const delimiter = target.value ?? written.replace(/['"\\]/g, "");
    if (delimiter === "" || delimiter.includes(GAP)) scanner.unknown.push({ start, end: scanner.end });

    let end: number | undefined;
    for (let continued = false; end === undefined && !scanner.done;) {
      const line = scanner.text.slice(scanner.at, scanner.lineEnd());
      if (!continued && (operator === "<<-" ? line.replace(/^\t+/, "") : line) === delimiter) end = scanner.at;
      continued = !quoted && isEscaped(line, line.length);
      scanner.at = Math.min(scanner.at + line.length + 1, scanner.end);
    }
    const next = scanner.at;
    scanner.at = start;
    const body = scanner.upTo(end ?? next, () => this.words.heredocBody(quoted));
    scanner.at = next;
    return { kind: "heredoc", start, end: body.end, quoted, closed: end !== undefined, body };
  }
}
