import { append, elementOf, entryOf, itemsOf, joined, scramble, someItem } from "../../summary/interpreter/collections";
import { holdsText, isEqual } from "../../summary/interpreter/comparisons";
import { type Call, type Model, models } from "../../summary/interpreter/dialect";
import { escape } from "../../summary/interpreter/escapes";
import type { Closure } from "../../summary/interpreter/frames";
import { computes, inputsOf } from "../../summary/interpreter/library";
import { cell, contentsOf } from "../../summary/values/cells";
import { booleanOf, listOf, whenever } from "../../summary/values/choices";
import { ALWAYS, type Condition, maybe, not } from "../../summary/values/conditions";
import {
  constant,
  FALSE,
  isNullish,
  item,
  list,
  stringOf,
  TRUE,
  typeOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../../summary/values/values";
import { isTruthy, textOf } from "./text";

const receiverOf = ({ args }: Call) => args[0] as Value;

const TEXT = new Map(
  models({
    trim: computes("string", "s", (text: string) => text.trim()),
    trimEnd: computes("string", "s", (text: string) => text.trimEnd()),
    toLowerCase: computes("string", "s", (text: string) => text.toLowerCase()),
    toUpperCase: computes("string", "s", (text: string) => text.toUpperCase()),
    "trimStart replace replaceAll substring substr padStart padEnd repeat charAt toFixed toISOString":
      computes("string"),
    startsWith: computes("boolean", "ss", (text: string, part: string) => text.startsWith(part)),
    endsWith: computes("boolean", "ss", (text: string, part: string) => text.endsWith(part)),
    split: computes("list", "ss", (text: string, by: string) => text.split(by)),
    "indexOf lastIndexOf localeCompare search": computes("integer"),
    "test has isFile isDirectory isSymbolicLink hasOwnProperty": computes("boolean"),
    "match matchAll": computes(),
  }),
);

/** Calls a method's callback for each element, while `goesOn` holds. */
function visit(call: Call, take: (element: Value, result: Value) => void, goesOn = (): Condition => ALWAYS): void {
  const { run, at, args } = call;
  const [receiver = UNDEFINED, callback = UNDEFINED] = args;
  run.control.over(receiver, at, (element) =>
    run.paths.fork(goesOn(), () => {
      take(
        element,
        run.call(
          callback,
          [element, unknown(undefined, [receiver]), receiver].map((value) => item(value)),
          at,
        ),
      );
      return UNDEFINED;
    }),
  );
}

function collects(call: Call, pick: (element: Value, result: Value) => [Value, Condition]): Value {
  const made = cell(list([]));
  visit(call, (element, result) => {
    const [value, when] = pick(element, result);
    call.run.paths.fork(when, () => (append(call.run, made, [item(value)]), UNDEFINED));
  });
  return made;
}

/** When the callback gives a result that passes, for some element. */
function finds(call: Call, passes: (result: Value) => Condition): Condition {
  const found = cell(FALSE);
  const take = (_: Value, result: Value) =>
    call.run.paths.fork(passes(result), () => (call.run.paths.write(found, TRUE), UNDEFINED));
  visit(call, take, () => not(isTruthy(found.value)));
  return isTruthy(found.value);
}

const OTHERS = new Map(
  models({
    toString: (call: Call) =>
      call.args.length === 1 || /^utf-?8$/.test(stringOf(call.args[1]) ?? "")
        ? textOf(receiverOf(call))
        : unknown("string", call.args),
    slice: (call) => (typeOf(receiverOf(call)) === "string" ? computes("string")(call) : elementOf(receiverOf(call))),
    "at get flat": (call) => elementOf(receiverOf(call)),
    includes: ({ args: [whole = UNDEFINED, part = UNDEFINED, from] }) =>
      booleanOf(
        whenever(whole, (single) => {
          const contents = contentsOf(single);
          if (from || (contents.kind !== "list" && typeOf(contents) !== "string")) return maybe([contents, part]);
          return contents.kind === "list"
            ? someItem(contents.items, (value) => isEqual(value, part))
            : holdsText(contents, part);
        }),
      ),
    join: ({ run, at, args: [parts = UNDEFINED, separator = constant(",")] }) => {
      const items = itemsOf(run, parts, at);
      return items.every(({ value }) => typeOf(value) === "string")
        ? joined(items, textOf(separator))
        : unknown("string", [parts, separator]);
    },
    concat: (call) => {
      const { run, at, args } = call;
      if (call.items.length > args.length || !args.every((value) => typeOf(value) === "list"))
        return elementOf(list(call.items));
      return cell(listOf(args.flatMap((value) => itemsOf(run, value, at))));
    },
    push: (call) => (append(call.run, receiverOf(call), call.items.slice(1)), unknown("integer", call.args)),
    forEach: (call) => (visit(call, () => undefined), UNDEFINED),
    map: (call) => collects(call, (_, result) => [result, ALWAYS]),
    filter: (call) => collects(call, (element, result) => [element, isTruthy(result)]),
    some: (call) => booleanOf(finds(call, isTruthy)),
    every: (call) => booleanOf(not(finds(call, (result) => not(isTruthy(result))))),
    "find findIndex": (call) => unknown(undefined, [finds(call, isTruthy), elementOf(receiverOf(call))]),
  }),
);

/** A method is known by its name, unless the receiver is an object that the program made. */
export const method: Model = (call) => {
  const { run, at, name } = call;
  const receiver = receiverOf(call);
  if (isNullish(receiver)) return run.control.raise("TypeError", at);
  if (!typeOf(receiver) && receiver.kind === "unknown") run.control.mayRaise(at, [receiver]);
  const contents = contentsOf(receiver);
  const own = contents.kind === "object" && contents.entries.has(name) ? entryOf(contents, name).value : undefined;
  if (own?.kind === "library" || (own?.kind === "function" && (own as Closure).form.follow === "always"))
    return run.call(own, call.items.slice(1), at);
  const model = own || receiver.kind === "function" ? undefined : (TEXT.get(name) ?? OTHERS.get(name));
  if (model) return model(call);
  const result = escape(run, inputsOf(call), at, `a call of ${name}`);
  scramble(receiver, inputsOf(call).slice(1));
  run.control.mayRaise(at, [result]);
  return result;
};
