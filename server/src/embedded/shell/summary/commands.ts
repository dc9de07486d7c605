import { query } from "../../../incremental/query";
import { type Inner, start, wordsOf } from "../../summary/machine/commands";
import type { Stream } from "../../summary/summary";
import { mapped, truthOf } from "../../summary/values/choices";
import { ALWAYS } from "../../summary/values/conditions";
import { concatenated } from "../../summary/values/texts";
import {
  constant,
  EMPTY,
  isNullish,
  isSure,
  type Item,
  list,
  type Located,
  stringOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../../summary/values/values";
import { declaresLocals, declaresVariables } from "../builtins";
import { innerProgramsOf, stdinOf } from "../inner-programs";
import type { Shell } from "../shell";
import { type Assignment, type Command, isText, piecesOf, type Redirection, type Statement } from "../tree";
import { BUILTINS } from "./builtins";
import type { ShellRun } from "./follow";
import { OK, statusOf } from "./state";
import { holds } from "./tests";

const innerProgramsByCommand = query(
  (shell: Shell) => new Map(innerProgramsOf(shell).map((inner) => [inner.command, inner])),
);

const FILES = new Map([
  ["/dev/stdout", "1"],
  ["/dev/stderr", "2"],
]);

/** Runs something with a statement's redirections. It is given its stdin. */
export function redirected(
  run: ShellRun,
  { redirections }: Pick<Statement, "redirections">,
  stdin: Value | undefined,
  body: (stdin: Value | undefined) => Value,
): Value {
  if (redirections.length === 0) return body(stdin);
  const { state, words } = run;
  const outer = state.streams;
  const streams = new Map(outer);
  for (const redirection of redirections) {
    const { operator, heredoc, descriptor = operator.startsWith("<") ? "0" : "1" } = redirection;
    const target = words.text(heredoc?.body ?? redirection.target);
    const at = state.locate(redirection.target);
    if (descriptor === "0") stdin = inputFrom(redirection, target, at);
    else if (!operator.startsWith("<")) {
      const name = stringOf(target) ?? "";
      const other = operator === ">&" ? name : FILES.get(name);
      const isProcess =
        redirection.target.parts[0]?.kind === "substitution" && redirection.target.parts[0].opener === ">(";
      const stream: Stream =
        name === "/dev/null" || other === "-"
          ? "discarded"
          : other !== undefined
            ? (streams.get(other) ?? "unknown")
            : isProcess
              ? "unknown"
              : "file";
      for (const changed of operator.startsWith("&") ? ["1", "2"] : [descriptor]) streams.set(changed, stream);
    }
    if (!operator.startsWith("<<")) state.machine.use("path", target, at);
  }
  state.streams = streams;
  const status = body(stdin);
  if (state.streams === streams) state.streams = outer;
  return status;
}

function inputFrom({ operator }: Redirection, target: Value, at: Located): Value {
  if (operator === "<<<") return concatenated([target, constant("\n")]);
  if (operator === "<<-")
    return stringOf(target) === undefined ? target : constant(stringOf(target)?.replace(/^\t+/gm, ""));
  if (operator === "<<") return target;
  return stringOf(target) === "/dev/null" ? EMPTY : unknown("string", [target, { kind: "file", at }]);
}

function valueOf({ state, words }: ShellRun, assignment: Assignment): Value {
  const { name, value, elements, append, indexed } = assignment;
  const added = elements ? list(elements.flatMap((word) => words.fields(word))) : words.text(value);
  if (!append && !indexed) return added;
  return mapped(state.read(name, state.locate(assignment), false), (old) => {
    if (isNullish(old) && !indexed) return added;
    if (old.kind === "list" && added.kind === "list") return list([...old.items, ...added.items]);
    return indexed || old.kind === "list" || added.kind === "list"
      ? unknown(undefined, [old, added])
      : concatenated([old, added]);
  });
}

function declare(run: ShellRun, command: Command, options: readonly string[]): Value {
  const { state } = run;
  const flags = options.filter((word) => word.startsWith("-")).join("");
  const declared = [
    ...options.filter((word) => /^\w+$/.test(word)).map((name) => ({ name, assignment: undefined })),
    ...command.declarations.map((assignment) => ({ name: assignment.name, assignment })),
  ];
  for (const { name, assignment } of declared) {
    const at = state.locate(assignment ?? command);
    const value = assignment && valueOf(run, assignment);
    const isLocal = declaresLocals(command.name) && !flags.includes("g") && run.makeLocal(name);
    if (value || isLocal)
      state.assign(name, /[iulnA]/.test(flags) ? unknown(undefined, value ? [value] : []) : (value ?? UNDEFINED), at);
    if (command.name === "export" || flags.includes("x")) state.export(name, at);
  }
  return options.some((word) => word.includes("\0"))
    ? run.skip("a declaration that is built at run time", state.locate(command))
    : OK;
}

/** The exact text of the program that a command is given, with the value of each expansion in it. */
function innerOf({ state, words }: ShellRun, command: Command, argv: readonly Item[]): Inner | undefined {
  const inner = innerProgramsByCommand(state.shell).get(command);
  if (!inner || /^(?:xargs|find)$/.test(command.name ?? "") || inner.heredoc?.closed === false) return undefined;
  const expansions = piecesOf(inner.word).filter((piece) => !isText(piece));
  const gapValues = new Map(
    inner.gaps.map((gap, index) => [gap.start, words.expanded.get(expansions[index] as never) ?? unknown()]),
  );
  const isFed = stdinOf(command)?.target === inner.word || inner.heredoc !== undefined;
  const dash = argv.findIndex(({ value }) => stringOf(value) === "-");
  const last = isFed ? dash : argv.findIndex(({ at }) => at?.start === inner.word.start);
  const { language, options, invocation } = inner;
  return {
    code: inner,
    gapValues,
    language,
    options,
    interpreter: invocation.program,
    args: last < 0 ? [] : argv.slice(last + 1),
  };
}

function startProgram(
  run: ShellRun,
  command: Command,
  argv: readonly Item[],
  assigned: ReadonlyMap<Assignment, Value>,
  stdin: Value | undefined,
): Value {
  const { machine, streams } = run.state;
  const at = run.state.locate(command);
  const environment = machine.environment();
  const entries = new Map(environment.entries);
  for (const [assignment, value] of assigned)
    entries.set(assignment.name, { value, when: ALWAYS, at: run.state.locate(assignment) });
  const [stdout = "unknown", stderr] = [streams.get("1"), streams.get("2")];
  const isLast = stderr !== "inherited" && run.endsWith(command);
  const started = start(machine, {
    at,
    argv,
    stdout,
    stdin,
    isLast,
    syntax: { shell: run.state.shell, command },
    environment: { ...environment, entries },
    inner: innerOf(run, command, argv),
  });
  const isHeard =
    stderr === "inherited" && (stdout !== "inherited" || (started.command.inner ?? "jq") !== "jq" || started.assumed);
  if (isHeard) machine.print(started.stderr, at, started.command);
  return started.command.status;
}

/** `[[ … ]]` and `(( … ))`, whose words are not split. */
function conditional({ state, words }: ShellRun, command: Command): Value {
  const [at, [arithmetic]] = [
    state.locate(command),
    command.words.flatMap(({ parts }) => parts.filter((part) => part.kind === "arithmetic")),
  ];
  if (command.name === "((") return statusOf(truthOf(arithmetic ? words.arithmetic(arithmetic) : unknown()));
  const operands = new Map(command.words.slice(1, -1).map((word) => [{ value: words.text(word) }, word]));
  const values = [...operands.keys()].map(({ value }) => value);
  const patterns = new Set(
    [...operands].flatMap(([{ value }, word]) =>
      word.parts.every(({ kind }) => kind.endsWith("quoted") || kind === "hole") ? [] : [value],
    ),
  );
  state.machine.use("test", unknown(undefined, values), at);
  return statusOf(holds(values, at, (value) => patterns.has(value)));
}

export function runCommand(run: ShellRun, command: Command, given: Value | undefined): Value {
  const { state, words } = run;
  if (command.name === "[[" || command.name === "((") return conditional(run, command);
  const at = state.locate(command);
  run.substitutionStatus = OK;
  let argv = command.words.flatMap((word) => words.fields(word));
  if (command.words.length === 0) {
    for (const assignment of command.assignments)
      state.assign(assignment.name, valueOf(run, assignment), state.locate(assignment));
    return redirected(run, command, given, () => run.substitutionStatus);
  }
  const assigned = new Map(command.assignments.map((assignment) => [assignment, valueOf(run, assignment)]));
  const prefix =
    /^(?:command|builtin|exec)$/.test(command.name ?? "") && !/^-/.test(wordsOf(argv)[1] ?? "")
      ? command.name
      : undefined;
  if (prefix) argv = argv.slice(1);
  return redirected(run, command, given, (stdin) => {
    const [first, ...args] = argv;
    if (!state.paths.alive) return OK;
    // `exec` with no program keeps its redirections.
    if (!first && prefix === "exec") state.streams = new Map(state.streams);
    if (!first) return OK;
    const name = isSure(first) ? (stringOf(first.value) ?? "") : "";
    const texts = wordsOf(args);
    if (declaresVariables(name)) return declare(run, command, texts);
    const called = prefix ? undefined : run.callFunction(name, args, at, stdin, assigned);
    const status =
      called ??
      BUILTINS.get(name)?.({ run, state, command, at, args, words: texts, stdin }) ??
      startProgram(run, command, argv, assigned, stdin);
    return prefix === "exec" ? state.machine.exit(status, at) : status;
  });
}
