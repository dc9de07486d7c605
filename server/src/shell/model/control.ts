import type { AndOr, Case, If, Pipeline, Redirected, SyntaxNode } from "unbash";
import { evaluate, truthOf } from "./arithmetic";
import { runTestCommand } from "./conditional";
import { runArithmeticFor, runFor, runWhile } from "./loops";
import type { Machine } from "./machine";
import { matches } from "./patterns";
import { expandRedirection, redirected } from "./redirections";
import { checkStatus } from "./scripts";
import { runSimpleCommand } from "./simple-command";
import { type State, statusOf, succeeded } from "./state";
import { inSubshell, notePipeStatus, runInBackground, runPipe } from "./subshells";
import { not, type Truth } from "./values";
import { arithmeticText, expandToPattern, expandToText } from "./words";

/** Runs any statement or command. */
export function execute(m: Machine, node: SyntaxNode): void {
  switch (node.type) {
    case "Script":
    case "CompoundList":
      for (const statement of node.commands) m.execute(statement);
      return;
    case "Statement":
      return node.background ? runInBackground(m, node.command) : execute(m, node.command);
    case "BraceGroup":
      return m.execute(node.body);
    case "AndOr":
      return runAndOr(m, node);
    case "Pipeline":
      return runPipeline(m, node);
    case "If":
      return runIf(m, node);
    case "Case":
      return runCase(m, node);
    case "For":
    case "Select":
      return runFor(m, node);
    case "While":
      return runWhile(m, node);
    case "ArithmeticFor":
      return runArithmeticFor(m, node);
    case "Redirected":
      return runRedirected(m, node);
    case "Function":
      m.state.functions.set(node.name.value, [{ node, source: m.context.source }]);
      m.state.status = 0;
      return;
    case "Coproc":
      runInBackground(m, node.body);
      return m.runUnknownCode();
    default:
      return runChecked(m, node);
  }
}

/** The commands whose own failure `set -e` sees. */
function runChecked(m: Machine, node: SyntaxNode): void {
  m.budget.step();
  m.span = m.context.source.place(node);
  if (node.type === "Command") runSimpleCommand(m, node);
  else if (node.type === "TestCommand") runTestCommand(m, node);
  else if (node.type === "Subshell") {
    const status = inSubshell(m, () => m.within(m.bash ? { loops: 0 } : {}, () => m.execute(node.body)));
    m.state.status = status;
  } else if (node.type === "ArithmeticCommand") {
    let faulty = false;
    const value = evaluate(m, arithmeticText(m, node, { pos: node.pos + 2, end: node.end - 2 }), (message) => {
      faulty = true;
      m.complain(message);
    });
    m.state.status = faulty ? 1 : statusOf(truthOf(value));
  }
  notePipeStatus(m, [m.state.status]);
  checkStatus(m);
}

const tested = (m: Machine, node: SyntaxNode): void => m.within({ tested: true }, () => m.execute(node));

function runAndOr(m: Machine, { commands, operators }: AndOr): void {
  const skip = () => {};
  for (const [index, command] of commands.entries()) {
    const run = () => (index < operators.length ? tested(m, command) : m.execute(command));
    if (index === 0) run();
    else if (operators[index - 1] === "&&") m.onStatus(run, skip);
    else m.onStatus(skip, run);
  }
}

function runPipeline(m: Machine, node: Pipeline): void {
  const negated = node.prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  const [only] = node.commands;
  m.within({ tested: negated || m.context.tested }, () => {
    if (node.commands.length > 1) {
      runPipe(m, node);
      checkStatus(m);
    } else if (only) m.execute(only);
    else m.state.status = 0;
  });
  if (negated) m.state.status = statusOf(not(succeeded(m.state.status)));
}

function runIf(m: Machine, node: If): void {
  const branches = [node, ...node.elif];
  const from = (index: number): void => {
    const branch = branches[index];
    if (branch) {
      tested(m, branch.clause);
      m.onStatus(
        () => m.execute(branch.then),
        () => m.budget.nested(() => from(index + 1)),
      );
    } else if (node.else) m.execute(node.else);
    else m.state.status = 0;
  };
  from(0);
}

function runCase(m: Machine, node: Case): void {
  const subject = expandToText(m, node.word);
  /** The paths that have left the `case`, and those that enter the next body untested. */
  const done: State[] = [];
  let entering: State[] = [];
  let ranBody = false;
  const setAside = (into: State[], truth: Truth) => {
    if (truth !== false && m.alive) into.push(m.fork());
    if (truth) m.state.alive = false;
  };
  for (const { pattern, body, terminator } of node.items) {
    for (const word of pattern) {
      if (!m.alive) break;
      const waiting = done.length + entering.length > 0;
      setAside(
        entering,
        matches(
          m,
          m.beside(waiting, () => expandToPattern(m, word)),
          subject,
        ),
      );
    }
    if (entering.length === 0) continue;
    const unmatched = m.state;
    m.state = entering.pop() as State;
    for (const state of entering) m.join(state);
    entering = [];
    m.beside(unmatched.alive || done.length > 0, () => m.execute(body));
    if (body.commands.length === 0) m.state.status = 0;
    if (terminator === ";;&") ranBody = true;
    else setAside(terminator === ";&" ? entering : done, true);
    m.join(unmatched);
  }
  if (ranBody) m.mayAlsoGive(0);
  else m.state.status = 0;
  for (const state of [...done, ...entering]) m.join(state);
}

function runRedirected(m: Machine, { command, redirects }: Redirected): void {
  const redirections = redirects.map((redirection) => expandRedirection(m, redirection));
  redirected(m, redirections, () => m.execute(command), { refused: () => checkStatus(m) });
}
