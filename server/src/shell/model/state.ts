import type { Function as FunctionNode } from "unbash";
import type { Span } from "../../text/span";
import type { Positioned } from "../tree";
import { Table } from "./table";
import { knownPrefix, type Truth, UNKNOWN, type WordList } from "./values";

export type Status = number | "failure" | "unknown";

export const succeeded = (status: Status): Truth => (status === "unknown" ? undefined : status === 0);
export const statusOf = (truth: Truth): Status => (truth === undefined ? "unknown" : Number(!truth));

export function joinStatus(a: Status, b: Status): Status {
  if (a === b) return a;
  return succeeded(a) === false && succeeded(b) === false ? "failure" : "unknown";
}

/** The content of a variable of which nothing is known, not even whether it is set. */
export const VAGUE = Symbol("vague");

export interface Variable {
  /** Undefined when unset. An array maps its subscripts, in order, to its elements. */
  readonly content: string | ReadonlyMap<string, string> | typeof VAGUE | undefined;
  /** The letters of `declare`, and `?` when those that change an assignment may or may not hold. */
  readonly flags: string;
}

export const UNSET: Variable = { content: undefined, flags: "" };
export const VAGUE_VARIABLE: Variable = { content: VAGUE, flags: "" };

/** The text that a tree's positions index, and the way from there to the script that is being read. */
export interface Source {
  readonly text: string;
  place(node: Positioned): Span;
  /** As the author wrote it. */
  written(node: Positioned): string;
}

export interface ShellFunction {
  readonly node: FunctionNode;
  readonly source: Source;
}

export interface Trap {
  readonly action: string;
  readonly span: Span;
}

/** Everything that a name may stand for, after branches. Undefined is "not defined". */
export type Candidates<T> = readonly (T | undefined)[];

/** A number is a buffer that the model follows. `any` is one of the others, and nobody knows which. */
export type Stream = number | "null" | "file" | "closed" | "any";

/** What is known of one shell process at one point, along all the paths that lead there. */
export class State {
  /** False when no path leads here. */
  alive = true;
  status: Status = 0;
  /** Of the last command substitution in the current command. */
  substitutionStatus: Status = 0;
  positional: WordList = { items: [], open: false };
  /** Where `getopts` is within its word, or undefined when that is unknown. */
  optionOffset: number | undefined = 0;
  /** Unknown code has run, so a variable without an entry may hold anything. */
  blind = false;
  variables = new Table<string, Variable>();
  /** What the running function's local variables hide. */
  hidden = new Table<string, Variable>();
  options = new Table<string, true | "unknown">();
  functions = new Table<string, Candidates<ShellFunction>>();
  traps = new Table<string, Candidates<Trap>>();
  descriptors = new Table<number, Stream>();
  buffers = new Table<number, string>();

  constructor(private readonly inherited: (name: string) => Variable) {}

  get size(): number {
    return this.variables.size + this.functions.size + this.buffers.size + this.positional.items.length;
  }

  variable(name: string): Variable {
    return this.variables.get(name) ?? (this.blind ? VAGUE_VARIABLE : this.inherited(name));
  }

  option(name: string): Truth {
    const value = this.options.get(name);
    return value === "unknown" ? undefined : value === true;
  }

  copy(): State {
    const copy: State = Object.assign(new State(this.inherited), this);
    copy.variables = this.variables.copy();
    copy.hidden = this.hidden.copy();
    copy.options = this.options.copy();
    copy.functions = this.functions.copy();
    copy.traps = this.traps.copy();
    copy.descriptors = this.descriptors.copy();
    copy.buffers = this.buffers.copy();
    return copy;
  }

  /** Keeps only what also holds in another live state. Returns whether anything was given up. */
  absorb(other: State): boolean {
    const changes = [
      this.variables.absorb(other.variables, (mine, _, name) =>
        joinVariables(mine ?? this.variable(name), other.variable(name)),
      ),
      this.hidden.absorb(other.hidden, (mine, theirs) =>
        joinVariables(mine ?? VAGUE_VARIABLE, theirs ?? VAGUE_VARIABLE),
      ),
      this.options.absorb(other.options, () => "unknown"),
      this.functions.absorb(other.functions, (mine, theirs) => unite(mine, theirs, ({ node }) => node)),
      this.traps.absorb(other.traps, (mine, theirs) => unite(mine, theirs, ({ action }) => action)),
      this.descriptors.absorb(other.descriptors, () => "any"),
      this.buffers.absorb(other.buffers, joinBuffers),
      this.update("status", joinStatus(this.status, other.status)),
      this.update("positional", joinLists(this.positional, other.positional)),
      this.update("optionOffset", this.optionOffset === other.optionOffset ? this.optionOffset : undefined),
      this.update("blind", this.blind || other.blind),
    ];
    this.substitutionStatus = joinStatus(this.substitutionStatus, other.substitutionStatus);
    return changes.includes(true);
  }

  private update<Key extends keyof this>(key: Key, value: this[Key]): boolean {
    const changed = this[key] !== value;
    this[key] = value;
    return changed;
  }
}

/* Each join returns its first argument when that already covers the second, which is how a loop sees that it is done. */

function joinVariables(a: Variable, b: Variable): Variable {
  const content = joinContents(a.content, b.content);
  const doubt = a.flags.replace(/[a?]/g, "") === b.flags.replace(/[a?]/g, "") ? "" : "?";
  const flags = sortedFlags(a.flags + b.flags + doubt);
  return content === a.content && flags === a.flags ? a : { content, flags };
}

export const sortedFlags = (flags: string): string => [...new Set(flags)].sort().join("");

function joinContents(a: Variable["content"], b: Variable["content"]): Variable["content"] {
  if (a === b) return a;
  if (typeof a === "string" && typeof b === "string") return UNKNOWN;
  if (typeof a !== "object" || typeof b !== "object" || a.size !== b.size) return VAGUE;
  return [...a].every(([key, value]) => b.get(key) === value) ? a : VAGUE;
}

function joinLists(a: WordList, b: WordList): WordList {
  if (a === b) return a;
  const items = a.items.slice(0, b.items.length).map((item, index) => (item === b.items[index] ? item : UNKNOWN));
  const open = a.open || b.open || a.items.length !== b.items.length;
  return open === a.open && a.items.every((item, index) => item === items[index]) ? a : { items, open };
}

/** What was written before the paths parted stays known. */
function joinBuffers(a: string | undefined, b: string | undefined): string | undefined {
  if (a === undefined || b === undefined) return a;
  const start = knownPrefix(a);
  let length = 0;
  while (length < start.length && start[length] === b[length]) length++;
  return start.slice(0, length) + UNKNOWN;
}

function unite<T>(
  a: Candidates<T> | undefined,
  b: Candidates<T> | undefined,
  identity: (item: T) => unknown,
): Candidates<T> {
  const mine = a ?? [undefined];
  const known = new Set(mine.map((item) => item && identity(item)));
  const added = (b ?? [undefined]).filter((item) => !known.has(item && identity(item)));
  return added.length === 0 ? mine : [...mine, ...added];
}
