import {
  allocated,
  elementOf,
  itemsOf,
  joined,
  lengthOf,
  pair,
  rearranged,
  someItem,
  withEntries,
} from "../../summary/interpreter/collections";
import { asked } from "../../summary/interpreter/comparisons";
import { type Call, type Model, models } from "../../summary/interpreter/dialect";
import {
  argument,
  computes,
  defeats,
  environmentCopy,
  evaluatesCode,
  fallible,
  inputsOf,
  observes,
  parsesJson,
  returns,
  standardInput,
} from "../../summary/interpreter/library";
import { BOUNDS } from "../../summary/bounds";
import { cell } from "../../summary/values/cells";
import { booleanOf, choose, listOf, mapped, truthOf, whenever } from "../../summary/values/choices";
import { certain, maybe, not } from "../../summary/values/conditions";
import { concatenated } from "../../summary/values/texts";
import {
  constant,
  dictionary,
  encoded,
  isNullish,
  isSure,
  item,
  library,
  list,
  type List,
  NULL,
  numberOf,
  stringOf,
  typeOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../../summary/values/values";
import { exceptionNames } from "../builtins";
import { PROCESSES } from "./processes";
import { textOf } from "./text";

const first = (call: Call): Value => call.args[0] ?? unknown(undefined, inputsOf(call));

/** Writes to a file object, which may be stdout. */
function write({ run, at }: Call, text: Value, file: Value = NULL): Value {
  return run.paths.each(file, (stream) => {
    const name = stream.kind === "library" ? stream.name : undefined;
    const isFile = stream.kind === "unknown" && stream.from.some(({ kind }) => kind === "file");
    if (isNullish(stream) || name === "sys.stdout" || name === "sys.__stdout__") run.machine.print(text, at);
    else if (name !== "sys.stderr" && !isFile) run.machine.skip("a write to an unknown file", at, [text]);
    return NULL;
  });
}

const print: Model = (call) => {
  const option = (name: string, usual: string) =>
    mapped(argument(call, name) ?? NULL, (given) => (isNullish(given) ? constant(usual) : textOf(given, call.run)));
  const words = call.items.map((word) => ({ ...word, value: textOf(word.value, call.run) }));
  return write(call, concatenated([joined(words, option("sep", " ")), option("end", "\n")]), argument(call, "file"));
};

const dumps: Model = (call) => encoded("json", call.run.machine.snapshot(argument(call, "obj", 0) ?? unknown()));

const exits: Model = ({ run, at, args, items }) =>
  run.control.raise("SystemExit", at, { code: args[0] ?? (items.length > 0 ? unknown() : NULL) });

const getenv: Model = (call) => {
  const { run, at } = call;
  const fallback = argument(call, "default", 1) ?? NULL;
  return mapped(argument(call, "key", 0) ?? NULL, (key) => {
    const name = stringOf(key);
    if (name === undefined)
      return choose(maybe([key]), unknown("string", [run.machine.readAnyEnvironment(at), key]), fallback);
    return mapped(run.machine.readEnvironment(name, call.items[0]?.at ?? at, false), (value) =>
      isNullish(value) ? fallback : value,
    );
  });
};

const setsEnvironment: Model = (call) => {
  const { run, at, name, args, keywords } = call;
  const key = stringOf(args[0]);
  if (key !== undefined && !name.endsWith("update")) {
    const value = getenv(call);
    run.machine.setEnvironment(key, name.endsWith("pop") ? UNDEFINED : value, at);
    return value;
  }
  const added = name.endsWith("update") ? [...args, keywords] : [unknown(undefined, args)];
  const changed = added.reduce(
    (all: typeof keywords, next) => withEntries(run, all, next, at),
    run.machine.environment(),
  );
  run.paths.write(run.machine.process.variables, changed);
  return unknown();
};

const collects =
  (variant?: List["variant"]): Model =>
  (call) => {
    const made = listOf(call.items.length === 0 ? [] : itemsOf(call.run, first(call), call.at), variant);
    return variant === "tuple" ? made : cell(made);
  };

/** `sorted` and the like call their key, and keep what is in the collection. */
const reorders: Model = (call) => {
  const result = rearranged(mapped(first(call), (single) => call.run.dialect.iterated(single, call.run, call.at)));
  result.from.push(computes()(call));
  return result;
};

const picks: Model = (call) => unknown(undefined, [computes()(call), ...call.args.map((value) => elementOf(value))]);

const enumerate: Model = (call) => {
  const items = itemsOf(call.run, first(call), call.at);
  if (inputsOf(call).length > 1 || !items.every(isSure)) return reorders(call);
  return list(
    items.map(({ value }, index) => item(pair(constant(index), value))),
    "tuple",
  );
};

const range: Model = (call) => {
  const bounds = call.args.map(numberOf);
  const [from, to] = bounds.length === 1 ? [0, bounds[0]] : bounds;
  if (from === undefined || to === undefined || inputsOf(call).length > 2 || to - from > BOUNDS.rounds)
    return unknown("list", inputsOf(call));
  return list(
    Array.from({ length: Math.max(0, to - from) }, (_, index) => item(constant(from + index))),
    "tuple",
  );
};

const TYPES = new Map([
  ["str", "string"],
  ["bool", "boolean"],
  ["dict", "object"],
]);

const isinstance: Model = ({ args: [value = NULL, type = NULL] }) =>
  booleanOf(
    whenever(value, (single) => {
      const name = type.kind === "library" ? type.name : undefined;
      const [actual, wanted] = [typeOf(single), TYPES.get(name ?? "")];
      if (actual && wanted && !(single.kind === "object" && single.instance)) return certain(actual === wanted);
      return name ? asked(single, `is a ${name}`) : maybe([single]);
    }),
  );

const parsesInteger = fallible(
  computes("integer", "s|b", (given: string | boolean) =>
    typeof given === "boolean" || /^\s*[-+]?\d+\s*$/.test(given) ? Number(given) + 0 : undefined,
  ),
);

const quotes = computes("string", "s", (word: string) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`,
);

const loads = parsesJson("json.JSONDecodeError");

const BUILTINS = models({
  print,
  "exit quit": exits,
  "eval exec": evaluatesCode,
  "breakpoint help input globals locals vars __import__": defeats,
  str: (call) => (inputsOf(call).length === 1 ? textOf(first(call), call.run) : unknown("string", inputsOf(call))),
  repr: (call) => (typeOf(first(call)) === "object" ? textOf(first(call), call.run) : unknown("string", call.args)),
  bool: (call) => booleanOf(truthOf(call.items.length > 0 ? first(call) : NULL)),
  int: (call) => (typeOf(first(call)) === "integer" ? first(call) : parsesInteger(call)),
  float: fallible(computes("number")),
  chr: computes("string", "n", (code: number) => (code >= 0 && code < 0xd800 ? String.fromCharCode(code) : undefined)),
  len: (call) =>
    mapped(first(call), (single) => {
      const text = stringOf(single);
      return text === undefined ? lengthOf(single) : constant([...text].length);
    }),
  any: (call) => booleanOf(someItem(itemsOf(call.run, first(call), call.at), truthOf)),
  all: (call) => booleanOf(not(someItem(itemsOf(call.run, first(call), call.at), (value) => not(truthOf(value))))),
  list: collects(),
  tuple: collects("tuple"),
  "set frozenset": collects("set"),
  dict: ({ run, at, items, keywords }) =>
    cell(
      [...items.map(({ value }) => value), keywords].reduce(
        (all: typeof keywords, next) => withEntries(run, all, next, at),
        dictionary({}),
      ),
    ),
  "sorted reversed": reorders,
  "min max next zip iter": fallible(picks),
  enumerate,
  range,
  isinstance,
  "hasattr callable issubclass": computes("boolean"),
  "ord hash id": computes("integer"),
  "hex oct bin ascii format": computes("string"),
  "abs round sum divmod pow type": fallible(computes()),
  open: (call) => {
    const path = first(call);
    if (numberOf(path) !== undefined || /^\/(?:dev\/(?:stdout|fd)|proc\/self)/.test(stringOf(path) ?? ""))
      return defeats(call);
    return fallible(observes("file"))(call);
  },
});

const STANDARD = models({
  "sys.exit": exits,
  "os._exit": defeats,
  "sys.stdout.write": (call) => unknown("integer", [write(call, textOf(first(call), call.run))]),
  "sys.stderr.write sys.stderr.flush sys.stdout.flush sys.stdout.reconfigure traceback.print_exc": returns(NULL),
  "sys.stdin.read": standardInput,
  "contextlib.redirect_stdout": defeats,
  "json.dumps": dumps,
  "json.dump": (call) => write(call, dumps(call), argument(call, "fp", 1)),
  "json.loads": loads,
  "json.load": (call) => {
    const file = first(call);
    const isStdin = file.kind === "library" && file.name === "sys.stdin";
    return loads({ ...call, args: [isStdin ? standardInput(call) : unknown(undefined, [file])] });
  },
  "copy.deepcopy": (call) => allocated(call.run.machine.snapshot(first(call))),
  "os.getenv os.environ.get": getenv,
  "os.environ.copy": (call) => cell(environmentCopy(call)),
  "os.environ.items os.environ.keys os.environ.values os.path.expandvars": (call) =>
    unknown(undefined, [call.run.machine.readAnyEnvironment(call.at), ...call.args]),
  "os.environ.update os.environ.pop os.environ.setdefault os.environ.clear os.putenv": setsEnvironment,
  "os.path.join": (call) => {
    const parts = call.args.map((part) => textOf(part, call.run));
    const isPlain = (part: Value, index: number) =>
      (index === 0 ? /[^/]$/ : /^[^/](?:.*[^/])?$/).test(stringOf(part) ?? "");
    if (call.items.length === parts.length && parts.every(isPlain))
      return joined(
        parts.map((part) => item(part)),
        constant("/"),
      );
    return unknown("string", inputsOf(call));
  },
  "os.path.basename os.path.dirname os.path.normpath os.path.relpath os.path.abspath os.path.realpath os.path.expanduser":
    computes("string"),
  "os.path.splitext os.path.split": computes("list"),
  "os.path.isabs fnmatch.fnmatch fnmatch.fnmatchcase": computes("boolean"),
  "os.path.exists os.path.lexists os.path.isfile os.path.isdir os.path.islink os.access": observes("file", "boolean"),
  "os.path.getsize": fallible(observes("file", "integer"), "FileNotFoundError"),
  "os.listdir": fallible(observes("file", "list")),
  "glob.glob": observes("file", "list"),
  "os.walk os.scandir os.stat os.makedirs os.mkdir os.remove os.unlink os.rename os.replace os.chdir os.chmod":
    fallible(observes("file")),
  "pathlib.Path shutil.which": observes("file"),
  "os.getcwd": observes("system", "string"),
  "time.time time.monotonic": observes("system", "number"),
  "time.sleep": returns(NULL),
  "urllib.request.urlopen": fallible(observes("network")),
  "urllib.request.Request": computes(),
  "shlex.quote shlex.join": (call) =>
    mapped(quotes(call), (text) => (text.kind === "unknown" ? { ...text, quoted: true } : text)),
  "shlex.split": fallible(
    computes("list", "s", (line: string) => (/['"\\]/.test(line) ? undefined : (line.match(/\S+/g) ?? []))),
  ),
  "re.sub re.escape urllib.parse.quote urllib.parse.urlencode textwrap.dedent": computes("string"),
  "re.findall re.split": computes("list"),
  "re.compile re.search re.match re.fullmatch re.finditer": computes(),
  "staticmethod classmethod property dataclasses.dataclass": (call) => call.args[0] ?? library(call.name),
});

const EXCEPTIONS = exceptionNames().map((name): [string, Model] => [
  name,
  (call) =>
    dictionary(
      name === "SystemExit" ? { code: argument(call, "code", 0) ?? NULL } : {},
      name,
      unknown(undefined, inputsOf(call)),
    ),
]);

export const FUNCTIONS = new Map([...BUILTINS, ...STANDARD, ...PROCESSES, ...EXCEPTIONS]);
