import type { ProgramAnswer } from "../types";
import { isBashBuiltin } from "./builtins";
import { loseOptionPlace } from "./builtins/getopts";
import type { Machine } from "./machine";
import type { ShellFunction } from "./state";
import { Table } from "./table";
import { fromBytes, toBytes, UNKNOWN, type WordList } from "./values";
import { makeLocal, storeList } from "./variables";

export const NOT_FOUND = 127;

export function callFunction(m: Machine, { node, source }: ShellFunction, args: WordList): void {
  const { positional, hidden, traps, optionOffset } = m.state;
  const errorTrap = m.state.option("errtrace") ? undefined : traps.get("ERR");
  const calls = [{ name: node.name.value, callerHidden: hidden }, ...m.context.calls];
  const run = () => {
    const { state } = m;
    state.positional = args;
    state.hidden = new Table();
    if (errorTrap) state.traps.set("ERR", undefined);
    if (m.bash) {
      makeLocal(m, "FUNCNAME");
      storeList(
        m,
        "FUNCNAME",
        calls.map(({ name }) => name),
      );
    } else loseOptionPlace(m);
    m.within({ source, calls, loops: 0 }, () => m.execute(node.body));
    m.land("return");
  };
  m.scope(run, (state) => {
    for (const name of state.hidden.keys()) state.variables.set(name, state.hidden.get(name));
    state.hidden = hidden.copy();
    state.positional = positional;
    if (!m.bash) state.optionOffset = optionOffset;
    if (errorTrap && !state.traps.get("ERR")) state.traps.set("ERR", errorTrap);
  });
}

export function answerOf({ world, bash }: Machine, name: string): ProgramAnswer {
  const text = fromBytes(name);
  // No program has an empty name, nor that of a keyword, builtin or assignment that dash takes for one.
  const absent = text === "" || (!bash && (isBashBuiltin(text) || /^\[\[$|^\w+(?:\+|\[.*\])=/.test(text)));
  const own = world.commands.get(text) ?? world.commands.get(text.slice(text.lastIndexOf("/") + 1));
  return own ?? (absent ? { status: NOT_FOUND } : world.commands.get("*")) ?? {};
}

/** A command of unknown name is taken for a program, unless the script has functions that it could name. */
export function runProgram(m: Machine, name: string | undefined, word: string): void {
  if (name === undefined && m.state.functions.size > 0 && !word.includes("/")) return m.runUnknownCode();
  const { status, stdout } = name === undefined ? {} : answerOf(m, name);
  m.state.status = status === undefined ? "unknown" : status & 255;
  if (status === NOT_FOUND && !stdout) return m.complain(`${word}: not found`);
  // A program whose whole answer is given is taken to do nothing else.
  if (m.input() !== "" && (status === undefined || stdout === undefined)) m.leaveInput(UNKNOWN);
  m.write(1, stdout === undefined ? UNKNOWN : toBytes(stdout));
  if (stdout === undefined) m.write(2, UNKNOWN);
}
