import {
  changeObject,
  elementOf,
  entryOf,
  itemAt,
  listed,
  memberOf,
  rearranged,
  scramble,
  withEntry,
} from "../summary/interpreter/collections";
import { ANY_ERROR } from "../summary/interpreter/control";
import type { Dialect } from "../summary/interpreter/dialect";
import { Interpreter } from "../summary/interpreter/interpreter";
import { environmentCopy } from "../summary/interpreter/library";
import type { Producer } from "../summary/machine/machine";
import { blurred, contentsOf } from "../summary/values/cells";
import { choose, mapped, truthOf, whenever } from "../summary/values/choices";
import { ALWAYS, anyOf, certain, type Condition, maybe, NEVER } from "../summary/values/conditions";
import {
  constant,
  isNullish,
  item,
  library,
  list,
  type Located,
  NULL,
  numberOf,
  partsOf,
  type Single,
  stringOf,
  typeOf,
  unknown,
  type Value,
} from "../summary/values/values";
import { ancestryOf } from "./builtins";
import { FUNCTIONS } from "./library/functions";
import { method } from "./library/methods";
import { OPERATORS } from "./library/operators";
import { pythonProgramOf } from "./program";

const QUIET_MODULES =
  `abc base64 binascii bisect calendar collections configparser copy csv dataclasses datetime decimal
  difflib email enum errno fcntl filecmp fnmatch fractions functools getpass glob gzip hashlib heapq hmac html http io
  ipaddress itertools json logging math mimetypes operator pathlib platform posixpath random re secrets shlex shutil
  socket sqlite3 ssl stat statistics string struct tarfile tempfile textwrap time tomllib traceback types typing
  unicodedata urllib uuid warnings xml zipfile zlib ast yaml requests bz2 cmath codecs getopt graphlib grp
  inspect keyword locale lzma numbers pwd queue resource select sysconfig tokenize zoneinfo`.split(/\s+/);

const QUIET = new RegExp(
  [
    `^(?:${QUIET_MODULES.join("|")})(?:\\.|$)`,
    String.raw`^os\.(?!exec|spawn|posix_spawn|write|fdopen|dup|close)`,
    String.raw`^sys\.(?:stderr|stdin|path|version|platform|argv|getsizeof|setrecursionlimit|exc_info)`,
    String.raw`^subprocess\.[A-Z]+$`,
    String.raw`^(?:bytes|bytearray|map|filter|getattr|setattr|object|super|slice|complex|str|int|dict)(?:\.|$)`,
  ].join("|"),
);

const ACTS =
  /^(?:print|exit|quit|eval|exec|globals|input|SystemExit|os|sys|subprocess(?:\.(?:[a-z]\w+|Popen))?|sys\.(?:exit|stdout.*)|os\.(?:_exit|system|popen|exec.*|environ.*|getenv))$/;

function libraryMember(name: string, run: Interpreter): Value {
  if (name === "sys.argv") return list([item(unknown("string")), ...run.machine.arguments()], "tuple");
  if (name === "os.sep" || name === "os.linesep") return constant(name === "os.sep" ? "/" : "\n");
  return library(name);
}

/** A module, or a value in one, that is used as data. */
const observed = (value: Value, run: Interpreter, at: Located): Value => {
  if (value.kind !== "library") return contentsOf(value);
  if (value.name === "os.environ") return environmentCopy({ run, at });
  const stdin = value.name === "sys.stdin" ? run.machine.process.stdin : undefined;
  return value.name === "sys.argv"
    ? libraryMember(value.name, run)
    : unknown(undefined, [stdin ?? { kind: "system", at }]);
};

function getItem(object: Single, key: Single, run: Interpreter, at: Located): Value {
  const { paths, control, machine } = run;
  const name = stringOf(key);
  const index = numberOf(key);
  if (object.kind === "library" && object.name === "os.environ" && name !== undefined) {
    return paths.each(machine.readEnvironment(name, at, true), (value) =>
      isNullish(value) ? control.raise("KeyError", at) : value,
    );
  }
  const contents = observed(object, run, at);
  if (contents.kind === "object" && name !== undefined && !contents.more) {
    const { when, value } = entryOf(contents, name);
    return paths.fork(
      when,
      () => value,
      () => control.raise("KeyError", at),
    );
  }
  const known = contents.kind === "object" && name !== undefined ? entryOf(contents, name) : undefined;
  if (known?.when === ALWAYS) return known.value;
  const found = contents.kind === "list" && index !== undefined ? itemAt(contents, index) : undefined;
  if (found) return found === "beyond" ? control.raise("IndexError", at) : found;
  control.mayRaise(at, [contents, key]);
  if (typeOf(contents) === "string") return unknown("string", [contents, key]);
  if (contents.kind === "unknown") return memberOf(contents, key.kind === "constant" ? `[${String(key.value)}]` : key);
  return known?.value ?? unknown(undefined, [elementOf(contents), key]);
}

