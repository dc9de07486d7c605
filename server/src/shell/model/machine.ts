import type { SyntaxNode } from "unbash";
import type { Span } from "../../text/span";
import type { Positioned } from "../tree";
import type { CutShort, Shell, ShellCommand, ShellError, World } from "../types";
import { Budget } from "./budget";
import { inheritedVariables } from "./inherited";
import { Paths } from "./paths";
import { type Source, State, type Status, type Stream, VAGUE } from "./state";
import { fromBytes, Labels, UNKNOWN } from "./values";

/** What depends on where a command stands, and not on what ran before it. */
interface Context {
  readonly source: Source;
  readonly loops: number;
  /** The running functions, innermost first, each with what its caller's local variables hide. */
  readonly calls: readonly { readonly name: string; readonly callerHidden: State["hidden"] }[];
  /** The status is being tested, so `set -e` does not apply. */
  readonly tested: boolean;
  readonly inSubshell: boolean;
  /** What bash exits with after a fatal error: 1 in a subshell, and otherwise 1 or 127, by how it was started. */
  readonly fatalStatus: Status;
  /** The status when the running trap began. */
  readonly trapStatus?: Status;
}

/** Each of these ends dash. bash drops the rest of the line, and exits if it is `fatal`, or an `error` under `set -e`. */
export type Severity = "arithmetic" | "error" | "fatal";

/** One reading of a script by one shell. It executes nothing: it notes what would be executed. */
export class Machine extends Paths {
  readonly bash: boolean;
  readonly labels = new Labels();
  readonly commands: ShellCommand[] = [];
  readonly errors: ShellError[] = [];
  cutShort?: CutShort;
  /** The command that is being read. */
  span: Span = { start: 0, end: 0 };
  context: Context;
  private buffersOpened = 0;

  constructor(
    readonly shell: Shell,
    readonly world: World,
    source: Source,
    private readonly executor: (machine: Machine, node: SyntaxNode) => void,
  ) {
    super(new State(inheritedVariables(shell, world.env)), new Budget());
    this.bash = shell === "bash";
    this.context = { source, loops: 0, calls: [], tested: false, inSubshell: false, fatalStatus: "failure" };
  }

  execute(node: SyntaxNode): void {
    if (this.alive) this.budget.nested(() => this.executor(this, node));
  }

  within<T>(changes: Partial<Context>, body: () => T): T {
    const outer = this.context;
    this.context = { ...outer, ...changes };
    const result = body();
    this.context = outer;
    return result;
  }

  /** Names the unknown text in a value after the expansion that gave it. */
  label(value: string, node: Positioned): string {
    return this.labels.mark(value, () => this.context.source.written(node));
  }

  /** dash knows only bytes. */
  get utf8(): boolean {
    const values = ["LC_ALL", "LC_CTYPE", "LANG"].map((name) => this.state.variable(name).content);
    const locale = values.find(Boolean);
    return this.bash && typeof locale === "string" && /utf-?8/i.test(locale);
  }

  openBuffer(content = ""): number {
    this.state.buffers.set(this.buffersOpened, content);
    return this.buffersOpened++;
  }

  stream(descriptor: number): Stream {
    return this.state.descriptors.get(descriptor) ?? "closed";
  }

  write(descriptor: number, text: string): void {
    const { buffers } = this.state;
    const stream = this.stream(descriptor);
    if (stream === "any") for (const buffer of buffers.keys()) buffers.set(buffer, UNKNOWN);
    if (typeof stream !== "number") return;
    const content = buffers.get(stream) ?? UNKNOWN;
    this.budget.bytes(content.length + text.length, text.length);
    if (text !== UNKNOWN || !content.endsWith(UNKNOWN)) buffers.set(stream, content + text);
  }

  /** What is left to read. */
  input(descriptor = 0): string {
    const stream = this.stream(descriptor);
    if (stream === "null") return "";
    return (typeof stream === "number" ? this.state.buffers.get(stream) : undefined) ?? UNKNOWN;
  }

  leaveInput(rest: string, descriptor = 0): void {
    const stream = this.stream(descriptor);
    if (typeof stream === "number") this.state.buffers.set(stream, rest);
    else if (stream === "any") this.write(descriptor, UNKNOWN);
  }

  /** The shell prints an error and goes on. */
  complain(message: string): void {
    if (!this.alive) return;
    const readable = fromBytes(message.replace(/[\u0100-\uffff]+/g, "..."));
    this.errors.push({ message: readable, span: this.span, runs: this.runs });
    this.write(2, UNKNOWN);
  }

  fail(message: string, severity: Severity = "error"): void {
    this.complain(message);
    this.mayFail(severity);
    this.state.alive = false;
  }

  mayFail(severity: Severity = "error"): void {
    if (!this.bash) return this.mayJump("exit", 2);
    const exits = severity === "error" ? this.state.option("errexit") : severity === "fatal";
    if (exits !== false) this.mayJump("exit", severity === "fatal" ? this.context.fatalStatus : 1);
    if (exits === true) return;
    this.state.variables.set("PIPESTATUS", { content: VAGUE, flags: "a" });
    this.mayJump("abort", 1);
  }

  /** Code that cannot be read has run in this very shell: it may have changed anything, or exited. */
  runUnknownCode(): void {
    const { state } = this;
    state.blind = true;
    for (const name of state.variables.keys()) {
      const { flags } = state.variable(name);
      if (!flags.includes("r")) state.variables.set(name, { content: VAGUE, flags });
    }
    for (const option of ["errexit", "noglob", "nounset", "pipefail"]) state.options.set(option, "unknown");
    state.positional = { items: [], open: true };
    state.status = "unknown";
    this.write(1, UNKNOWN);
    this.write(2, UNKNOWN);
    this.leaveInput(UNKNOWN);
    this.mayJump("exit");
  }
}
