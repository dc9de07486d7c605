import { scanTemplate } from "../syntax/strings/template";
import { isEscaped } from "../text/escape";
import { lineEndAt } from "../text/lines";

// Where the engine takes each `{{…}}` of a shell script to stand. This follows the engine's own small reading of
// the shell, including where that gives up, so it must not be replaced by a real parser.

/** `unplaced` is every span from where the engine gives up. It treats them as any other word, and warns of none. */
export type ScriptPosition = "heredoc" | "backquotes" | "unplaced";

type Context =
  | "script"
  | "substitution"
  | "comment"
  | "single"
  | "ansi"
  | "double"
  | "backquotes"
  | "parameter"
  | "quoted-parameter"
  | "arithmetic"
  | "brackets"
  | "heredoc";

interface Frame {
  readonly context: Context;
  /** The end of the heredoc body that holds it, or of the script. */
  readonly limit: number;
  /** Open parentheses or brackets. */
  depth: number;
  /** For a heredoc body: where reading goes on after it, and the heredocs whose bodies come next. */
  readonly after?: { readonly at: number; readonly queue: Heredoc[] };
}

interface Heredoc {
  readonly delimiter: string;
  readonly quoted: boolean;
  readonly stripsTabs: boolean;
}

const MASK = "\ue000";
const DEEPEST = 200;
const SEPARATORS = " \t\n;&|()<>";
const CLOSERS: Partial<Record<Context, string>> = {
  single: "'",
  ansi: "'",
  double: '"',
  backquotes: "`",
  parameter: "}",
  "quoted-parameter": "}",
};
const HEREDOC_OPERATOR = /<<(-?)[ \t]*((?:'[^']*'|"[^"]*"|\\[^]|[^ \t\n;&|()<>'"\\])*)/y;

/** By the offset of its `{{`, each span that is directly in an unquoted heredoc, in backquotes, or unplaced. */
export function scriptPositions(script: string, shell: "sh" | "bash"): ReadonlyMap<number, ScriptPosition> {
  const positions = new Map<number, ScriptPosition>();
  const spans = scanTemplate(script).filter((span) => span.source !== "{{");
  if (spans.some((span) => span.source.includes("\n"))) return new Map(spans.map(({ start }) => [start, "unplaced"]));
  const masked = spans.map(
    (span, index) => script.slice(spans[index - 1]?.end, span.start) + MASK.repeat(span.source.length),
  );
  const reader = new ScriptReader(masked.join("") + script.slice(spans.at(-1)?.end), shell);
  for (const { start } of spans) {
    const context = reader.contextAt(start);
    if (context === "heredoc" || context === "backquotes" || context === "unplaced") positions.set(start, context);
  }
  return positions;
}

class ScriptReader {
  private at = 0;
  private lost = false;
  private atWordStart = true;
  private pending: Heredoc[] = [];
  private readonly outer: Frame[] = [];
  private frame: Frame;

  constructor(
    private readonly text: string,
    private readonly shell: "sh" | "bash",
  ) {
    this.frame = { context: "script", limit: text.length, depth: 0 };
  }

  /** Reads on until it has passed an offset, and gives the context that it was in then. */
  contextAt(offset: number): Context | "unplaced" | undefined {
    let context: Context | undefined;
    while (!this.lost && this.at <= offset) {
      context = this.at < this.frame.limit ? this.frame.context : undefined;
      this.step();
    }
    return this.lost ? "unplaced" : context;
  }

  private step(): void {
    const { context, limit } = this.frame;
    const character = this.text.charAt(this.at);
    if (this.at >= limit) this.endBody();
    else if (character === CLOSERS[context]) this.close(1);
    else if (context === "script" || context === "substitution") this.inCommand(character);
    else if (context === "comment" && character === "\n") this.close(0);
    else if (context === "comment" || context === "single") this.at++;
    else if (context === "ansi" && character === "\\" && this.shell === "sh") this.lost = true;
    else if (context === "ansi" || context === "backquotes") this.at += character === "\\" ? 2 : 1;
    else if (context === "arithmetic" || context === "brackets") this.inArithmetic(character);
    else if (context === "parameter" || context === "quoted-parameter") this.inParameter(character);
    else this.inExpandedText(character, true);
  }

  private inCommand(character: string): void {
    const { atWordStart, frame } = this;
    if (this.sees("\\\n")) {
      this.at += 2;
      return;
    }
    this.atWordStart = SEPARATORS.includes(character);
    const inSubstitution = frame.context === "substitution";
    if (atWordStart && character === "#") this.open("comment", 1);
    else if (atWordStart && this.sees("((")) this.open("arithmetic", 2);
    else if (atWordStart && inSubstitution && this.seesWord("case")) this.lost = true;
    else if (character === ")" && inSubstitution && frame.depth === 0) this.close(1);
    else if (character === "(" || character === ")") this.count(character === "(");
    else if (this.sees("<<<")) this.at += 3;
    else if (this.sees("<<")) this.queueHeredoc();
    else if (character === "\n") this.startBodies(this.at + 1, this.pending.splice(0).reverse());
    else this.inWord(character, false);
  }

  private inParameter(character: string): void {
    const quoted = this.frame.context === "quoted-parameter";
    if (character === "{" || (quoted && character === "'")) this.lost = true;
    else this.inWord(character, quoted);
  }

  private inArithmetic(character: string): void {
    const [open, close, end] = this.frame.context === "brackets" ? ["[", "]", "]"] : ["(", ")", "))"];
    if (character === "'" || character === '"') this.lost = true;
    else if (character === open || (character === close && this.frame.depth > 0)) this.count(character === open);
    else if (character !== close) this.inExpandedText(character, true);
    else if (this.sees(end)) this.close(end.length);
    else this.lost = true;
  }

  private inWord(character: string, quoted: boolean): void {
    if (character === "'") this.open("single", 1);
    else if (character === '"') this.open("double", 1);
    else this.inExpandedText(character, quoted);
  }

  private inExpandedText(character: string, quoted: boolean): void {
    if (character === "`") this.open("backquotes", 1);
    else if (character !== "$") this.at += character === "\\" ? 2 : 1;
    else if (this.sees("$((")) this.open("arithmetic", 3);
    else if (this.sees("$(")) this.open("substitution", 2);
    else if (this.sees("${")) this.open(quoted ? "quoted-parameter" : "parameter", 2);
    else if (this.sees("$[") && this.shell === "sh") this.lost = true;
    else if (this.sees("$[")) this.open("brackets", 2);
    else if (this.sees("$'") && !quoted) this.open("ansi", 2);
    else this.at++;
  }

  private queueHeredoc(): void {
    HEREDOC_OPERATOR.lastIndex = this.at;
    const [operator = "", dash, word = ""] = HEREDOC_OPERATOR.exec(this.text) ?? [];
    const delimiter = word.replace(/'([^']*)'|"([^"]*)"|\\([^])/g, "$1$2$3");
    this.lost = delimiter === "" || /[$`\ue000]/.test(delimiter);
    this.pending.push({ delimiter, quoted: delimiter !== word, stripsTabs: dash === "-" });
    this.at += operator.length;
  }

  /** Enters the first unquoted body of the queue, which is in reverse order, and passes over the quoted ones before it. */
  private startBodies(start: number, queue: Heredoc[]): void {
    this.at = start;
    this.atWordStart = true;
    for (let heredoc = queue.pop(); heredoc; heredoc = queue.pop()) {
      const body = this.findBody(heredoc);
      if (!body) this.lost = true;
      else if (heredoc.quoted) this.at = body.next;
      else this.push({ context: "heredoc", limit: body.end, depth: 0, after: { at: body.next, queue } });
      if (!body || !heredoc.quoted) return;
    }
  }

  private findBody({ delimiter, quoted, stripsTabs }: Heredoc): { end: number; next: number } | undefined {
    const inSubstitution = [...this.outer, this.frame].some((frame) => frame.context === "substitution");
    for (let start = this.at; start < this.frame.limit;) {
      const end = lineEndAt(this.text, start);
      const line = stripsTabs ? this.text.slice(start, end).replace(/^\t+/, "") : this.text.slice(start, end);
      if (line === delimiter) return { end: start, next: end + 1 };
      if (inSubstitution && line.startsWith(delimiter) && line.includes(")", delimiter.length)) {
        return this.shell === "bash" ? { end: start, next: end - line.length + delimiter.length } : undefined;
      }
      if (!quoted && isEscaped(line, line.length)) return undefined;
      start = end + 1;
    }
    return undefined;
  }

  private endBody(): void {
    const { after } = this.frame;
    if (!after) this.lost = true;
    else {
      this.close(0);
      this.startBodies(after.at, after.queue);
    }
  }

  private sees(text: string): boolean {
    return this.text.startsWith(text, this.at);
  }

  private seesWord(word: string): boolean {
    return this.sees(word) && SEPARATORS.includes(this.text.charAt(this.at + word.length));
  }

  private count(opens: boolean): void {
    this.frame.depth += opens ? 1 : -1;
    this.at++;
  }

  private open(context: Context, length: number): void {
    this.push({ context, limit: this.frame.limit, depth: 0 });
    this.at += length;
    this.atWordStart = context === "substitution";
  }

  private push(frame: Frame): void {
    this.lost = this.outer.push(this.frame) > DEEPEST;
    this.frame = frame;
  }

  private close(length: number): void {
    this.frame = this.outer.pop() ?? this.frame;
    this.at += length;
    this.atWordStart = false;
  }
}