function catches(exception: Single, type: Value): Condition {
  if (type.kind === "list" || type.kind === "cell")
    return anyOf(partsOf(contentsOf(type)).map((part) => catches(exception, part)));
  return whenever(type, (single) => {
    const [handled] = single.kind === "library" ? ancestryOf(single.name) : [];
    const raised = exception.kind === "object" ? exception.instance : undefined;
    if (handled === "BaseException") return ALWAYS;
    const ancestry = ancestryOf(raised ?? "");
    if (ancestry.length > 0 && handled) return certain(ancestry.includes(handled));
    if (raised === "SystemExit") return NEVER;
    if (handled === "Exception") return ALWAYS;
    const isSpecial = handled !== undefined && /^(?:subprocess\.|SystemExit|KeyboardInterrupt)/.test(handled);
    return raised === ANY_ERROR && isSpecial ? NEVER : maybe([exception]);
  });
}

/** The status that the argument of `sys.exit` gives. Anything but None and an integer is printed to stderr. */
const statusOf = (code: Value): Value =>
  mapped(code, (single) => {
    const type = typeOf(single);
    if (isNullish(single)) return constant(0);
    if (type === "boolean") return choose(truthOf(single), constant(1), constant(0));
    if (type && type !== "integer" && type !== "number") return constant(1);
    const number = numberOf(single);
    if (number !== undefined) return constant(type === "integer" ? number & 255 : 1);
    return type === "integer" ? single : unknown("integer", [single]);
  });

const PYTHON: Dialect = {
  language: "python",
  operators: OPERATORS,
  functions: FUNCTIONS,
  quiet: QUIET,
  acts: ACTS,
  nameError: "NameError",
  builtin: (name) =>
    name === "__name__" ? constant("__main__") : /^__(?!import)/.test(name) ? unknown() : library(name),
  truth: (value) =>
    whenever(value, (single) => (single.kind === "library" && single.name.includes(".") ? maybe() : truthOf(single))),
  keyOf: stringOf,
  method,
  catches,

  iterated(value, run, at) {
    const contents = observed(value, run, at);
    if (contents.kind === "object") return contentsOf(listed(contents, (key) => key));
    if (contents.kind === "list") return contents;
    // A file or a generator is true even when it gives nothing.
    return typeOf(contents)
      ? rearranged(contents)
      : { ...unknown("list", [elementOf(contents)]), owner: contents.kind === "unknown" ? contents : undefined };
  },

  spread(value, run, at) {
    const contents = observed(value, run, at);
    return contents.kind === "object" ? contents : blurred([contents]);
  },

  get(object, key, attribute, run, at) {
    if (!attribute) return run.paths.each(key, (single) => getItem(object, single, run, at));
    const name = stringOf(key);
    if (isNullish(object)) return run.control.raise("AttributeError", at);
    if (name !== undefined && object.kind === "library") return libraryMember(`${object.name}.${name}`, run);
    if (name !== undefined && object.kind === "object") return entryOf(object, name).value;
    run.control.mayRaise(at, [object], "AttributeError");
    // A bound method may change its receiver.
    return object.kind === "unknown" ? memberOf(object, name ?? key) : blurred([object]);
  },

  set(object, key, value, attribute, run, at) {
    const name = stringOf(key);
    if (object.kind === "library" && object.name === "os.environ") {
      const { machine } = run;
      run.paths.write(machine.process.variables, withEntry(machine.environment(), name ?? key, value, at));
    } else if (object.kind === "library" || object.kind === "object") {
      run.machine.giveUp("a change to a library's object", at, [value]);
    } else if (attribute) scramble(object, [value]);
    else {
      run.paths.each(key, (single) => {
        changeObject(run, object, [single, value], (old) => withEntry(old, stringOf(single) ?? single, value, at));
        return NULL;
      });
    }
  },

  uncaught(exception) {
    const code =
      exception.kind === "object" && exception.instance === "SystemExit" ? exception.entries.get("code") : undefined;
    return code ? { status: statusOf(code.value), cause: "exit" } : { status: constant(1), cause: "error" };
  },
};

export const followPython: Producer = (machine) =>
  new Interpreter(machine, PYTHON, pythonProgramOf(machine.process.code)).runProgram();
