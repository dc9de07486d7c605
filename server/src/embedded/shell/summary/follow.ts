import { BOUNDS } from "../../summary/bounds";
import { elementOf } from "../../summary/interpreter/collections";
import { failingStatus, outcomeOf } from "../../summary/machine/commands";
import type { Producer } from "../../summary/machine/machine";
import type { Paths, Target } from "../../summary/machine/paths";
import type { Exit, Stream } from "../../summary/summary";
import { choose, truthOf } from "../../summary/values/choices";
import { and, anyOf, implies, maybe, not } from "../../summary/values/conditions";
import {
  type Cell,
  EMPTY,
  FALSE,
  item,
  type Item,
  list,
  type Located,
  unknown,
  type Value,
} from "../../summary/values/values";
import { type Shell, shellOf } from "../shell";
import type {
  AndOr,
  Assignment,
  Case,
  For,
  FunctionDefinition,
  If,
  List,
  Parameter,
  Pipeline,
  Statement,
  Substitution,
  While,
} from "../tree";
import { setOptions } from "./builtins";
import { redirected, runCommand } from "./commands";
import { withoutLineEnds } from "./printing";
import { digitsOf, OK, ShellState, statusOf, succeeds } from "./state";
import { matches } from "./tests";
import { type Expansions, Words } from "./words";

type Jump = "break" | "continue" | "return";

/** Follows the statements of a shell text. Each gives its status. */
export class ShellRun implements Expansions {
  readonly words: Words;
  exitTrap: Shell | undefined;
  /** Of the last `$( )`, which is that of a command that only assigns. */
  substitutionStatus: Value = OK;
  private readonly paths: Paths;
  private readonly functions = new Map<string, { readonly definition: FunctionDefinition; readonly shell: Shell }>();
  private readonly calls: { readonly name: string; readonly saved: Map<Cell, Value> }[] = [];
  private targets: { readonly kind: Jump; readonly target: Target }[] = [];
  /** How many tests are open around the present command. Inside one, `set -e` does nothing. */
  private tested = 0;
  private stdin: Value | undefined;

  constructor(readonly state: ShellState) {
    this.paths = state.paths;
    this.words = new Words(state, this);
    this.stdin = state.machine.process.stdin;
  }

  list({ statements }: List): Value {
    return statements.reduce<Value>((_, statement) => this.statement(statement), OK);
  }

  exit(status: Value, at: Located, cause: Exit["cause"] = "exit"): Value {
    const { exitTrap, state } = this;
    if (exitTrap && this.paths.alive) {
      [this.exitTrap, state.wasChecked] = [undefined, false];
      this.paths.write(state.lastStatus, status);
      this.inText(exitTrap, () => this.testing(() => this.list(exitTrap.root)));
      this.exitTrap = exitTrap;
    }
    return state.machine.exit(status, at, cause);
  }

  /** Whether the shell does nothing after this statement. */
  endsWith(statement: Statement): boolean {
    const isPlain = !statement.negated && !statement.background && !this.exitTrap;
    return isPlain && statement === shellOf(this.state.machine.process.code).root.statements.at(-1);
  }

  abort(parameter: Parameter): Value {
    // The shells differ on the status.
    this.exit(failingStatus(), this.state.locate(parameter), parameter.operator ? "exit" : "error");
    return EMPTY;
  }

  /** Code that is not read may print, set any variable, and end the shell. */
  skip(what: string, at: Located, inputs: readonly Value[] = []): Value {
    const { machine } = this.state;
    const result = machine.skip(what, at, inputs);
    this.paths.fork(maybe([result]), () => machine.exit(unknown("integer", [result]), at, "unread"));
    this.state.forget(result);
    return unknown("integer", [result]);
  }

  jump(kind: Jump, levels: number, status: Value): Value {
    const open = this.targets.filter((candidate) => candidate.kind === kind);
    const found = open.at(-levels) ?? open[0];
    return found ? this.paths.jump(found.target, status) : status;
  }

  /** False outside a function. */
  makeLocal(name: string): boolean {
    const [saved, held] = [this.calls.at(-1)?.saved, this.state.cellOf(name)];
    if (saved && !saved.has(held)) saved.set(held, held.value);
    return saved !== undefined;
  }

