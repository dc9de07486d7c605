import {
  changeObject,
  elementOf,
  entryOf,
  itemAt,
  lengthOf,
  memberOf,
  rearranged,
  withEntry,
} from "../summary/interpreter/collections";
import type { Dialect } from "../summary/interpreter/dialect";
import { Interpreter } from "../summary/interpreter/interpreter";
import { environmentCopy } from "../summary/interpreter/library";
import type { Producer } from "../summary/machine/machine";
import { blurred, contentsOf } from "../summary/values/cells";
import { choose } from "../summary/values/choices";
import { ALWAYS } from "../summary/values/conditions";
import {
  constant,
  dictionary,
  isNullish,
  item,
  library,
  list,
  type Located,
  numberOf,
  type Single,
  stringOf,
  typeOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../summary/values/values";
import { FUNCTIONS } from "./library/functions";
import { method } from "./library/methods";
import { OPERATORS } from "./library/operators";
import { endProcess, exitCodeOf } from "./library/processes";
import { isTruthy, textOf } from "./library/text";
import { javascriptProgramOf } from "./program";

const QUIET =
  /^(?:Array|BigInt|Boolean|Buffer|Date|Intl|JSON|Map|Math|Number|Object|Promise|RegExp|Set|String|Symbol|URL|URLSearchParams|WeakMap|WeakSet|TextDecoder|TextEncoder|AbortController|AbortSignal|\w*Error|(?:de|en)codeURI(?:Component)?|atob|btoa|structuredClone|(?:set|clear)(?:Timeout|Interval|Immediate)|assert|buffer|crypto|fs|https?|os|path|querystring|url|util|zlib|process\.(?:stderr|argv|platform|pid|versions?|hrtime))(?:[./]|$)/;

const ACTS =
  /^(?:eval|Function|require|process|process\.(?:exit|exitCode|stdout.*|env.*)|console|console\.(?:log|info|debug)|child_process.*)$/;

const keyOf = (value: Value) => (value.kind === "constant" ? String(value.value) : undefined);

function libraryMember({ name }: { name: string }, key: Value, run: Interpreter, at: Located): Value {
  const { machine } = run;
  const member = stringOf(key);
  if (name === "process.env")
    return member === undefined ? machine.readAnyEnvironment(at) : machine.readEnvironment(member, at, false);
  if (member === undefined) return unknown(undefined, [library(name), key]);
  if (name === "process" && member === "exitCode") return exitCodeOf(run).value;
  if (name !== "process" || member !== "argv") return library(`${name}.${member}`);
  const own = machine.process.options?.some((option) => /^-(?:-eval|-print|[ep]+)$/.test(option)) ? 1 : 2;
  return list([...Array.from({ length: own }, () => item(unknown("string"))), ...machine.arguments()]);
}

function memberAt(object: Single, key: Single, run: Interpreter, at: Located): Value {
  if (isNullish(object)) return run.control.raise("TypeError", at);
  if (object.kind === "library") return libraryMember(object, key, run, at);
  const [contents, name, index] = [contentsOf(object), keyOf(key), numberOf(key)];
  const type = typeOf(contents);
  if (name === "length" && (type === "list" || type === "string")) {
    const text = stringOf(contents);
    return text === undefined ? lengthOf(contents) : constant(text.length);
  }
  if (contents.kind === "object" && name !== undefined && !(name in {})) {
    const { when, value } = entryOf(contents, name);
    return choose(when, value, UNDEFINED);
  }
  const found = contents.kind === "list" && index !== undefined && index >= 0 ? itemAt(contents, index) : undefined;
  if (found) return found === "beyond" ? UNDEFINED : found;
  if (!type) run.control.mayRaise(at, [contents]);
  return contents.kind === "unknown" ? memberOf(contents, name ?? key) : unknown(undefined, [elementOf(contents), key]);
}

const JAVASCRIPT: Dialect = {
  language: "javascript",
  operators: OPERATORS,
  functions: FUNCTIONS,
  quiet: QUIET,
  acts: ACTS,
  nameError: "ReferenceError",
  builtin: (name) =>
    name === "undefined" ? UNDEFINED : /^(?:NaN|Infinity|arguments|__\w+)$/.test(name) ? unknown() : library(name),
  truth: isTruthy,
  keyOf,
  method,
  catches: () => ALWAYS,
  uncaught: () => ({ status: constant(1), cause: "error" }),
  get: (object, key, _, run, at) => run.paths.each(key, (single) => memberAt(object, single, run, at)),

  iterated(value) {
    const contents = contentsOf(value);
    if (contents.kind === "list") return contents;
    if (typeOf(contents) === "list") return rearranged(contents);
    return { ...unknown("list", [elementOf(contents)]), owner: contents.kind === "unknown" ? contents : undefined };
  },

  spread(value, run, at) {
    if (value.kind === "library" && value.name === "process.env") return environmentCopy({ run, at });
    const contents = contentsOf(value);
    if (contents.kind === "constant" && !stringOf(contents)) return dictionary({});
    return contents.kind === "object" ? contents : blurred([contents]);
  },

  set(object, key, value, _, run, at) {
    const { machine, paths } = run;
    const name = object.kind === "library" ? object.name : undefined;
    if (name === "process.env") {
      paths.write(
        machine.process.variables,
        withEntry(machine.environment(), keyOf(key) ?? key, value === UNDEFINED ? value : textOf(value), at),
      );
    } else if (name === "process" && keyOf(key) === "exitCode") paths.write(exitCodeOf(run), value);
    else if (name !== undefined && !/^(?:module|exports)\b/.test(name))
      machine.giveUp("a change to a library's object", at, [value]);
    else {
      paths.each(key, (single) => {
        changeObject(run, object, [single, value], (old) => withEntry(old, keyOf(single) ?? single, value, at));
        return UNDEFINED;
      });
    }
  },
};

export const followJavascript: Producer = (machine) => {
  const { code, command, options = [] } = machine.process;
  const run = new Interpreter(machine, JAVASCRIPT, javascriptProgramOf(code, command !== undefined));
  exitCodeOf(run);
  run.runProgram();
  const end = machine.endOfProgram();
  if (options.some((option) => /^-(?:p|-print)/.test(option))) machine.print(unknown("string"), end);
  endProcess(run, UNDEFINED, end, "end");
};
