import type { ArrayValue, Assignment, Word } from "unbash";
import { type Atom, atomsOf } from "./atoms";
import { listOf, textOf } from "./fields";
import type { Machine } from "./machine";
import { VAGUE } from "./state";
import { isKnown } from "./values";
import { arrayFlags, assign, converted, elementsOf, keyOf, lookUp, nextIndex, ordered, store } from "./variables";
import { expandAtoms, expandToFields, expandToText } from "./words";

interface Element {
  readonly subscript?: string;
  readonly value: string;
}

/** An assignment whose words have been expanded. */
export interface Assigning {
  readonly name: string;
  readonly subscript?: string;
  readonly append?: boolean;
  /** A list for an array, and `VAGUE` for one that cannot be counted. */
  readonly value: string | readonly Element[] | typeof VAGUE;
}

export function expandAssignment(m: Machine, { name, index, append, value }: Assignment): Assigning {
  const expanded = value.type === "Word" ? expandToText(m, value, { assigned: true }) : expandArray(m, value);
  return { name, append, value: expanded, subscript: index && expandToText(m, index) };
}

function expandArray(m: Machine, { elements }: ArrayValue): Assigning["value"] {
  const lists = elements.map((word) => {
    const keyed = splitKeyed(word);
    if (!keyed) {
      const { items, open } = listOf(expandToFields(m, word));
      return open ? undefined : items.map((value): Element => ({ value }));
    }
    const [subscript, value] = keyed.map((atoms) => textOf(expandAtoms(m, atoms, {}))) as [string, string];
    return [{ subscript, value }];
  });
  return lists.every((list) => list !== undefined) ? lists.flat() : VAGUE;
}

/** The two sides of `[subscript]=value`. */
function splitKeyed(word: Word): [Atom[], Atom[]] | undefined {
  if (!word.text.startsWith("[")) return undefined;
  const atoms = atomsOf(word).map((atom, index) => (index === 0 && typeof atom === "string" ? atom.slice(1) : atom));
  const at = atoms.findIndex((atom) => typeof atom === "string" && atom.includes("]="));
  const middle = atoms[at];
  if (typeof middle !== "string") return undefined;
  const close = middle.indexOf("]=");
  return [
    [...atoms.slice(0, at), middle.slice(0, close)],
    [middle.slice(close + 2), ...atoms.slice(at + 1)],
  ];
}

export function perform(m: Machine, { name, subscript, append, value }: Assigning): void {
  if (typeof value === "string") {
    return assign(m, { name, append, key: subscript === undefined ? undefined : keyOf(m, name, subscript) }, value);
  }
  const variable = lookUp(m, name);
  const flags = arrayFlags(variable.flags);
  const kept = append ? elementsOf(variable) : new Map<string, string>();
  if (value === VAGUE || !kept) return store(m, name, VAGUE, flags);
  const elements = new Map(kept);
  const associative = flags.includes("A");
  let next = associative ? 0n : nextIndex(kept);
  for (const element of value) {
    if (associative && element.subscript === undefined) return store(m, name, VAGUE, flags);
    const key = element.subscript === undefined ? String(next) : keyOf(m, name, element.subscript);
    if (!isKnown(key)) return store(m, name, VAGUE, flags);
    elements.set(key, converted(m, flags, "", element.value));
    if (!associative) next = BigInt(key) + 1n;
  }
  store(m, name, ordered(m, elements, flags), flags);
}
