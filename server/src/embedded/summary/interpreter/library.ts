import { BOUNDS } from "../bounds";
import type { Use } from "../summary";
import { cell, contentsOf } from "../values/cells";
import { choose, derived, listOf, mapped } from "../values/choices";
import { NEVER } from "../values/conditions";
import { parsedJson } from "../values/json";
import {
  constant,
  type Constant,
  type Dictionary,
  dictionary,
  item,
  list,
  optionsOf,
  type Primitive,
  typeOf,
  UNDEFINED,
  unknown,
  type Value,
  type ValueType,
} from "../values/values";
import { allocated, entryOf } from "./collections";
import type { Call, Model } from "./dialect";
import { escape } from "./escapes";

// The words in which the tables say what library functions do.

/** Everything that a call is given. */
export const inputsOf = ({ args, items, keywords }: Call): Value[] => [
  ...(items.length > args.length ? items.map(({ value }) => value) : args),
  ...(keywords.entries.size > 0 || keywords.more ? [keywords] : []),
];

/** An argument, by its keyword or its position. Undefined if it is surely not given. */
export function argument({ args, items, keywords }: Call, name: string, position?: number): Value | undefined {
  const placed = position === undefined ? undefined : args[position];
  if (placed) return placed;
  if (position !== undefined && items.length > args.length) return unknown(undefined, [list(items)]);
  return optionIn(keywords, name);
}

export function optionIn(options: Dictionary, name: string): Value | undefined {
  const { when, value } = entryOf(options, name);
  return when === NEVER ? undefined : choose(when, value, UNDEFINED);
}

/** Undefined where the result is left unknown. */
export type Fold = (...args: never[]) => Primitive | readonly string[] | undefined;

const MOST_COMBINATIONS = 16;

/** Applies a function to each combination of the values that its arguments may have, if there are few. */
export function combined(args: readonly Value[], apply: (args: readonly Value[]) => Value): Value {
  const index = args.findIndex(({ kind }) => kind === "choice");
  const choice = args[index];
  const combinations = choice ? args.reduce((total, value) => total * optionsOf(value).length, 1) : 1;
  if (!choice || combinations > MOST_COMBINATIONS) return apply(args);
  return mapped(choice, (single) => combined(args.with(index, single), apply));
}

/** The languages count and fold the case of other characters differently. */
const isPlain = (value: Value): value is Constant =>
  value.kind === "constant" && !value.float && (typeof value.value !== "string" || /^[\t\n\r -~]*$/.test(value.value));

const isCallback = ({ kind }: Value) => kind === "function" || kind === "library";

/** A function that only computes a new value of a type. `fold` gives it for constants of the types that `takes` lists. */
export function computes(type?: ValueType, takes?: string, fold?: Fold): Model {
  const accepted = new RegExp(`^(?:${takes})$`);
  return (call) => {
    const { args, name, run, at } = call;
    const inputs = inputsOf(call);
    const callbacks = [...args, ...[...call.keywords.entries.values()].map(({ value }) => value)].filter(isCallback);
    if (callbacks.length > 0) return unknown(type, [escape(run, callbacks, at, `a call of ${name}`), ...inputs]);
    if (inputs.length > args.length) return unknown(type, inputs);
    return combined(args, (singles) => {
      const [first, ...others] = singles;
      if (fold && singles.every(isPlain) && accepted.test(singles.map(({ value }) => (typeof value)[0]).join(""))) {
        const result = fold(...(singles.map(({ value }) => value) as never[]));
        if (Array.isArray(result)) return cell(listOf(result.map((member: string) => item(constant(member)))));
        const isTooLarge =
          typeof result === "number" ? !Number.isSafeInteger(result) : String(result).length > BOUNDS.textLength;
        if (result !== undefined && !isTooLarge) return constant(result as Primitive);
      }
      const make = () => unknown(type, singles);
      if (!first || type === "list" || !others.every((other) => other.kind === "constant")) return make();
      return derived(first, JSON.stringify([name, ...others.map(({ value }) => value)]), make);
    });
  };
}

/** The same function, but one that fails on some values. */
export const fallible =
  (model: Model, error?: string): Model =>
  (call) => {
    const result = model(call);
    if (optionsOf(result).some(({ value }) => value.kind === "unknown"))
      call.run.control.mayRaise(call.at, [result], error);
    return result;
  };

const USES: Readonly<Record<string, Use["kind"]>> = { file: "path", network: "request" };

/** A function that looks at, or changes, something outside the program. */
export const observes =
  (what: "file" | "network" | "system", type?: ValueType): Model =>
  (call) => {
    const { run, at, args, items } = call;
    const use = USES[what];
    if (use && args[0]) run.machine.use(use, args[0], items[0]?.at ?? at);
    const callbacks = args.filter(isCallback);
    const later = callbacks.length > 0 ? [escape(run, callbacks, at, `a call of ${call.name}`)] : [];
    return unknown(type, [{ kind: what, at }, ...inputsOf(call), ...later]);
  };

export const returns =
  (value: Value): Model =>
  () =>
    value;

/** Runs text as code of the program's own. */
export const evaluatesCode: Model = (call) => {
  const { run, at, args, name } = call;
  if (args[0]) run.machine.use("code", args[0], at);
  return run.machine.giveUp(`a call of ${name}`, at, inputsOf(call));
};

/** Does something after which output or status cannot be told. */
export const defeats: Model = (call) => call.run.machine.giveUp(`a call of ${call.name}`, call.at, inputsOf(call));

export const parsesJson =
  (error: string): Model =>
  (call) => {
    const { run, at, args } = call;
    if (inputsOf(call).length !== 1 || !args[0]) return run.unmodelled(call, true);
    return run.paths.each(args[0], (given) => {
      const text = given.kind === "encoded" && given.format === "bytes" ? given.value : given;
      // A part that is not constant may break the text around it.
      const parsed = text.kind === "constant" || text.kind === "encoded" ? parsedJson(text, at) : undefined;
      if (parsed === "invalid" && !/NaN|Infinity/.test(String((text as Constant).value)))
        return run.control.raise(error, at);
      if (typeof parsed === "object") return allocated(parsed);
      run.control.mayRaise(at, [text], typeOf(text) === "string" ? error : undefined);
      return unknown(undefined, [text]);
    });
  };

const inherited = new WeakSet<Value>();

/** A copy of the whole environment. */
export function environmentCopy({ run, at }: Pick<Call, "run" | "at">): Dictionary {
  const own = run.machine.environment();
  const more = run.machine.readAnyEnvironment(at);
  if (!own.more) inherited.add(more);
  return { ...own, more };
}

/** The environment that a child gets from the value of an `env` option. */
export function childEnvironment(call: Call, given: Value): Dictionary {
  const contents = contentsOf(given);
  if (contents.kind === "library") return call.run.machine.environment();
  if (contents.kind !== "object") return dictionary({}, undefined, unknown(undefined, [contents]));
  const more = contents.more && inherited.has(contents.more) ? undefined : (contents.more ?? unknown());
  return { ...contents, more };
}

/** The standard input of the program, as text. */
export const standardInput = ({ run, at }: Call): Value =>
  run.machine.process.stdin ?? unknown("string", [{ kind: "system", at }]);
