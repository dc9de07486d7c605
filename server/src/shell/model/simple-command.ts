import type { Assignment, Command, CommandArgument } from "unbash";
import { isSpecialBuiltin } from "../tree";
import type { ShellAssignment, ShellCommand, ShellWord } from "../types";
import { type Assigning, expandAssignment, perform } from "./assignments";
import { atomsOf, merged } from "./atoms";
import { hasBraceExpansion } from "./braces";
import { builtinNamed } from "./builtins";
import { callFunction, NOT_FOUND, runProgram } from "./calls";
import { type Field, listOf } from "./fields";
import type { Machine } from "./machine";
import { expandRedirection, type Redirecting, redirected } from "./redirections";
import { type ShellFunction, type State, type Status, VAGUE_VARIABLE, type Variable } from "./state";
import { inSubshell } from "./subshells";
import { fromBytes, isKnown, UNKNOWN } from "./values";
import { assign, isReadonly, valueOf } from "./variables";
import { expandToFields, expandToText } from "./words";

interface Argument extends Field {
  readonly node: CommandArgument;
  /** For an operand of `export`, `local` and their like, which is expanded as an assignment. */
  readonly assigning?: Assigning;
}

/** A command as it is left once `command`, `builtin` and `exec` are taken off its front. */
interface Invocation {
  readonly argv: readonly Argument[];
  /** Undefined when it is unknown. */
  readonly name: string | undefined;
  readonly through: readonly string[];
}

export function runSimpleCommand(m: Machine, node: Command): void {
  m.span = m.context.source.place(node);
  m.state.substitutionStatus = 0;
  const words = node.name ? [node.name, ...node.args] : node.args;
  const invocation = unwrap(m, expandArguments(m, words));
  m.span = m.context.source.place(node);
  if (invocation.argv.length === 0) return runNameless(m, node);
  const { name, through } = invocation;
  const candidates = name === undefined || through.length > 0 ? undefined : m.state.functions.get(name);
  m.either(...(candidates ?? [undefined]).map((definition) => () => invoke(m, node, invocation, definition)));
}

function expandArguments(m: Machine, nodes: readonly CommandArgument[]): Argument[] {
  const words: Argument[] = [];
  for (const node of nodes) {
    // bash knows `export` and its like by how they are written, and dash by what they expand to.
    const declares =
      !m.bash && /^(?:export|local|readonly)$/.test(words[words[0]?.text === "command" ? 1 : 0]?.text ?? "");
    if (declares && node.type === "Word" && /^[A-Za-z_]\w*=/.test(node.text)) {
      words.push({ text: expandToText(m, node, { assigned: true }), variadic: false, glob: false, node });
    } else for (const word of expandArgument(m, node)) words.push(word);
  }
  return words;
}

function expandArgument(m: Machine, node: CommandArgument): Argument[] {
  if (node.type === "Word") return expandToFields(m, node).map((field) => ({ ...field, node }));
  const start = node.text.slice(0, node.value.pos - node.pos);
  if (m.bash && node.value.type === "Word" && hasBraceExpansion(atomsOf(node.value), m.budget)) {
    return expandToFields(m, merged([start, ...atomsOf(node.value)])).map((field) => ({ ...field, node }));
  }
  const assigning = expandAssignment(m, node);
  const text = typeof assigning.value === "string" ? start + assigning.value : UNKNOWN;
  return [{ text, variadic: false, glob: false, node, assigning }];
}

const nameOf = (word: Argument | undefined): string | undefined =>
  word && !word.glob && !word.variadic && isKnown(word.text) ? word.text : undefined;

function unwrap(m: Machine, words: readonly Argument[]): Invocation {
  const through: string[] = [];
  for (let start = 0; ;) {
    const name = nameOf(words[start]);
    const wraps = name === "command" || name === "exec" || (name === "builtin" && m.bash);
    const next = start + (nameOf(words[start + 1]) === (name === "command" ? "-p" : "--") ? 2 : 1);
    const shadowed = through.includes("exec") || (through.length === 0 && m.state.functions.get(name ?? ""));
    if (!wraps || shadowed || !words[next] || words[next].text.startsWith("-")) {
      return { argv: words.slice(start), name, through };
    }
    through.push(name);
    start = next;
  }
}

const assignmentsOf = (node: Command): Assignment[] => node.prefix.filter((item) => item.type === "Assignment");

function runNameless(m: Machine, node: Command): void {
  const expandRedirections = () => node.redirects.map((redirection) => expandRedirection(m, redirection));
  const early = m.bash ? undefined : expandRedirections();
  const assignAll = () => {
    for (const assignment of assignmentsOf(node)) perform(m, expandAssignment(m, assignment));
  };
  if (m.bash) assignAll();
  const redirections = early ?? expandRedirections();
  const reached = () => redirections.length > 0 && record(m, node, [], "builtin", [], redirections);
  const finish = () => {
    if (!m.bash) assignAll();
    m.state.status = m.state.substitutionStatus;
  };
  redirected(m, redirections, finish, { reached });
}

