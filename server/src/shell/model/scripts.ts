import type { Statement } from "unbash";
import { sliceOf, type Span } from "../../text/span";
import { type ParsedText, parseShell } from "../parse";
import { isBackquoted, walk } from "../tree";
import { CapReached } from "./budget";
import type { Machine } from "./machine";
import { type Source, succeeded } from "./state";
import { fromBytes, isKnown, toBytes } from "./values";

/** `at` is where a text that is not part of the script, such as that of `eval`, is shown. */
export function sourceOf(given: string, parsed: ParsedText, at?: (span: Span) => Span): Source {
  return {
    text: parsed.text,
    place: (node) => (at ? at(parsed.place(node)) : parsed.place(node)),
    written: (node) => sliceOf(given, parsed.place(node)),
  };
}

/** Runs a text as a shell does: a line at a time, so that all complete lines before a syntax error run. */
export function runParsed(m: Machine, parsed: ParsedText, source: Source): void {
  if (parsed.tooDeep) throw new CapReached("depth", "the text nests too deep to be parsed");
  const { fault } = parsed;
  const lines = linesOf(parsed.script.commands, parsed.text);
  if (lines.length === 0) m.state.status = 0;
  const broken = fault ? lines.findIndex((line) => !isSound(m, parsed, line, fault.span.start)) : -1;
  const complete = broken < 0 ? lines : lines.slice(0, broken);
  m.within({ source }, () =>
    m.scope(() => {
      for (const line of complete) {
        for (const statement of line) m.execute(statement);
        if (!m.context.inSubshell) m.land("abort");
      }
    }),
  );
  if (!fault) return;
  m.complain(toBytes(`syntax error: ${fault.message}`));
  // Some versions of bash give 0 after a malformed `[[ ]]`.
  if (m.bash) m.state.status = parsed.text.includes("[[") ? "unknown" : 2;
  else m.jump("exit", 2);
}

/** The parser closes an unfinished construct early and blames the end of the text, so the line is parsed again alone. */
function isSound(m: Machine, { text, place }: ParsedText, line: readonly Statement[], faultStart: number): boolean {
  const pos = line[0]?.pos ?? 0;
  const end = text.indexOf("\n", Math.max(pos, line.at(-1)?.end ?? 0));
  const isBefore = end >= 0 && place({ pos, end: Math.max(end, endOfHeredocs(line)) }).end < faultStart;
  return isBefore && !parseShell(text.slice(pos, end), m.shell).fault;
}

/** Their bodies come after the line, and are read before it runs. */
function endOfHeredocs(line: readonly Statement[]): number {
  let end = 0;
  for (const statement of line) {
    walk(statement, (node) => {
      if (node.type === "HereDocBody") end = Math.max(end, node.end);
      return node.type !== "HereDocBody" && !isBackquoted(node);
    });
  }
  return end;
}

function linesOf(statements: readonly Statement[], text: string): Statement[][] {
  const lines: Statement[][] = [];
  for (const [index, statement] of statements.entries()) {
    const gap = text.slice(statements[index - 1]?.end, statement.pos);
    if (index === 0 || /(?<!\\)\n|#/.test(gap)) lines.push([]);
    lines.at(-1)?.push(statement);
  }
  return lines;
}

export function runText(m: Machine, text: string, at: (span: Span) => Span): void {
  m.budget.scan(text.length * 8 + 64);
  const parsed = parseShell(text, m.shell);
  runParsed(m, parsed, sourceOf(text, parsed, at));
}

/** Runs a value as code, for `eval` and traps. */
export function runValue(m: Machine, value: string, at: Span): void {
  if (isKnown(value)) runText(m, fromBytes(value), () => at);
  else m.runUnknownCode();
}

/** Runs a trap, which leaves the status as it was unless it exits. */
function runTrap(m: Machine, condition: "EXIT" | "ERR"): void {
  const candidates = m.state.traps.get(condition);
  if (!candidates || !m.alive) return;
  const { status } = m.state;
  m.state.traps.set(condition, undefined);
  m.either(
    ...candidates.map((trap) => () => {
      if (trap) m.within({ trapStatus: status, tested: false }, () => runValue(m, trap.action, trap.span));
      m.state.status = status;
      if (condition === "ERR" && trap && !m.state.traps.get(condition)) m.state.traps.set(condition, [trap]);
    }),
  );
}

/** Runs all that a shell process does, up to its end. */
export function runProcess(m: Machine, body: () => void): void {
  m.scope(() => {
    body();
    m.landAll();
    runTrap(m, "EXIT");
    m.landAll();
  });
}

/** After a command whose failure counts: the ERR trap, and `set -e`. */
export function checkStatus(m: Machine): void {
  const { state } = m;
  if (m.context.tested || succeeded(state.status)) return;
  if (state.option("errexit") === false && !state.traps.get("ERR")) return;
  m.onStatus(
    () => {},
    () => {
      runTrap(m, "ERR");
      m.when(m.state.option("errexit"), () => m.jump("exit"));
    },
  );
}
