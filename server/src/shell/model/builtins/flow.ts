import { evaluate, truthOf } from "../arithmetic";
import type { Machine } from "../machine";
import type { Jump } from "../paths";
import { runValue } from "../scripts";
import { type Status, statusOf } from "../state";
import { allKnown, integerOf, isKnown, UNKNOWN } from "../values";
import { type Builtin, type Call, doubtful, misuse, printUnknown } from "./builtin";

const SIGNALS =
  "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

/** The status that `exit` or `return` is given. */
function statusArgument(m: Machine, call: Call, otherwise: Status): Status {
  const [argument] = call.items;
  if (argument === undefined) return call.open ? doubtful(m, call) : otherwise;
  if (!isKnown(argument)) return "unknown";
  const number = integerOf(argument);
  if (number === undefined || (number < 0n && !m.bash))
    return misuse(m, call, `${argument}: numeric argument required`);
  // dash does not cut the status of a function down to a byte.
  return Number(call.name === "return" && !m.bash ? number : number & 255n);
}

function leave(m: Machine, jump: Jump, status: Status): Status {
  m.jump(jump, status);
  return status;
}

export const exit: Builtin = (m, call) =>
  leave(m, "exit", statusArgument(m, call, m.context.trapStatus ?? m.state.status));

export const returnBuiltin: Builtin = (m, call) => {
  const inFunction = m.context.calls.length > 0;
  if (!inFunction && m.bash) return misuse(m, call, "can only return from a function or sourced script");
  const status = statusArgument(m, call, m.state.status);
  const ends = !inFunction || m.context.inSubshell;
  return leave(m, inFunction ? "return" : "exit", ends && typeof status === "number" ? status & 255 : status);
};

export const loopJump: Builtin = (m, call) => {
  const { loops } = m.context;
  const kind = call.name === "break" ? "break" : "continue";
  if (loops === 0 && m.bash) return 0;
  if (!allKnown(call)) {
    for (let depth = 1; depth <= loops; depth++) m.mayJump(`${kind} ${depth}`, 0);
    return leave(m, "exit", "unknown");
  }
  const count = integerOf(call.items[0] ?? "1");
  if (count === undefined || count < 1n) {
    const status = misuse(m, call, `${call.items[0]}: loop count out of range`, 1);
    return leave(m, count === undefined ? "exit" : "break 1", count === undefined ? "failure" : status);
  }
  return loops === 0 ? 0 : leave(m, `${kind} ${Math.max(1, loops + 1 - Number(count))}`, 0);
};

/** With a command, `exec` is taken off before it gets here, unless it has options. */
export const exec: Builtin = (m, call) => (call.items.length > 0 || call.open ? leave(m, "exit", printUnknown(m)) : 0);

export const evalBuiltin: Builtin = (m, call) => {
  const words = m.bash && call.items[0] === "--" ? call.items.slice(1) : call.items;
  runValue(m, call.open ? UNKNOWN : words.join(" "), m.span);
  return m.state.status;
};

export const source: Builtin = (m, call) => {
  if (call.items[0] === "/dev/null") return 0;
  if (call.items.length === 0 && !call.open) return m.bash ? misuse(m, call, "filename argument required") : 0;
  m.runUnknownCode();
  return "unknown";
};

export const letBuiltin: Builtin = (m, call) => {
  if (call.open) m.runUnknownCode();
  let status: Status = 1;
  for (const item of call.items) {
    const faults: Status[] = [];
    status = statusOf(truthOf(evaluate(m, item, (message) => faults.push(misuse(m, call, message, 1)))));
    if (faults.length > 0) return 1;
  }
  return call.open ? "unknown" : status;
};

/** The name under which a trap is kept, or undefined when the shell does not know the condition. */
export function trapCondition(word: string, bash: boolean): string | undefined {
  const name = word.toUpperCase();
  if (name === "0" || name === "EXIT") return "EXIT";
  if (bash && /^(?:ERR|DEBUG|RETURN)$/.test(name)) return name;
  const signal = bash ? name.replace(/^SIG/, "") : name;
  return SIGNALS.split(" ").includes(signal) || (/^\d+$/.test(name) && Number(name) <= 64) ? signal : undefined;
}

/** No signal is taken to arrive, so only EXIT and ERR traps ever run. */
export const trap: Builtin = (m, call) => {
  const items = call.items[0] === "--" ? call.items.slice(1) : call.items;
  const [first] = items;
  if (first === undefined || /^-[lp]$/.test(first)) return call.open ? doubtful(m, call) : printUnknown(m);
  const resetsAll = items.length === 1 || /^\d+$/.test(first);
  let status: Status = 0;
  for (const word of resetsAll ? items : items.slice(1)) {
    const condition = trapCondition(word, m.bash);
    if (!isKnown(word) || condition === "DEBUG" || condition === "RETURN") m.runUnknownCode();
    else if (condition === undefined) {
      m.complain(`trap: ${word}: bad trap`);
      status = 1;
      if (!m.bash) break;
    } else m.state.traps.set(condition, resetsAll || first === "-" ? undefined : [{ action: first, span: m.span }]);
  }
  return status;
};
