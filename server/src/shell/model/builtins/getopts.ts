import type { Machine } from "../machine";
import { VAGUE } from "../state";
import { allKnown, integerOf, SOLID, UNKNOWN } from "../values";
import { store, valueOf } from "../variables";
import { type Builtin, misuse } from "./builtin";
import { assignReference } from "./read";

export const getopts: Builtin = (m, call) => {
  const [letters, name, ...given] = call.items;
  if (call.open && name === undefined) m.runUnknownCode();
  if (letters === undefined || name === undefined) return misuse(m, call, "usage: getopts optstring name [arg ...]");
  const words = given.length > 0 || call.open ? { items: given, open: call.open } : m.state.positional;
  const optind = integerOf(valueOf(m, "OPTIND") ?? "1");
  const offset = m.state.optionOffset;
  if (!allKnown(call) || !allKnown(words) || optind === undefined || offset === undefined) {
    assignReference(m, name, UNKNOWN);
    store(m, "OPTARG", VAGUE);
    store(m, "OPTIND", SOLID);
    m.state.optionOffset = undefined;
    return "unknown";
  }
  // Within a word such as `-ab`, dash's OPTIND has already moved on.
  const index = Math.max(0, Number(optind) - (offset > 0 && !m.bash ? 2 : 1));
  const { option, argument, ...next } = nextOption(m, letters, words.items, index, offset);
  assignReference(m, name, option ?? "?");
  if (m.bash || option !== undefined) store(m, "OPTARG", argument);
  store(m, "OPTIND", String(next.index + (next.offset > 0 && !m.bash ? 2 : 1)));
  m.state.optionOffset = next.offset;
  return option === undefined ? 1 : 0;
};

/** With new arguments, dash's `getopts` starts again, whatever OPTIND says. */
export function loseOptionPlace(m: Machine): void {
  if (!m.bash && valueOf(m, "OPTIND") !== "1") m.state.optionOffset = undefined;
}

interface Found {
  /** Undefined at the end of the options. */
  readonly option?: string;
  readonly argument?: string;
  readonly index: number;
  readonly offset: number;
}

function nextOption(m: Machine, letters: string, words: readonly string[], index: number, offset: number): Found {
  const word = words[index] ?? "";
  if (word === "--") return { index: index + 1, offset: 0 };
  if (!/^-./s.test(word)) return { index: Math.min(index, words.length), offset: 0 };
  const at = Math.max(1, offset);
  const letter = word.charAt(at);
  const after = at + 1 < word.length ? { index, offset: at + 1 } : { index: index + 1, offset: 0 };
  const refuse = (option: string, problem: string): Found => {
    if (letters.startsWith(":")) return { ...after, option, argument: letter };
    m.complain(`${problem} -${letter}`);
    return { ...after, option: "?" };
  };
  if (letter === ":" || !letters.includes(letter)) return refuse("?", "illegal option");
  if (!letters.includes(`${letter}:`)) return { ...after, option: letter, argument: m.bash ? undefined : "" };
  if (after.offset > 0) return { option: letter, argument: word.slice(after.offset), index: index + 1, offset: 0 };
  const argument = words[index + 1];
  if (argument === undefined) return refuse(":", "no argument for option");
  return { option: letter, argument, index: index + 2, offset: 0 };
}
