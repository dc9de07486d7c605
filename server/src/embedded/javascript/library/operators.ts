import { changeObject, entryOf, itemsOf, listed, scramble, withoutKey } from "../../summary/interpreter/collections";
import { asked, isEqual, isOrdered } from "../../summary/interpreter/comparisons";
import { type Call, type Model, models } from "../../summary/interpreter/dialect";
import { escape } from "../../summary/interpreter/escapes";
import { computes, type Fold, returns } from "../../summary/interpreter/library";
import { contentsOf } from "../../summary/values/cells";
import { booleanOf, derived, mapped, whenever } from "../../summary/values/choices";
import { type Condition, maybe, not } from "../../summary/values/conditions";
import { concatenated } from "../../summary/values/texts";
import {
  constant,
  isNullish,
  isNumeric,
  library,
  stringOf,
  TRUE,
  typeOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../../summary/values/values";
import { NODE_MODULES } from "../program";
import { endProcess } from "./processes";
import { isTruthy, textOf } from "./text";

const tests =
  (test: (a: Value, b: Value, call: Call) => Condition): Model =>
  (call) =>
    booleanOf(test(call.args[0] ?? UNDEFINED, call.args[1] ?? UNDEFINED, call));

const isLooselyEqual = (a: Value, b: Value): Condition =>
  whenever(a, (left) =>
    whenever(b, (right) => {
      const isAlike =
        isNullish(left) || isNullish(right) || (typeOf(left) !== undefined && typeOf(left) === typeOf(right));
      return isAlike ? isEqual(left, right, true) : maybe([left, right]);
    }),
  );

function arithmetic(fold?: Fold): Model {
  const ofIntegers = computes("integer", "nn?", fold);
  return (call) =>
    fold && call.args.every((value) => typeOf(value) === "integer") ? ofIntegers(call) : unknown("number", call.args);
}

const sum = arithmetic((a: number, b: number) => a + b);

const plus: Model = (call) => {
  const types = call.args.map(typeOf);
  if (types.includes("string")) return concatenated(call.args.map(textOf));
  return types.every(isNumeric) ? sum(call) : unknown(undefined, call.args);
};

const TYPE_NAMES = {
  string: "string",
  integer: "number",
  number: "number",
  boolean: "boolean",
  null: "object",
  list: "object",
  object: "object",
};

const typeName: Model = ({ args: [value = UNDEFINED] }) =>
  mapped(value, (single) => {
    const type = typeOf(single);
    if (type || single.kind === "constant") return constant(type ? TYPE_NAMES[type] : "undefined");
    return derived(single, "typeof", () => unknown("string", [single]));
  });

/** A module that is not Node's own may do anything as it loads. */
export const loadsModule: Model = ({ run, at, args }) => {
  const name = stringOf(args[0])?.replace(/^node:/, "");
  if (name !== undefined && (name === "process" || NODE_MODULES.has(name.split("/")[0] ?? ""))) return library(name);
  run.control.mayRaise(at, args);
  return name?.endsWith(".json")
    ? unknown(undefined, [{ kind: "file", at }])
    : run.machine.skip(`the module ${name ?? "that is loaded"}`, at, args);
};

export const keysOf = ({ run, at, args: [object = UNDEFINED] }: Call): Value =>
  mapped(object, (single) => listed(run.dialect.spread(single, run, at), (key) => key));

export const OPERATORS = new Map(
  models({
    concat: ({ args }) => concatenated(args.map(textOf)),
    "+": plus,
    "-": arithmetic((a: number, b: number) => a - b),
    "*": arithmetic((a: number, b: number) => a * b),
    "/ % ** & | ^ << >> >>>": arithmetic(),
    "===": tests((a, b) => isEqual(a, b)),
    "!==": tests((a, b) => not(isEqual(a, b))),
    "==": tests(isLooselyEqual),
    "!=": tests((a, b) => not(isLooselyEqual(a, b))),
    "< > <= >=": tests((a, b, { name }) => isOrdered(name, a, b)),
    instanceof: tests((a, b) => (b.kind === "library" ? asked(a, `is a ${b.name}`) : maybe([a, b]))),
    in: tests((key, object, { run, at }) => {
      const [name, contents] = [stringOf(key), contentsOf(object)];
      if (name !== undefined && object.kind === "library")
        return not(isEqual(run.get(object, key, true, at), UNDEFINED));
      return name === undefined || name in {} || contents.kind !== "object"
        ? maybe([key, object])
        : entryOf(contents, name).when;
    }),
    keys: keysOf,
    import: loadsModule,
    escape: ({ run, at, args }) => escape(run, args, at, "an object with accessors"),
    end: ({ run, at }) => endProcess(run, UNDEFINED, at),
    new: ({ run, at, args: [callee = UNDEFINED, given = UNDEFINED] }) =>
      callee.kind === "library"
        ? run.call(callee, itemsOf(run, given, at), at)
        : escape(run, [callee, given], at, "a class"),
    delete({ run, at, args: [object = UNDEFINED, key = UNDEFINED] }) {
      const name = stringOf(key);
      if (object.kind === "library") run.dialect.set(object, key, UNDEFINED, true, run, at);
      else if (name === undefined) scramble(object, [key]);
      else changeObject(run, object, [], (old) => withoutKey(old, name));
      return TRUE;
    },
  }),
)
  .set(
    "unary !",
    tests((value) => not(isTruthy(value))),
  )
  .set(
    "unary -",
    arithmetic((a: number) => 0 - a),
  )
  .set(
    "unary +",
    arithmetic((a: number) => a),
  )
  .set("unary typeof", typeName)
  .set("unary void", returns(UNDEFINED));