  /** Undefined if the text has no function of that name. */
  callFunction(
    name: string,
    args: readonly Item[],
    at: Located,
    stdin: Value | undefined,
    assigned: ReadonlyMap<Assignment, Value>,
  ): Value | undefined {
    const { state, paths, calls } = this;
    const found = this.functions.get(name);
    if (!found) return undefined;
    const isTooDeep = calls.length >= BOUNDS.callDepth || calls.some((open) => open.name === name);
    if (isTooDeep || state.machine.steps > BOUNDS.steps)
      return this.skip("a call that is not followed", at, [list(args)]);
    const saved = new Map([[state.positional, state.positional.value]]);
    const outer = state.machine.calls;
    calls.push({ name, saved });
    state.machine.calls = [...outer, at];
    paths.write(state.positional, list(args));
    for (const [assignment, value] of assigned)
      if (this.makeLocal(assignment.name)) state.assign(assignment.name, value, at);
    const status = this.until("return", () =>
      this.reading(stdin, () => this.inText(found.shell, () => this.statement(found.definition.body))),
    );
    for (const [held, value] of saved) paths.write(held, value);
    state.machine.calls = outer;
    calls.pop();
    return status;
  }

  substitute({ body, opener }: Substitution): Value {
    const { state } = this;
    const { status, output } = this.subshell(
      "captured",
      () => {
        if (state.isBash && !state.shell.text.text.includes("inherit_errexit")) state.setOption("errexit", FALSE);
        const [only] = body.statements;
        const readsFile = only?.kind === "command" && only.words.length === 0 && only.redirections.length > 0;
        return readsFile
          ? redirected(this, only, undefined, (text) => state.write(text ?? EMPTY, state.locate(body)))
          : this.list(body);
      },
      state.locate(body),
    );
    if (/^[<>]/.test(opener)) return unknown("string", [output]);
    this.substitutionStatus = status;
    return withoutLineEnds(output);
  }

  private statement(statement: Statement, stdin = this.stdin): Value {
    const { paths, state } = this;
    if (!paths.alive) return OK;
    state.machine.step();
    const at = state.locate(statement);
    const { kind, negated, background } = statement;
    const run = () =>
      kind === "command"
        ? runCommand(this, statement, stdin)
        : redirected(this, statement, stdin, (fed) => this.reading(fed, () => this.compound(statement)));
    let status: Value;
    if (background) status = (this.subshell("inherited", run, at), OK);
    else status = negated ? statusOf(not(succeeds(this.testing(run)))) : run();
    paths.write(state.lastStatus, status);
    const isChecked =
      this.tested === 0 && !negated && (kind === "command" || kind === "pipeline" || kind === "subshell");
    if (isChecked) paths.fork(and(state.option("errexit"), truthOf(status)), () => this.exit(status, at, "error"));
    state.wasChecked = isChecked;
    return status;
  }

  private compound(statement: Exclude<Statement, { kind: "command" }>): Value {
    const { state } = this;
    switch (statement.kind) {
      case "pipeline":
        return this.pipeline(statement);
      case "and-or":
        return this.andOr(statement);
      case "group":
        return this.list(statement.body);
      case "subshell":
        return this.subshell("inherited", () => this.list(statement.body), state.locate(statement)).status;
      case "if":
        return this.if(statement, 0);
      case "while":
        return this.until("break", () => this.while(statement));
      case "for":
        return this.until("break", () => this.for(statement));
      case "case":
        return this.case(statement, this.words.text(statement.subject), 0);
      case "function":
        this.functions.set(statement.name, { definition: statement, shell: state.shell });
        return OK;
      case "unknown":
        return this.skip("text that could not be read", state.locate(statement));
    }
  }

  /** `captured` gives what it prints to the caller alone. */
  private subshell(stdout: Extract<Stream, "inherited" | "captured">, run: () => Value, at: Located) {
    const { state, targets, exitTrap } = this;
    const { machine, streams } = state;
    const { process } = machine;
    if (stdout === "captured") {
      // Another descriptor for the outer stdout now leads somewhere that we do not follow.
      const others = [...streams].map(
        ([descriptor, stream]) => [descriptor, stream === "inherited" ? "stderr" : stream] as const,
      );
      state.streams = new Map([...others, ["1", "inherited"]]);
    }
    [this.targets, this.exitTrap] = [[], undefined];
    const launch = {
      ...process,
      environment: machine.environment(),
      stream: stdout === "captured" ? stdout : process.stream,
    };
    const outcome = outcomeOf(
      machine,
      machine.run(launch, () => this.exit(this.until("return", run), at, "end")),
    );
    [state.streams, this.targets, this.exitTrap] = [streams, targets, exitTrap];
    if (stdout === "inherited") machine.append(outcome.prints);
    return outcome;
  }

  private pipeline(pipeline: Pipeline): Value {
    const { state } = this;
    let { stdin } = this;
    const statuses = pipeline.stages.map((stage, index) => {
      const stdout = index < pipeline.operators.length ? "captured" : "inherited";
      const { status, output } = this.subshell(stdout, () => this.statement(stage, stdin), state.locate(stage));
      stdin = pipeline.operators[index] === "|&" ? unknown("string", [output]) : output;
      return status;
    });
    this.paths.write(state.cellOf("PIPESTATUS"), list(statuses.map((status) => item(digitsOf(status)))));
    const pipefail = state.option("pipefail");
    return statuses.reduce((earlier, status) => choose(and(pipefail, succeeds(status)), earlier, status));
  }

