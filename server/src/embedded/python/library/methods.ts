import {
  append,
  changeObject,
  elementOf,
  entryOf,
  itemsOf,
  joined,
  listed,
  memberOf,
  pair,
  scramble,
  withEntries,
  withEntry,
  withoutKey,
} from "../../summary/interpreter/collections";
import { type Call, type Model, models } from "../../summary/interpreter/dialect";
import { escape } from "../../summary/interpreter/escapes";
import { computes, fallible, inputsOf, observes } from "../../summary/interpreter/library";
import { blurred, cell, contentsOf } from "../../summary/values/cells";
import { choose, derived, mapped } from "../../summary/values/choices";
import { encoded, isNullish, list, NULL, stringOf, typeOf, unknown, type Value } from "../../summary/values/values";
import { PROCESS_METHODS } from "./processes";
import { braceFormatted, onBytes, textOf } from "./text";

const receiverOf = ({ args }: Call) => args[0] as Value;

function stripped(text: string, characters = " \t\n\r", sides: "left" | "right" | "both"): string {
  let [start, end] = [0, text.length];
  while (sides !== "right" && start < end && characters.includes(text.charAt(start))) start++;
  while (sides !== "left" && start < end && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

const strips = (sides: "left" | "right" | "both") =>
  computes("string", "ss?", (text: string, characters?: string) => stripped(text, characters, sides));

const TEXT = new Map(
  models({
    strip: strips("both"),
    lstrip: strips("left"),
    rstrip: strips("right"),
    "lower casefold": computes("string", "s", (text: string) => text.toLowerCase()),
    upper: computes("string", "s", (text: string) => text.toUpperCase()),
    replace: computes("string", "sss", (text: string, old: string, next: string) => text.replaceAll(old, () => next)),
    removeprefix: computes("string", "ss", (text: string, part: string) =>
      text.startsWith(part) ? text.slice(part.length) : text,
    ),
    "removesuffix title capitalize swapcase ljust rjust center zfill expandtabs translate": computes("string"),
    startswith: computes("boolean", "ss", (text: string, part: string) => text.startsWith(part)),
    endswith: computes("boolean", "ss", (text: string, part: string) => text.endsWith(part)),
    "isdigit isdecimal isnumeric": computes("boolean", "s", (text: string) => /^\d+$/.test(text)),
    "isalnum isalpha isspace islower isupper isascii isidentifier isprintable": computes("boolean"),
    split: computes("list", "ss?", (text: string, by?: string) =>
      by === undefined ? (text.match(/\S+/g) ?? []) : by ? text.split(by) : undefined,
    ),
    splitlines: computes("list", "s", (text: string) =>
      text ? text.replace(/(?:\r\n|[\r\n])$/, "").split(/\r\n|[\r\n]/) : [],
    ),
    "rsplit partition rpartition": computes("list"),
    "find rfind": computes("integer"),
  }),
);

/** `get`, `pop` and `setdefault`. */
const looksUp: Model = (call) => {
  const { run, at, name, args } = call;
  const [target = NULL, key, fallback = NULL] = args;
  const contents = contentsOf(target);
  return run.paths.each(key ?? NULL, (single) => {
    const known = stringOf(single);
    if (contents.kind !== "object" || known === undefined) {
      const found =
        contents.kind === "unknown"
          ? memberOf(contents, known === undefined ? single : `${name} ${known}`)
          : elementOf(contents);
      if (name !== "get") scramble(target, args.slice(1));
      if (contents.kind !== "object") run.control.mayRaise(at, [target]);
      return args.length === 2 && known !== undefined
        ? found
        : { ...blurred([fallback, found, single]), owner: found.kind === "unknown" ? found : undefined };
    }
    const entry = entryOf(contents, known);
    if (name === "pop" && args.length < 3)
      run.paths.fork(
        entry.when,
        () => NULL,
        () => run.control.raise("KeyError", at),
      );
    const value = choose(entry.when, entry.value, fallback);
    if (name === "pop") changeObject(run, target, [], (old) => withoutKey(old, known));
    if (name === "setdefault")
      changeObject(run, target, [value], (old) => withEntry(old, known, value, entry.at ?? call.items[1]?.at));
    return value;
  });
};

const changes =
  (change: (call: Call, target: Value) => void): Model =>
  (call) => {
    change(call, receiverOf(call));
    return NULL;
  };

const OTHERS = new Map(
  models({
    format: braceFormatted,
    join: ({ run, at, args: [separator = NULL, parts = NULL] }) => {
      if (typeOf(separator) !== "string") return unknown(undefined, [separator, parts]);
      const items = itemsOf(run, parts, at);
      if (items.some(({ value }) => typeOf(value) !== "string")) run.control.mayRaise(at, [parts], "TypeError");
      return joined(
        items.map((part) => ({ ...part, value: textOf(part.value, run) })),
        separator,
      );
    },
    encode: (call) =>
      encoded("bytes", typeOf(receiverOf(call)) === "string" ? receiverOf(call) : unknown("string", call.args)),
    decode: fallible((call) =>
      mapped(receiverOf(call), (bytes) =>
        bytes.kind === "encoded" ? bytes.value : derived(bytes, "decode", () => unknown("string", [bytes])),
      ),
    ),
    "get pop setdefault": looksUp,
    "append add": changes(({ run, items }, target) => append(run, target, items.slice(1))),
    extend: changes(({ run, args, at }, target) => append(run, target, itemsOf(run, args[1] ?? unknown(), at))),
    update: changes((call, target) => {
      const { run, at, args, items, keywords } = call;
      const others = items.length > args.length ? [unknown(undefined, [list(items)])] : args.slice(1);
      changeObject(run, target, inputsOf(call), (old) =>
        [...others, keywords].reduce((all: typeof old, next) => withEntries(run, all, next, at), old),
      );
    }),
    keys: (call) => listed(receiverOf(call), (key) => key),
    values: (call) => listed(receiverOf(call), (_, value) => value),
    items: (call) => listed(receiverOf(call), pair),
    copy: (call) => {
      const contents = contentsOf(receiverOf(call));
      return contents.kind === "list" || contents.kind === "object" ? cell(contents) : elementOf(contents);
    },
    count: computes("integer"),
    index: fallible(computes("integer")),
    "issubset issuperset isdisjoint": computes("boolean"),
    "union intersection difference group groups groupdict start end span search match fullmatch findall finditer":
      computes(),
    "hexdigest isoformat strftime as_posix": computes("string"),
    "exists is_file is_dir is_symlink": observes("file", "boolean"),
    read_text: fallible(observes("file", "string")),
    "read_bytes write_text write_bytes glob rglob iterdir mkdir unlink stat": fallible(observes("file")),
  }),
);

/** A method is known by its name. That is safe for a receiver of unknown type, whose result is unknown too. */
export const method: Model = (call) => {
  const { run, at, name } = call;
  const receiver = receiverOf(call);
  if (isNullish(receiver)) return run.control.raise("AttributeError", at);
  const ofText = TEXT.get(name);
  if (ofText && (name !== "replace" || call.args.length > 2)) {
    if (receiver.kind === "unknown" && !receiver.type) run.control.mayRaise(at, [receiver], "AttributeError");
    return receiver.kind === "encoded" ? onBytes(call.args, (args) => ofText({ ...call, args })) : ofText(call);
  }
  const contents = contentsOf(receiver);
  const isInstance = contents.kind === "object" && contents.instance !== undefined;
  const model = isInstance ? PROCESS_METHODS.get(`${contents.instance}.${name}`) : OTHERS.get(name);
  if (model && receiver.kind !== "function") return model(call);
  const result = escape(run, inputsOf(call), at, `a call of ${name}`);
  scramble(receiver, inputsOf(call).slice(1));
  run.control.mayRaise(at, [result]);
  return result;
};
