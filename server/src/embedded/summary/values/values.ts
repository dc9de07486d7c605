import type { MappedText } from "../../../text/mapped-text";
import type { Site } from "../../../text/site";
import type { Span } from "../../../text/span";
import type { Origin } from "../summary";
import { ALWAYS, type Condition } from "./conditions";

/** A span of a body, or of a program inside one. */
export interface Located extends Span {
  readonly text: MappedText;
}

export const siteOf = (at: Located): Site => at.text.site(at);

export type Primitive = string | number | boolean | null | undefined;

/** `number` may or may not be whole. */
export type ValueType = "string" | "integer" | "number" | "boolean" | "null" | "list" | "object";

export interface Constant {
  readonly kind: "constant";
  readonly value: Primitive;
  /** A Python float, which is written with a point even when it is whole. */
  readonly float?: boolean;
}

/** A string of which some parts are not constant. */
export interface Text {
  readonly kind: "text";
  readonly parts: readonly Value[];
}

/** A value as JSON text, as the language shows it (`{'a': True}`, `[object Object]`), or a string as bytes. */
export interface Encoded {
  readonly kind: "encoded";
  readonly format: "json" | "display" | "bytes";
  readonly value: Value;
}

export interface Item {
  readonly value: Value;
  /** When it is there at all. */
  readonly when: Condition;
  /** It stands for any number of items, none included. */
  readonly many?: boolean;
  readonly at?: Located;
}

export interface List {
  readonly kind: "list";
  readonly items: readonly Item[];
  /** A set's order and size are not known. A stream holds prints, whose conditions are kept exact. */
  readonly variant?: "tuple" | "set" | "stream";
}

export interface Entry {
  readonly value: Value;
  /** When the key is there at all. */
  readonly when: Condition;
  /** Where the key is written. */
  readonly at?: Located;
}

export interface Dictionary {
  readonly kind: "object";
  readonly entries: ReadonlyMap<string, Entry>;
  /** Present if other keys may exist: what they and their values come from. */
  readonly more?: Value;
  /** The class of an object that a library makes, such as a process result or an exception. */
  readonly instance?: string;
}

/** The mutable fields only record what has been asked of it, and what has since flowed into it. */
export interface Unknown {
  readonly kind: "unknown";
  readonly type: ValueType | undefined;
  readonly from: Source[];
  /** When it is truthy. */
  truth?: Condition;
  /** Results of operations on it, so that asking twice gives one answer. */
  derived?: Map<string, Value>;
  /** It has been changed in place, so no answer about it lasts. */
  volatile?: boolean;
  /** The collection that it was taken from, which changes with it. */
  owner?: Unknown;
  /** A shell reads it as one word. */
  quoted?: boolean;
  /** A length or a status: above zero unless it is zero. */
  counts?: boolean;
}

export interface Option {
  readonly when: Condition;
  readonly value: Single;
}

/** Two or more values, under conditions that exclude each other. */
export interface Choice {
  readonly kind: "choice";
  readonly options: readonly Option[];
}

/** A variable, or the contents of a list or an object that can change. Only `Paths` writes its value. */
export interface Cell {
  readonly kind: "cell";
  readonly id: number;
  value: Value;
  /** Set once code that we do not follow can change it. */
  escaped: Unknown | undefined;
  /** A local variable of a call that has returned. */
  dead: boolean;
}

/** A function or a class of the program. */
export interface Callable {
  readonly kind: "function";
}

/** A module, or something in one, by its qualified name. */
export interface Library {
  readonly kind: "library";
  readonly name: string;
}

/** A summary holds no `Cell`, `Callable` or `Library`. */
export type Single = Constant | Text | Encoded | List | Dictionary | Unknown | Cell | Callable | Library;
export type Value = Single | Choice;

/** What a value or a condition can depend on. */
export type Source = Value | Condition | Origin;

export const constant = (value: Primitive): Constant => ({ kind: "constant", value });
export const TRUE = constant(true);
export const FALSE = constant(false);
export const NULL = constant(null);
export const UNDEFINED = constant(undefined);
export const EMPTY = constant("");

/** A cell among the sources counts with what it holds now, too. */
export function unknown(type?: ValueType, sources: readonly Source[] = []): Unknown {
  const from = [...sources];
  for (const source of sources) if (source.kind === "cell") from.push(source.value);
  return { kind: "unknown", type, from, truth: undefined, derived: undefined };
}

/** What a variable holds before it is assigned. */
export const UNSET: Unknown = { ...unknown(), volatile: true };

export const library = (name: string): Library => ({ kind: "library", name });

export const item = (value: Value, at?: Located): Item => ({ value, when: ALWAYS, at });

export const many = (value: Value, at?: Located): Item => ({ value, when: ALWAYS, many: true, at });

export const list = (items: readonly Item[], variant?: List["variant"]): List => ({ kind: "list", items, variant });

export function dictionary(values: Readonly<Record<string, Value>>, instance?: string, more?: Value): Dictionary {
  const entries = new Map(Object.entries(values).map(([key, value]) => [key, { value, when: ALWAYS }]));
  return { kind: "object", entries, more, instance };
}

export const encoded = (format: Encoded["format"], value: Value): Encoded => ({ kind: "encoded", format, value });

/** Whether an item is there exactly once. */
export const isSure = ({ when, many }: Item): boolean => when === ALWAYS && !many;

export const optionsOf = (value: Value): readonly Option[] =>
  value.kind === "choice" ? value.options : [{ when: ALWAYS, value }];

export const stringOf = (value: Value | undefined): string | undefined =>
  value?.kind === "constant" && typeof value.value === "string" ? value.value : undefined;

export const numberOf = (value: Value | undefined): number | undefined =>
  value?.kind === "constant" && typeof value.value === "number" ? value.value : undefined;

export const isNullish = (value: Value | undefined): boolean =>
  !value || (value.kind === "constant" && (value.value === null || value.value === undefined));

export const isNumeric = (type: ValueType | undefined): boolean => type === "integer" || type === "number";

export function commonType(a: ValueType | undefined, b: ValueType | undefined): ValueType | undefined {
  if (a === b) return a;
  return isNumeric(a) && isNumeric(b) ? "number" : undefined;
}

/** Undefined if it is not known, or not always the same. */
export function typeOf(value: Value): ValueType | undefined {
  switch (value.kind) {
    case "constant":
      if (typeof value.value === "number") return Number.isInteger(value.value) && !value.float ? "integer" : "number";
      if (typeof value.value === "string") return "string";
      if (typeof value.value === "boolean") return "boolean";
      return value.value === null ? "null" : undefined;
    case "text":
      return "string";
    case "encoded":
      return value.format === "bytes" ? undefined : "string";
    case "list":
    case "object":
      return value.kind;
    case "unknown":
      return value.type;
    case "cell":
      return typeOf(value.value);
    case "choice":
      return value.options.map((option) => typeOf(option.value)).reduce(commonType);
    default:
      return undefined;
  }
}

/** The values directly inside a value. */
export function partsOf(value: Value): readonly Value[] {
  switch (value.kind) {
    case "text":
      return value.parts;
    case "encoded":
    case "cell":
      return [value.value];
    case "list":
      return value.items.map((part) => part.value);
    case "object":
      return [...[...value.entries.values()].map((part) => part.value), ...(value.more ? [value.more] : [])];
    case "choice":
      return value.options.map((part) => part.value);
    default:
      return [];
  }
}