  private andOr({ operands, operators }: AndOr): Value {
    return operands.reduce<Value>((status, operand, index) => {
      const run = () =>
        index < operators.length ? this.testing(() => this.statement(operand)) : this.statement(operand);
      if (index === 0) return run();
      return this.paths.fork(operators[index - 1] === "&&" ? succeeds(status) : truthOf(status), run, () => status);
    }, OK);
  }

  private condition(condition: List) {
    const status = this.testing(() => this.list(condition));
    this.state.machine.use("test", status, this.state.locate(condition));
    return succeeds(status);
  }

  private if(statement: If, index: number): Value {
    const [condition, body] = [statement.conditions[index], statement.branches[index]];
    if (!body || !condition) return body ? this.list(body) : OK;
    return this.paths.fork(
      this.condition(condition),
      () => this.list(body),
      () => this.if(statement, index + 1),
    );
  }

  private while({ condition, body, until }: While): Value {
    const { paths } = this;
    const test = () => (until ? not(this.condition(condition)) : this.condition(condition));
    let [goesOn, status]: [ReturnType<typeof test>, Value] = [test(), OK];
    const rounds = () => {
      paths.repeat(() => {
        status = this.until("continue", () => this.list(body));
        goesOn = test();
      });
      return implies(paths.when, goesOn) ? paths.stop() : status;
    };
    return paths.fork(goesOn, rounds, () => OK);
  }

  private for(statement: For): Value {
    const { paths, state } = this;
    const { variable, words, body } = statement;
    const hasList = !variable || /^\s*in\b/.test(state.shell.text.text.slice(variable.end, body.start));
    const items = hasList ? words.flatMap((word) => this.words.fields(word)) : state.arguments();
    const round = (value: Value) => {
      if (variable?.value) state.assign(variable.value, value, state.locate(variable));
      return this.until("continue", () => this.list(body));
    };
    if (variable && items.length <= BOUNDS.rounds && !items.some(({ many }) => many)) {
      return items.reduce<Value>(
        (status, { when, value }) =>
          paths.fork(
            when,
            () => round(value),
            () => status,
          ),
        OK,
      );
    }
    let status: Value = OK;
    const rounds = () => (paths.repeat(() => (status = round(elementOf(list(items))))), status);
    return paths.fork(variable ? truthOf(list(items)) : maybe([list(items)]), rounds, () => OK);
  }

  private case(statement: Case, subject: Value, index: number): Value {
    const arm = statement.arms[index];
    if (!arm) return OK;
    if (index === 0) this.state.machine.use("test", subject, this.state.locate(statement.subject));
    const isTaken = anyOf(
      arm.patterns.map((pattern) =>
        matches(
          subject,
          this.words.text(pattern),
          pattern.parts.every(({ kind }) => kind.endsWith("quoted")),
        ),
      ),
    );
    const taken = () => {
      const status = this.list(arm.body);
      return arm.terminator?.includes("&")
        ? this.skip("an arm of case that falls through", this.state.locate(arm))
        : status;
    };
    return this.paths.fork(isTaken, taken, () => this.case(statement, subject, index + 1));
  }

  private until(kind: Jump, run: () => Value): Value {
    const target = this.paths.open();
    this.targets.push({ kind, target });
    const status = run();
    this.targets.pop();
    return this.paths.close(target, status);
  }

  private testing(run: () => Value): Value {
    this.tested++;
    const status = run();
    this.tested--;
    return status;
  }

  /** Several commands share this input, so none is known to get all of it. */
  private reading(stdin: Value | undefined, run: () => Value): Value {
    const outer = this.stdin;
    if (stdin !== outer) this.stdin = stdin && stdin !== EMPTY ? unknown("string", [stdin]) : stdin;
    const status = run();
    this.stdin = outer;
    return status;
  }

  private inText(shell: Shell, run: () => Value): Value {
    const outer = this.state.shell;
    this.state.shell = shell;
    const status = run();
    this.state.shell = outer;
    return status;
  }
}

export const followShell: Producer = (machine) => {
  const { code, options = [] } = machine.process;
  const shell = shellOf(code);
  const state = new ShellState(machine, shell);
  const run = new ShellRun(state);
  setOptions(state, options);
  const [unread] = shell.unknown;
  if (unread) run.skip("text that could not be read", state.locate(unread));
  run.exit(run.list(shell.root), machine.endOfProgram(), "end");
};
