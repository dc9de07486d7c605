import { isStandardModule } from "../../script/python-modules";
import {
  append,
  changeObject,
  elementOf,
  entryOf,
  itemsOf,
  scramble,
  someItem,
  withEntries,
  withoutKey,
} from "../../summary/interpreter/collections";
import { holdsText, isEqual, isOrdered } from "../../summary/interpreter/comparisons";
import { type Call, type Model, models } from "../../summary/interpreter/dialect";
import { combined, computes, fallible, type Fold } from "../../summary/interpreter/library";
import { blurred, cell, contentsOf } from "../../summary/values/cells";
import { booleanOf, listOf, mapped, truthOf, whenever } from "../../summary/values/choices";
import { certain, type Condition, maybe, not } from "../../summary/values/conditions";
import { concatenated } from "../../summary/values/texts";
import {
  constant,
  encoded,
  isNullish,
  isNumeric,
  isSure,
  item,
  list,
  NULL,
  numberOf,
  stringOf,
  typeOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../../summary/values/values";
import { onBytes, percentFormatted, textOf } from "./text";

type Pair = readonly [Value, Value];

const isEnvironment = (value: Value) => value.kind === "library" && value.name === "os.environ";

const tests =
  (test: (operands: Pair, call: Call) => Condition, negated = false): Model =>
  (call) => {
    const holds = test(call.args as Pair, call);
    return booleanOf(negated ? not(holds) : holds);
  };

const isBytes = (value: Value) => value.kind === "encoded" && value.format === "bytes";

function equals([a, b]: Pair): Condition {
  const [left, right] = [contentsOf(a), contentsOf(b)];
  if (left.kind === "encoded" && right.kind === "encoded" && isBytes(left) && isBytes(right))
    return isEqual(left.value, right.value);
  const isEmpty = right.kind === "list" && right.items.length === 0 && !right.variant;
  return isEmpty && left.kind === "list" && !left.variant ? not(truthOf(left)) : isEqual(a, b, true);
}

const isIdentical = ([a, b]: Pair): Condition =>
  isNullish(b) || (typeOf(a) === "boolean" && typeOf(b) === "boolean") ? isEqual(a, b, true) : maybe([a, b]);

const contains = ([sought, collection]: Pair, { run, at }: Call): Condition =>
  whenever(collection, (single) =>
    whenever(sought, (part) => {
      const whole = contentsOf(single);
      const key = stringOf(part);
      if (isEnvironment(whole)) {
        if (key === undefined) return maybe([run.machine.readAnyEnvironment(at)]);
        return not(isEqual(run.machine.readEnvironment(key, at, false), UNDEFINED));
      }
      if (whole.kind === "list") return someItem(whole.items, (value) => equals([part, value]));
      if (whole.kind === "object") return key === undefined ? maybe([part, whole]) : entryOf(whole, key).when;
      return holdsText(whole, part);
    }),
  );

function arithmetic(fold?: Fold, isWhole = true): Model {
  const ofIntegers = computes(isWhole ? "integer" : "number", "nn|n", fold);
  return (call) => {
    const types = call.args.map(typeOf);
    if (types.every((type) => type === "integer")) return ofIntegers(call);
    if (types.every(isNumeric)) return unknown("number", call.args);
    call.run.control.mayRaise(call.at, call.args);
    return unknown(
      undefined,
      call.args.map((value) => (value.kind === "cell" ? elementOf(value) : value)),
    );
  };
}

const sum = arithmetic((a: number, b: number) => a + b);

const plus: Model = (call) => {
  const { run, at, args } = call;
  const types = args.map(typeOf);
  if (types.includes("string")) {
    if (!types.every((type) => type === "string")) run.control.mayRaise(at, args, "TypeError");
    return concatenated(args.map((value, index) => (types[index] === "string" ? value : textOf(value, run))));
  }
  if (!types.includes("list"))
    return combined(args, (singles) =>
      singles.every(isBytes) ? onBytes(singles, concatenated) : sum({ ...call, args: singles }),
    );
  const items = args.flatMap((value) => itemsOf(run, value, at));
  return args.some(({ kind }) => kind === "list") ? listOf(items, "tuple") : cell(listOf(items));
};

const remainder = arithmetic((a: number, b: number) => (b > 0 && a >= 0 ? a % b : undefined));

const percent: Model = (call) => {
  const [template, values] = call.args as Pair;
  const known = stringOf(template);
  if (known !== undefined) return percentFormatted(known, values, call.run);
  return typeOf(template) === "string" ? unknown("string", call.args) : fallible(remainder)(call);
};

const union: Model = (call) => {
  const [left, right] = call.args as Pair;
  const contents = contentsOf(left);
  if (contents.kind === "object") return cell(withEntries(call.run, contents, right, call.at));
  if (typeOf(left) === "boolean" && typeOf(right) === "boolean")
    return mapped(left, (one) => (one.kind === "constant" ? (one.value ? one : right) : unknown("boolean", call.args)));
  return arithmetic()(call);
};

const intersection: Model = (call) => {
  const [left, right] = call.args as Pair;
  if (typeOf(left) !== "boolean" || typeOf(right) !== "boolean") return arithmetic()(call);
  return mapped(left, (one) => (one.kind === "constant" ? (one.value ? right : one) : unknown("boolean", call.args)));
};

const PLAIN: Readonly<Record<string, Model>> = {
  "+": plus,
  "-": arithmetic((a: number, b: number) => a - b),
  "*": arithmetic((a: number, b: number) => a * b + 0),
  "//": fallible(arithmetic((a: number, b: number) => Math.floor(a / b) + 0)),
  "%": percent,
  "|": union,
  "&": intersection,
  "^ << >> @": arithmetic(),
  "/ **": fallible(arithmetic(undefined, false)),
};

/** `+=` and the like change a list, a set or a dict in place. */
const inPlace =
  (plain: Model): Model =>
  (call) => {
    const { run, at, name } = call;
    const [left, right] = call.args as Pair;
    const type = typeOf(left);
    if (type && type !== "list" && type !== "object") return plain(call);
    return run.paths.each(left, (target) => {
      if (target.kind !== "cell") {
        const result = plain({ ...call, args: [target, right] });
        if (target.kind === "unknown" && typeOf(right) !== "string" && !isNumeric(typeOf(right)))
          scramble(target, [right]);
        return result;
      }
      if (name === "+=") append(run, target, itemsOf(run, right, at));
      else if (name === "|=") changeObject(run, target, [right], (old) => withEntries(run, old, right, at));
      else scramble(target, [right]);
      return target;
    });
  };

const slice: Model = ({ args }) => {
  const [whole = NULL, ...bounds] = args;
  const [from, to] = bounds.map(numberOf);
  const isKnown = bounds.every(
    (bound, index) => isNullish(bound) || (index < 2 && typeOf(bound) === "integer" && bound.kind === "constant"),
  );
  return onBytes([whole], ([single = NULL]) => {
    const contents = contentsOf(single);
    const text = stringOf(contents);
    if (isKnown && text !== undefined) return constant([...text].slice(from, to).join(""));
    if (
      isKnown &&
      contents.kind === "list" &&
      (to === undefined && (from ?? 0) >= 0 ? contents.items.slice(0, from ?? 0) : contents.items).every(isSure)
    ) {
      const part = list(contents.items.slice(from, to), contents.variant);
      return single.kind === "cell" ? cell(part) : part;
    }
    return unknown(typeOf(contents), [typeOf(contents) === "string" ? contents : elementOf(contents), ...bounds]);
  });
};

const deletes: Model = ({ run, at, args }) => {
  const [object, key] = args as Pair;
  const name = stringOf(key);
  return run.paths.each(object, (target) => {
    if (isEnvironment(target) && name !== undefined) run.machine.setEnvironment(name, UNDEFINED, at);
    else if (name === undefined) scramble(target, [key]);
    else changeObject(run, target, [], (old) => withoutKey(old, name));
    run.control.mayRaise(at, args, "KeyError");
    return NULL;
  });
};

export const OPERATORS = new Map([
  ...models(PLAIN),
  ...models(PLAIN).map(([name, model]): [string, Model] => [`${name}=`, inPlace(model)]),
  ["unary -", arithmetic((a: number) => 0 - a)],
  ["not in", tests(contains, true)],
  ["is not", tests(isIdentical, true)],
  ...models({
    "==": tests(equals),
    "!=": tests(equals, true),
    is: tests(isIdentical),
    in: tests(contains),
    "< > <= >=": tests(([a, b], { name, run, at }) => {
      if (!typeOf(a) || !typeOf(b)) run.control.mayRaise(at, [a, b], "TypeError");
      return isOrdered(name, a, b);
    }),
    not: tests(([value]) => truthOf(value), true),
    text: ({ args, run }) => concatenated(args.map((value) => textOf(value, run))),
    formatted: ({ args }) => unknown("string", args),
    bytes: ({ args }) => encoded("bytes", args[0] ?? NULL),
    slice,
    delete: deletes,
    append: ({ run, args, at }) => {
      append(run, args[0] ?? NULL, [item(args[1] ?? NULL, at)]);
      return NULL;
    },
    unpack: ({ run, args, at }) =>
      mapped(args[0] ?? NULL, (single) => {
        const iterated = run.dialect.iterated(single, run, at);
        return iterated.kind === "list" && iterated.variant !== "set" ? iterated : blurred([iterated]);
      }),
    scramble: ({ args }) => {
      scramble(args[0] ?? NULL, args.slice(1));
      return NULL;
    },
    // `raise ValueError` calls the class.
    exception: ({ run, args, at }) =>
      run.paths.each(args[0] ?? NULL, (raised) =>
        raised.kind === "library" || raised.kind === "function" ? run.call(raised, [], at) : raised,
      ),
    import: ({ run, args: [module = NULL], at }) => {
      const isThere = certain(
        module.kind === "library" && isStandardModule(module.name) && !module.name.startsWith("tomllib"),
      );
      run.control.mayRaise(at, [{ kind: "system", at }], "ModuleNotFoundError", not(isThere));
      return module;
    },
  }),
]);