/** With these, 1 is an answer and no error. */
const ANSWERING = /^(?:false|test|\[|read|getopts|let|command)$/;

/** A builtin that may have failed has its own words for why. `eval` only passes on the status of what it ran. */
const mayHaveComplained = (name: string, status: Status) =>
  status !== 0 && name !== "eval" && !(status === 1 && ANSWERING.test(name));

function invoke(m: Machine, node: Command, { argv, name, through }: Invocation, definition?: ShellFunction): void {
  const replacesShell = through.includes("exec");
  const builtin = definition || replacesShell || name === undefined ? undefined : builtinNamed(m, name);
  const special = !m.bash && builtin !== undefined && through.length === 0 && isSpecialBuiltin(name ?? "");
  const kind = definition ? "function" : builtin ? "builtin" : name === undefined ? "unknown" : "program";
  const expandRedirections = () => node.redirects.map((redirection) => expandRedirection(m, redirection));
  const early = m.bash ? undefined : expandRedirections();
  const prefix = expandPrefix(m, node);
  // No file is likely to match the `a[1]` of `unset a[1]`.
  const args = listOf(argv.slice(1).map((word) => (name === "unset" ? { ...word, glob: false } : word)));

  const call = () => {
    m.span = m.context.source.place(node);
    if (definition) callFunction(m, definition, args);
    else if (builtin) {
      const assignings = argv.slice(1).map(({ assigning }) => assigning);
      m.state.status = builtin(m, { ...args, name: name ?? "", special, assignings });
      if (m.alive && mayHaveComplained(name ?? "", m.state.status)) m.write(2, UNKNOWN);
    } else if (through.at(-1) === "builtin") m.state.status = name === undefined ? "unknown" : 1;
    else runProgram(m, name, argv[0]?.text ?? UNKNOWN);
    if (!replacesShell) return;
    // A program that is found takes the shell's place, so no trap is left to run.
    m.when(m.state.status === NOT_FOUND ? false : m.state.status === "unknown" ? undefined : true, () =>
      m.state.traps.set("EXIT", undefined),
    );
    m.jump("exit");
  };
  const run = () => {
    const redirections = early ?? expandRedirections();
    const reached = () => record(m, node, argv, kind, prefix, redirections);
    if (m.state.option("xtrace") !== false) m.write(2, UNKNOWN);
    const refused = () => (special || (replacesShell && !m.bash) ? m.jump("exit") : undefined);
    redirected(m, redirections, () => withPrefix(m, prefix, special, call), {
      reached,
      refused,
      keep: name === "exec",
    });
  };
  // bash expands a program's redirections after it has forked.
  if (m.bash && kind === "program" && !replacesShell && node.redirects.length > 0) {
    const status = inSubshell(m, () => m.within({ fatalStatus: "failure" }, run));
    m.state.status = status;
  } else run();
}

interface Prefix {
  readonly name: string;
  readonly value: string;
  readonly node: Assignment;
}

/** The assignments before a command. Each sees the ones before it, and nothing else does yet. */
function expandPrefix(m: Machine, command: Command): Prefix[] {
  const nodes = assignmentsOf(command);
  const before: [string, Variable][] = [];
  const expandAll = () =>
    nodes.flatMap((node) => {
      const { name } = node;
      const assigning = expandAssignment(m, node);
      if (m.bash && isReadonly(m, name)) {
        m.complain(`${name}: readonly variable`);
        // Even in a condition.
        m.when(m.state.option("errexit"), () => m.jump("exit", 1));
        return [];
      }
      before.unshift([name, m.state.variable(name)]);
      perform(m, assigning);
      return [{ name, node, value: node.value.type === "Word" ? (valueOf(m, name) ?? "") : UNKNOWN }];
    });
  return nodes.length === 0 ? [] : m.scope(expandAll, restoring(before));
}

function restoring(before: readonly (readonly [string, Variable])[]): (state: State) => void {
  return (state) => {
    for (const [name, variable] of before) state.variables.set(name, variable);
  };
}

function withPrefix(m: Machine, prefix: readonly Prefix[], stays: boolean, body: () => void): void {
  if (prefix.length === 0) return body();
  const run = () => {
    for (const { name, value } of prefix) assign(m, { name }, value);
    body();
  };
  const before = prefix.map(({ name }) => [name, m.state.variable(name)] as const);
  const global = prefix.filter(({ name }) => !m.state.hidden.get(name));
  const undo = (state: State) => {
    restoring(before)(state);
    // After `x=1 local x`, which of the two variables is which is anyone's guess.
    for (const { name } of global.filter(({ name }) => state.hidden.get(name))) {
      for (const table of [state.hidden, state.variables]) table.set(name, VAGUE_VARIABLE);
    }
  };
  m.scope(run, stays ? undefined : undo);
}

function record(
  m: Machine,
  node: Command,
  argv: readonly Argument[],
  kind: ShellCommand["kind"],
  prefix: readonly Prefix[],
  redirections: readonly Redirecting[],
): void {
  if (!m.alive) return;
  m.budget.words(argv.length);
  const { source } = m.context;
  const show = (word: Argument): ShellWord =>
    word.glob ? { glob: fromBytes(word.text) } : m.labels.show(word.text, source.written(word.node));
  const assignments = prefix.map(({ name, value, node }): ShellAssignment => ({
    name,
    value: m.labels.show(value, source.written(node.value)),
  }));
  m.commands.push({
    argv: argv.map(show),
    runs: m.runs,
    kind,
    assignments,
    redirections: redirections.map(({ shown }) => shown),
    span: source.place(node),
    wordSpans: argv.map((word) => source.place(word.node)),
    variadic: argv.flatMap(({ variadic }, index) => (variadic ? [index] : [])),
  });
}
