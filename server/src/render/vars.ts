import { convertText } from "../model/values/convert";
import { isList, isObject, type Value } from "../model/values/value";

/** Gives a name of the engine or of its environment, or undefined if it is unset. */
export type NameLookup = (name: string, hasDefault?: boolean) => string | undefined;

export interface VarReading {
  readonly value: Value;
  /** The text is not of the var's type. The engine logs that, and goes on with the text. */
  readonly misfit: boolean;
}

/** The value of a var from its default, a preset or a launch value. Text is expanded and converted. */
export function readVar(given: Value, type: string, lookup: NameLookup): VarReading {
  if (typeof given !== "string") {
    return { value: type === "float" && typeof given === "bigint" ? Number(given) : given, misfit: false };
  }
  if (type === "json") return { value: expandLeaves(convertText(given, type) ?? null, lookup), misfit: false };
  const text = expandVarText(given, lookup);
  const value = convertText(text, type);
  return { value: value ?? text, misfit: value === undefined };
}

function expandLeaves(value: Value, lookup: NameLookup): Value {
  if (isList(value)) return value.map((item) => expandLeaves(item, lookup));
  if (isObject(value)) return new Map([...value].map(([key, member]) => [key, expandLeaves(member, lookup)]));
  return typeof value === "string" ? expandVarText(value, lookup, { bracedOnly: true }) : value;
}

/** Unlike the pass over a tool body: `$NAME` counts, braces nest, unset is nothing, and empty takes the default. */
export function expandVarText(text: string, lookup: NameLookup, { bracedOnly = false } = {}): string {
  const enclosing: string[] = [];
  let current = "";
  for (const [token] of text.matchAll(/\$\{|\$\w+|[$}]|[^$}]+/g)) {
    if (token === "${") {
      enclosing.push(current);
      current = "";
    } else if (token === "}" && enclosing.length > 0) current = enclosing.pop() + bracedValue(current, lookup);
    else if (!bracedOnly && token.length > 1 && token.startsWith("$")) current += lookup(token.slice(1)) ?? "";
    else current += token;
  }
  return [...enclosing, current].join("${");
}

function bracedValue(form: string, lookup: NameLookup): string {
  const cut = form.indexOf(":-");
  return cut < 0 ? (lookup(form) ?? "") : lookup(form.slice(0, cut), true) || form.slice(cut + 2);
}

/** A setting with each `${NAME:-default}` read as its default. Undefined if only the launch can tell what it is. */
export function byDefault(text: string): string | undefined {
  let isOpen = false;
  const value = expandVarText(text, (_, hasDefault) => void (isOpen ||= !hasDefault));
  return isOpen ? undefined : value;
}
