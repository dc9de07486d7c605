import { changeObject, itemsOf, listed, pair, withEntries, joined } from "../../summary/interpreter/collections";
import { asked, isEqual } from "../../summary/interpreter/comparisons";
import { type Call, type Model, models } from "../../summary/interpreter/dialect";
import {
  computes,
  defeats,
  evaluatesCode,
  fallible,
  inputsOf,
  observes,
  parsesJson,
  returns,
  standardInput,
} from "../../summary/interpreter/library";
import { cell } from "../../summary/values/cells";
import { booleanOf, choose, listOf, mapped, whenever } from "../../summary/values/choices";
import { certain } from "../../summary/values/conditions";
import { concatenated, sketchOf } from "../../summary/values/texts";
import {
  constant,
  dictionary,
  encoded,
  isNullish,
  isNumeric,
  numberOf,
  stringOf,
  TRUE,
  typeOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../../summary/values/values";
import { keysOf, loadsModule } from "./operators";
import { endProcess, PROCESSES } from "./processes";
import { asJson, isTruthy, shownOf, textOf } from "./text";

const first = (call: Call): Value =>
  call.args[0] ?? (call.items.length > 0 ? unknown(undefined, inputsOf(call)) : UNDEFINED);

function write({ run, at }: Call, text: Value): Value {
  run.machine.print(text, at);
  return UNDEFINED;
}

const log: Model = (call) => {
  const words = call.items.map((word) => ({ ...word, value: shownOf(word.value, call.run) }));
  const [format, ...others] = words;
  const isFormatted = others.length > 0 && sketchOf(format?.value ?? UNDEFINED, "").includes("%");
  return write(
    call,
    concatenated([isFormatted ? unknown("string", inputsOf(call)) : joined(words, constant(" ")), constant("\n")]),
  );
};

const stringify: Model = (call) => {
  if (!isNullish(call.args[1])) return computes("string")(call);
  const value = call.run.machine.snapshot(first(call));
  return value.kind === "constant" && value.value === undefined ? value : encoded("json", asJson(value));
};

const parses = parsesJson("SyntaxError");

const isStream = (file: Value, descriptor: number, path: string) =>
  numberOf(file) === descriptor || stringOf(file) === path;

const readsFile: Model = (call) => {
  const text = isStream(first(call), 0, "/dev/stdin")
    ? standardInput(call)
    : fallible(observes("file", "string"))(call);
  return call.args.length > 1 ? text : encoded("bytes", text);
};

const writesFile: Model = (call) =>
  isStream(first(call), 1, "/dev/stdout")
    ? write(call, textOf(call.args[1] ?? unknown()))
    : fallible(observes("file"))(call);

const lists =
  (pick: (key: Value, value: Value) => Value): Model =>
  (call) =>
    mapped(first(call), (single) => listed(call.run.dialect.spread(single, call.run, call.at), pick));

const assigns: Model = (call) => {
  const { run, at, args, items } = call;
  if (first(call).kind === "library" || items.length > args.length) return defeats(call);
  changeObject(run, first(call), args, (old) =>
    args.slice(1).reduce((all: typeof old, next) => withEntries(run, all, next, at), old),
  );
  return first(call);
};

const makesError: Model = (call) =>
  dictionary(
    { message: choose(isEqual(first(call), UNDEFINED), constant(""), textOf(first(call))) },
    call.name,
    unknown(undefined, inputsOf(call)),
  );

export const FUNCTIONS = new Map([
  ...PROCESSES,
  ...models({
    require: loadsModule,
    "eval Function": evaluatesCode,
    "process.abort process.kill process.on process.once process.execve": defeats,
    "process.exit": (call) => endProcess(call.run, first(call), call.at),
    "console.log console.info console.debug": log,
    "console.error console.warn console.trace": returns(UNDEFINED),
    "process.stdout.write": (call) =>
      call.items.length > 1 ? call.run.unmodelled(call, false) : (write(call, textOf(first(call))), TRUE),
    "process.stderr.write": computes("boolean"),
    "JSON.stringify": stringify,
    "JSON.parse": (call) => parses({ ...call, args: call.args.map((value, index) => (index ? value : textOf(value))) }),
    String: (call) => (call.items.length === 0 ? constant("") : textOf(first(call))),
    Boolean: (call) => booleanOf(isTruthy(first(call))),
    Number: (call) =>
      isNumeric(typeOf(first(call)))
        ? first(call)
        : computes("number", "s", (text: string) => (/^\d+$/.test(text) ? Number(text) : undefined))(call),
    "parseInt parseFloat Number.parseInt Number.parseFloat Math.min Math.max Math.round Math.floor Math.ceil Math.abs":
      computes("number"),
    "isNaN isFinite Number.isNaN Number.isFinite Number.isInteger Object.hasOwn path.isAbsolute": computes("boolean"),
    "Array.isArray": (call) =>
      booleanOf(
        whenever(first(call), (single) =>
          typeOf(single) || single.kind === "constant"
            ? certain(typeOf(single) === "list")
            : asked(single, "is a list"),
        ),
      ),
    "Array.from": (call) =>
      call.items.length === 1 ? cell(listOf(itemsOf(call.run, first(call), call.at))) : call.run.unmodelled(call, true),
    "Object.keys": keysOf,
    "Object.values": lists((_, value) => value),
    "Object.entries": lists(pair),
    "Object.assign": assigns,
    "Error TypeError RangeError SyntaxError": makesError,
    "encodeURIComponent path.join path.resolve path.dirname path.basename path.extname path.relative path.normalize":
      computes("string"),
    "process.cwd os.tmpdir os.homedir": observes("system", "string"),
    "Date.now": observes("system", "integer"),
    "fs.existsSync": observes("file", "boolean"),
    "fs.readFileSync": readsFile,
    "fs.readdirSync": fallible(observes("file", "list")),
    "fs.writeFileSync fs.appendFileSync fs.writeSync": writesFile,
    "fs.statSync fs.lstatSync fs.mkdirSync fs.rmSync fs.unlinkSync fs.renameSync fs.copyFileSync process.chdir":
      fallible(observes("file")),
    fetch: fallible(observes("network")),
  }),
]);
