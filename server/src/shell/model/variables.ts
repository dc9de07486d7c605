import { isName } from "../tree";
import { evaluate } from "./arithmetic";
import { isVolatile } from "./inherited";
import type { Machine } from "./machine";
import { sortedFlags, UNSET, VAGUE, type Variable } from "./state";
import { fromBytes, isKnown, SOLID, toBytes, UNKNOWN } from "./values";

const MOST_REFERENCES = 8;

/** The variable that a name leads to, through any `declare -n`. */
export function referent(m: Machine, name: string): string {
  for (let hops = 0; hops < MOST_REFERENCES; hops++) {
    const { content, flags } = m.state.variable(name);
    if (!flags.includes("n") || typeof content !== "string" || !isName(content)) break;
    name = content;
  }
  return name;
}

export function lookUp(m: Machine, name: string): Variable {
  const variable = m.state.variable(referent(m, name));
  return variable.flags.includes("n") ? { ...variable, content: VAGUE } : variable;
}

/** A scalar is an array of one element. Undefined when the elements are unknown. */
export function elementsOf({ content }: Variable): ReadonlyMap<string, string> | undefined {
  if (content === VAGUE) return undefined;
  return typeof content === "object" ? content : new Map(content === undefined ? [] : [["0", content]]);
}

/** What `$name` gives: undefined when it is surely unset. */
export function valueOf(m: Machine, name: string, key = "0"): string | undefined {
  const variable = lookUp(m, name);
  if (typeof variable.content === "string" && key === "0") return variable.content;
  const elements = elementsOf(variable);
  return elements && isKnown(key) ? elements.get(key) : UNKNOWN;
}

export const nextIndex = (elements: ReadonlyMap<string, string>): bigint =>
  BigInt([...elements.keys()].at(-1) ?? -1) + 1n;

/** The key that an expanded subscript stands for. */
export function keyOf(m: Machine, name: string, subscript: string): string {
  const variable = lookUp(m, name);
  if (variable.flags.includes("?")) return UNKNOWN;
  if (variable.flags.includes("A")) return subscript;
  const index = evaluate(m, subscript);
  if (index === undefined) return UNKNOWN;
  if (index >= 0n) return String(index);
  const elements = typeof variable.content === "string" ? undefined : elementsOf(variable);
  const fromEnd = elements && nextIndex(elements) + index;
  if (fromEnd !== undefined && fromEnd >= 0n) return String(fromEnd);
  // A subscript before the start is an error that only some uses survive.
  m.mayFail();
  return UNKNOWN;
}

export interface Target {
  readonly name: string;
  readonly key?: string;
  readonly append?: boolean;
}

export const isReadonly = (m: Machine, name: string): boolean => /^[^?]*r/.test(lookUp(m, name).flags);

/** Replaces a variable's content. A readonly one makes the shell fail. */
export function store(m: Machine, name: string, content: Variable["content"], flags = lookUp(m, name).flags): void {
  if (isReadonly(m, name)) return m.fail(`${name}: readonly variable`);
  if (flags.includes("?") && flags.includes("r")) m.mayFail();
  if (name === "OPTIND") m.state.optionOffset = 0;
  if (m.bash && isVolatile(name)) return;
  m.state.variables.set(referent(m, name), { content: flags.includes("?") ? VAGUE : content, flags });
}

export function assign(m: Machine, { name, key, append }: Target, given: string): void {
  const variable = lookUp(m, name);
  const value = converted(m, variable.flags, append ? (valueOf(m, name, key) ?? "") : "", given);
  m.budget.bytes(value.length);
  if (key === undefined && !/a/i.test(variable.flags)) return store(m, name, value);
  const elements = elementsOf(variable);
  const flags = arrayFlags(variable.flags);
  if (!elements || !isKnown(key ?? "")) return store(m, name, VAGUE, flags);
  store(m, name, ordered(m, new Map(elements).set(key ?? "0", value), flags), flags);
}

export const arrayFlags = (flags: string): string => (/a/i.test(flags) ? flags : sortedFlags(`${flags}a`));

export function ordered(m: Machine, elements: Map<string, string>, flags: string): ReadonlyMap<string, string> {
  m.budget.words(elements.size);
  return flags.includes("A") ? elements : new Map([...elements].sort(([a], [b]) => Number(a) - Number(b)));
}

/** Makes a variable an array of these elements, or of unknown ones. */
export function storeList(m: Machine, name: string, items: readonly string[] | undefined): void {
  m.budget.words(items?.length ?? 0);
  const content = items ? new Map(items.map((item, index) => [String(index), item])) : VAGUE;
  store(m, name, content, arrayFlags(lookUp(m, name).flags));
}

/** What `declare -i`, `-l` and `-u` make of an assigned value. */
export function converted(m: Machine, flags: string, before: string, value: string): string {
  if (flags.includes("i")) {
    const [old, added] = [evaluate(m, before), evaluate(m, value)];
    return old === undefined || added === undefined ? SOLID : String(BigInt.asIntN(64, old + added));
  }
  if (!/[lu]/.test(flags)) return before + value;
  return isKnown(before + value) ? recased(m, before + value, flags.includes("u")) : UNKNOWN;
}

export function recased(m: Machine, value: string, upper: boolean): string {
  const change = (letter: string) => {
    const changed = upper ? letter.toUpperCase() : letter.toLowerCase();
    return changed.length === letter.length ? changed : letter;
  };
  return m.utf8 ? toBytes(fromBytes(value).replace(/\p{L}/gu, change)) : value.replace(/[a-z]+/gi, change);
}

/** Hides a variable until the running function returns. dash keeps its value meanwhile. */
export function makeLocal(m: Machine, name: string): void {
  const { state } = m;
  if (state.hidden.get(name)) return;
  state.hidden.set(name, state.variable(name));
  if (m.bash) state.variables.set(name, UNSET);
}
