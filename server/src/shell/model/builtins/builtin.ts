import type { Assigning } from "../assignments";
import type { Machine } from "../machine";
import type { Status } from "../state";
import { isKnown, knownPrefix, UNKNOWN, type WordList } from "../values";

/** The arguments of a builtin. */
export interface Call extends WordList {
  readonly name: string;
  /** An error in it ends the shell, as it does for dash's special builtins. */
  readonly special: boolean;
  /** By argument, for those that were expanded as assignments. */
  readonly assignings: readonly (Assigning | undefined)[];
}

export type Builtin = (m: Machine, call: Call) => Status;

/** Reports a wrong use. dash's status for one is always 2. */
export function misuse(m: Machine, call: Call, message: string, bashStatus = 2): Status {
  m.complain(`${call.name}: ${message}`);
  if (call.special) m.jump("exit", 2);
  return m.bash ? bashStatus : 2;
}

/** For a call whose arguments are too little known to tell whether it is a wrong use. */
export function doubtful(m: Machine, call: Call): Status {
  if (call.special) m.mayJump("exit", 2);
  return "unknown";
}

export function printUnknown(m: Machine): Status {
  m.write(1, UNKNOWN);
  return "unknown";
}

export interface Options {
  /** Each letter that was given, with its argument or "". */
  readonly given: ReadonlyMap<string, string>;
  readonly operands: readonly string[];
  /** The first letter that is not allowed, or lacks its argument. */
  readonly illegal?: string;
}

/** Reads leading options. In `allowed`, a colon follows each letter that takes an argument. */
export function optionsOf(items: readonly string[], allowed: string): Options {
  const given = new Map<string, string>();
  let index = 0;
  for (let item = items[0]; item && /^-./s.test(knownPrefix(item)); item = items[index]) {
    index++;
    if (item === "--") break;
    for (let at = 1; at < item.length; at++) {
      const letter = item.charAt(at);
      const takesArgument = allowed.includes(`${letter}:`);
      const argument = takesArgument ? item.slice(at + 1) || items[index++] : "";
      if (letter === ":" || !isKnown(letter) || !allowed.includes(letter) || argument === undefined) {
        return { given, operands: [], illegal: `-${letter}` };
      }
      given.set(letter, argument);
      if (takesArgument) break;
    }
  }
  return { given, operands: items.slice(index) };
}
