import type { CommandExpansionPart, Pipeline, ProcessSubstitutionPart, SyntaxNode, Word } from "unbash";
import { backquotedText, fileReadBy } from "../tree";
import { listOf } from "./fields";
import type { Machine } from "./machine";
import { runProcess, runText } from "./scripts";
import { joinStatus, type Status, type Stream, succeeded } from "./state";
import { Table } from "./table";
import { SOLID, UNKNOWN } from "./values";
import { storeList } from "./variables";
import { expandToFields } from "./words";

/** Runs `body` in a copy of the shell. Only its status, which is returned, and its reading and writing get out. */
export function inSubshell(m: Machine, body: () => void, streams: { input?: Stream; output?: Stream } = {}): Status {
  const parent = m.state;
  const child = (m.state = m.fork());
  child.traps = new Table();
  if (parent.option("errtrace")) child.traps.set("ERR", parent.traps.get("ERR"));
  if (streams.input !== undefined) child.descriptors.set(0, streams.input);
  if (streams.output !== undefined) child.descriptors.set(1, streams.output);
  m.within({ inSubshell: true, fatalStatus: 1, trapStatus: undefined }, () => runProcess(m, body));
  const { status, buffers, alive } = m.state;
  m.state = parent;
  parent.buffers = buffers;
  parent.alive = alive;
  return status;
}

function takeBuffer(m: Machine, buffer: number): string {
  const content = m.state.buffers.get(buffer) ?? UNKNOWN;
  m.state.buffers.set(buffer, undefined);
  return content;
}

export function substituteCommand(m: Machine, part: CommandExpansionPart): string {
  if (part.text.startsWith("${")) {
    m.fail(`${part.text}: bad substitution`);
    return "";
  }
  const output = m.openBuffer();
  const run = () => {
    if (m.bash && !m.state.option("inherit_errexit")) m.state.options.set("errexit", undefined);
    m.within({ tested: m.bash && m.context.tested }, () => runSubstituted(m, part));
  };
  const status = inSubshell(m, run, { output });
  m.state.substitutionStatus = status;
  if (m.bash) m.state.status = status;
  return withoutFinalNewlines(takeBuffer(m, output).replaceAll("\0", ""));
}

function runSubstituted(m: Machine, part: CommandExpansionPart): void {
  const { script } = part;
  const file = m.bash && script && fileReadBy(script);
  if (file) return readFile(m, file);
  if (part.text.startsWith("`")) {
    const whole = m.context.source.place(part);
    const shift = whole.start + 1;
    const inPlace = script?.source === undefined && whole.end - whole.start === part.text.length;
    runText(m, backquotedText(part), ({ start, end }) =>
      inPlace ? { start: start + shift, end: end + shift } : whole,
    );
  } else if (script?.errors?.length) m.fail("syntax error in a command substitution", "fatal");
  else if (script?.commands.length) m.execute(script);
  else m.state.status = 0;
}

function readFile(m: Machine, file: Word): void {
  const empty = listOf(expandToFields(m, file)).items[0] === "/dev/null";
  m.write(1, empty ? "" : UNKNOWN);
  m.state.status = empty ? 0 : "unknown";
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  // If the unknown end is empty, the newlines before it go too.
  let known = end;
  while (text[known - 1] === "\n" || (text[known - 1] ?? "") >= UNKNOWN) known--;
  const tail = text.slice(known, end);
  return text.slice(0, known) + (tail.includes("\n") ? UNKNOWN : tail);
}

/** Returns what `<(…)` would give its reader. */
export function substituteProcess(m: Machine, { script, operator }: ProcessSubstitutionPart): string {
  const output = m.openBuffer();
  if (script) inSubshell(m, () => m.execute(script), operator === "<" ? { output } : { input: "file" });
  return takeBuffer(m, output);
}

/** bash expands a forked simple command before it clears the traps, so an error there may run the EXIT trap. */
function forked(m: Machine, command: SyntaxNode): () => void {
  const trap = m.bash && command.type === "Command" ? m.state.traps.get("EXIT") : undefined;
  return () => {
    m.within({ fatalStatus: "failure" }, () => m.execute(command));
    if (!trap || !m.hasJumped) return;
    m.landAll();
    m.state.traps.set("EXIT", [...trap, undefined]);
    m.state.status = "unknown";
  };
}

export function runInBackground(m: Machine, command: SyntaxNode): void {
  const output = m.openBuffer();
  inSubshell(m, forked(m, command), { input: "null", output });
  // Nobody knows when its output arrives.
  if (takeBuffer(m, output) !== "") m.write(1, UNKNOWN);
  m.state.variables.set("!", { content: SOLID, flags: "" });
  m.state.status = 0;
}

/** The commands run side by side. They are read left to right, each with all that the one before it prints. */
export function runPipe(m: Machine, { commands, operators }: Pipeline): void {
  let input: number | undefined;
  const statuses = commands.map((command, index) => {
    const output = index < commands.length - 1 ? m.openBuffer() : undefined;
    const body = forked(m, command);
    const run = () => {
      if (operators[index] === "|&") m.state.descriptors.set(2, output);
      body();
    };
    const reached = m.alive;
    const status = inSubshell(m, run, { input, output });
    if (input !== undefined) takeBuffer(m, input);
    // A writer that never ends is stopped when its reader is done.
    const endless = reached && !m.alive && output !== undefined;
    if (endless) {
      m.state.alive = true;
      m.state.buffers.set(output, UNKNOWN);
    }
    input = output;
    return endless ? "unknown" : status;
  });
  if (m.state.option("lastpipe") !== false) m.runUnknownCode();
  const last = statuses.at(-1) ?? 0;
  const lastFailure = statuses.reduce((before, status) => {
    if (succeeded(status) !== undefined) return status === 0 ? before : status;
    return succeeded(before) === false ? "failure" : "unknown";
  });
  const pipefail = m.state.option("pipefail");
  m.state.status = pipefail === undefined ? joinStatus(last, lastFailure) : pipefail ? lastFailure : last;
  notePipeStatus(m, statuses);
}

export function notePipeStatus(m: Machine, statuses: readonly Status[]): void {
  if (!m.bash) return;
  storeList(
    m,
    "PIPESTATUS",
    statuses.map((status) => (typeof status === "number" ? String(status) : SOLID)),
  );
}
