import type { Span } from "../../../text/span";
import { spanAt } from "../../code";
import { BOUNDS } from "../bounds";
import { closureOf } from "../dependencies";
import type { Machine } from "../machine/machine";
import type { Paths } from "../machine/paths";
import { blurred, cell, read } from "../values/cells";
import { choose, listOf, narrowed, whenever } from "../values/choices";
import { ALWAYS, certain, type Condition, not, stepsTaken } from "../values/conditions";
import {
  type Dictionary,
  dictionary,
  isNullish,
  isSure,
  item,
  type Item,
  library,
  list,
  type Located,
  type Single,
  stringOf,
  UNDEFINED,
  unknown,
  UNSET,
  type Value,
} from "../values/values";
import { allocated, itemsOf, withEntries, withEntry } from "./collections";
import { isEqual } from "./comparisons";
import { Control } from "./control";
import type { Call, Dialect } from "./dialect";
import { escape, reachedFrom } from "./escapes";
import type { Form, FormOf, FunctionForm, Get, Member, Name } from "./form";
import { type Closure, Frame } from "./frames";
import type { Program } from "./program";
import { isDynamic, topLevelNamesOf, unboundNamesOf } from "./scopes";

const NO_KEYWORDS = dictionary({});

/** Follows a lowered program on the machine, over values that may be unknown. */
export class Interpreter {
  readonly paths: Paths;
  readonly control = new Control(this);
  private frame = new Frame(0);
  /** Where the chunk of the present function starts. */
  private offset = 0;
  private readonly active: FunctionForm[] = [];
  private readonly topLevel: ReadonlySet<string>;

  constructor(
    readonly machine: Machine,
    readonly dialect: Dialect,
    private readonly program: Program,
  ) {
    this.paths = machine.paths;
    this.topLevel = topLevelNamesOf(program);
  }

  /** Whether calls are still followed, and loops unrolled. */
  get hasTime(): boolean {
    return this.machine.steps < BOUNDS.steps;
  }

  runProgram(): void {
    const { machine, program } = this;
    const { chunks } = program;
    const broken = chunks.find(({ chunk }) => !chunk.body);
    if (broken) {
      const at = this.locate({ start: broken.start, end: broken.start + broken.chunk.text.trimEnd().length });
      return void machine.giveUp("a statement that does not parse", at);
    }
    const { language } = this.dialect;
    for (const use of unboundNamesOf(program)) machine.unbound.push({ name: use.name, at: this.locate(use), language });
    const isEmpty = (form?: Form) => form?.op === "sequence" && form.body.length === 0;
    const last = chunks.findLast(({ chunk }) => !isEmpty(chunk.body));
    const runChunk = (start: number, form: Form | undefined) => {
      this.offset = start;
      if (form) this.evaluate(form);
    };
    for (const { start, chunk } of chunks) runChunk(start, chunk.hoisted);
    for (const placed of chunks) runChunk(placed.start, (placed === last && placed.chunk.asLast) || placed.chunk.body);
  }

  locate({ start, end }: Span, offset = this.offset): Located {
    return { text: this.program.code.text, start: start + offset, end: end + offset };
  }

  evaluate(form: Form): Value {
    const { paths } = this;
    if (!paths.alive) return UNDEFINED;
    this.machine.step();
    switch (form.op) {
      case "value":
        return form.value;
      case "name":
        return this.lookUp(form, this.frame) ?? this.control.raise(this.dialect.nameError, this.locate(form));
      case "gap":
        return this.gap(form, this.offset);
      case "get":
        return this.get(this.evaluate(form.object), this.evaluate(form.key), form.attribute, this.locate(form));
      case "list": {
        const made = listOf(this.items(form.members), form.variant);
        return form.variant === "tuple" ? made : cell(made);
      }
      case "object":
        return cell(this.entries(form.members));
      case "call":
        return this.callForm(form);
      case "operator":
        return this.operate(form);
      case "and":
      case "or":
      case "coalesce":
        return this.logical(form);
      case "if":
        return paths.fork(
          this.test(form.test),
          () => this.evaluate(form.yes),
          () => (form.no ? this.evaluate(form.no) : UNDEFINED),
        );
      case "assign":
        return this.store(form.target, this.evaluate(form.value));
      case "sequence": {
        let value: Value = UNDEFINED;
        for (const statement of form.body) value = this.evaluate(statement);
        return value;
      }
      case "function":
        return this.closure(form);
      case "block":
        return this.control.block(form);
      case "jump":
        return this.control.jump(form.label, form.value ? this.evaluate(form.value) : UNDEFINED);
      case "each":
        return this.control.each(form);
      case "while":
        return this.control.while(form);
      case "throw":
        return this.control.throw(this.evaluate(form.value), this.locate(form));
      case "try":
        return this.control.try(form);
      case "finally":
        return this.control.finally(form);
      case "unread":
        return this.machine.giveUp(form.what, this.locate(form));
    }
  }

  /** Evaluates the condition of a branch. */
  test(form: Form): Condition {
    const value = this.evaluate(form);
    this.machine.use("test", value, this.locate(form));
    return this.dialect.truth(value);
  }

  /** The value of a name, or of a library's attribute, with no effect on the paths. */
  peek(form: Form, frame = this.frame, offset = this.offset): Value {
    if (form.op === "value") return form.value;
    if (form.op === "gap") return this.gap(form, offset);
    if (form.op === "name") return this.lookUp(form, frame) ?? unknown();
    if (form.op === "list") return list(form.members.map(({ value }) => item(this.peek(value, frame, offset))));
    if (form.op !== "get") return unknown();
    const object = this.peek(form.object, frame, offset);
    const key = stringOf(this.peek(form.key, frame, offset));
    return object.kind === "library" && key !== undefined ? library(`${object.name}.${key}`) : object;
  }

  get(object: Value, key: Value, attribute: boolean, at: Located): Value {
    return this.paths.each(object, (single) => this.dialect.get(single, key, attribute, this, at));
  }

  store(target: Name | Get, value: Value): Value {
    if (!this.paths.alive) return UNDEFINED;
    if (target.op === "name") this.paths.write(this.frame.cellOf(target), value);
    else {
      const [object, key] = [this.evaluate(target.object), this.evaluate(target.key)];
      const at = this.locate(target.key);
      this.paths.each(object, (single) => {
        if (this.paths.alive) this.dialect.set(single, key, value, target.attribute, this, at);
        return UNDEFINED;
      });
    }
    return value;
  }

  isQuiet(name: string): boolean {
    return this.dialect.functions.has(name) || this.dialect.quiet.test(name);
  }

  call(callee: Value, items: readonly Item[], at: Located, keywords = NO_KEYWORDS, awaited = false): Value {
    return this.paths.each(callee, (single) => {
      if (!this.paths.alive) return UNDEFINED;
      if (single.kind === "function") return this.enter(single as Closure, items, keywords, at, awaited);
      const call = this.callOf(single.kind === "library" ? single.name : "", items, keywords, at);
      const model = single.kind === "library" ? this.dialect.functions.get(single.name) : undefined;
      if (model) return model(call);
      if (single.kind === "library") return this.unmodelled(call, this.dialect.quiet.test(single.name));
      const hidden = [...closureOf([single], "data")].filter(({ kind }) => kind === "function" || kind === "library");
      return this.unmodelled({ ...call, items: [...items, ...(hidden as Value[]).map((value) => item(value))] }, false);
    });
  }

  /** A call of which it is only known whether it may print. */
  unmodelled({ name, items, keywords, at }: Call, isQuiet: boolean): Value {
    const what = name ? `a call of ${name}` : "a call of something unknown";
    const given = escape(this, [list(items), keywords], at, what);
    const result = isQuiet ? unknown(undefined, [given, { kind: "system", at }]) : this.machine.skip(what, at, [given]);
    this.control.mayRaise(at, [result]);
    return result;
  }

  callOf(name: string, items: readonly Item[], keywords: Dictionary, at: Located): Call {
    const args: Value[] = [];
    for (const next of items) {
      if (!isSure(next)) break;
      args.push(next.value);
    }
    return { run: this, at, name, args, items, keywords };
  }

  /** Undefined if nothing binds the name. */
  private lookUp(form: Name, frame: Frame): Value | undefined {
    const { name, variable } = form;
    const isBound = variable !== undefined || this.topLevel.has(name);
    const value = isBound ? read(frame.cellOf(form)) : UNSET;
    if (value !== UNSET || variable) return narrowed(value, this.paths.when);
    if (this.program.isBuiltin(name)) return this.dialect.builtin(name);
    return isBound || isDynamic(this.program) ? UNSET : undefined;
  }

  private gap(form: FormOf<"gap">, offset: number): Value {
    const { machine } = this;
    const { code, gapValues, command } = machine.process;
    const gap = spanAt(code.gaps, form.start + offset);
    const at = this.locate(form, offset);
    const template = gap?.template;
    const given = (gap && gapValues?.get(gap.start)) ?? (template && machine.reference(template, at)) ?? unknown();
    // Only a script's plain reference is a literal. Any other gap is text that is pasted in.
    const isLiteral = template?.kind === "reference" && !template.raw && !command && gap?.end === at.end;
    if (isLiteral && !form.inString) return allocated(given);
    if (!form.inString) machine.use("code", given, at);
    return unknown(form.inString ? "string" : undefined, [given]);
  }

  private logical({ op, left, right }: FormOf<"and" | "or" | "coalesce">): Value {
    const first = this.evaluate(left);
    const isNull = (single: Single) =>
      single.kind === "unknown" ? isEqual(single, UNDEFINED, true) : certain(isNullish(single));
    const isTrue = op === "coalesce" ? not(whenever(first, isNull)) : this.dialect.truth(first);
    this.machine.use("test", first, this.locate(left));
    const keep = () => first;
    const next = () => this.evaluate(right);
    return op === "and" ? this.paths.fork(isTrue, next, keep) : this.paths.fork(isTrue, keep, next);
  }

  private operate(form: FormOf<"operator">): Value {
    const args = form.operands.map((operand) => this.evaluate(operand));
    if (!this.paths.alive) return UNDEFINED;
    const at = this.locate(form);
    const model = this.dialect.operators.get(form.name);
    if (!model) return blurred(args);
    return model({ run: this, at, name: form.name, args, items: [], keywords: NO_KEYWORDS });
  }

  private items(members: readonly Member[]): Item[] {
    const items: Item[] = [];
    for (const { value, key, spread } of members) {
      if (key || spread === "entries") continue;
      const at = this.locate(value);
      if (spread) items.push(...itemsOf(this, this.evaluate(value), at));
      else items.push(item(this.evaluate(value), at));
    }
    return items;
  }

  private entries(members: readonly Member[]): Dictionary {
    let result = NO_KEYWORDS;
    for (const { value, key, spread } of members) {
      if (spread === "entries") result = withEntries(this, result, this.evaluate(value), this.locate(value));
      else if (key) {
        const name = this.evaluate(key);
        result = withEntry(result, this.dialect.keyOf(name) ?? name, this.evaluate(value), this.locate(key));
      }
    }
    return result;
  }

  private callForm(form: FormOf<"call">): Value {
    const { callee, members, awaited } = form;
    const isMethod = callee.op === "get" && callee.attribute;
    const target = this.evaluate(isMethod ? callee.object : callee);
    const items = this.items(members);
    const keywords = this.entries(members);
    const at = this.locate(form);
    if (!isMethod) return this.call(target, items, at, keywords, awaited);
    const key = this.evaluate(callee.key);
    return this.paths.each(target, (receiver) => {
      if (!this.paths.alive) return UNDEFINED;
      if (receiver.kind === "library") return this.call(this.get(receiver, key, true, at), items, at, keywords);
      return this.dialect.method(this.callOf(stringOf(key) ?? "", [item(receiver), ...items], keywords, at));
    });
  }

  private closure(form: FunctionForm): Closure {
    const { frame, offset } = this;
    frame.captured = true;
    const fallbacks = form.parameters.map(({ fallback }) => fallback && this.evaluate(fallback));
    return { kind: "function", form, frame, offset, fallbacks };
  }

  /** In a long run, a helper that only computes is not worth following. */
  private isPassedOver(closure: Closure, items: readonly Item[]): boolean {
    if (this.machine.steps + stepsTaken() < BOUNDS.detail) return false;
    const { acts, throws } = reachedFrom(this, [closure, list(items)]);
    return !acts && !throws;
  }

  private enter(closure: Closure, items: readonly Item[], keywords: Dictionary, at: Located, awaited: boolean): Value {
    const { machine, frame, offset, active } = this;
    const { form } = closure;
    const follows = form.follow === "always" || (form.follow === "awaited" && awaited);
    if (
      !follows ||
      !this.hasTime ||
      active.length >= BOUNDS.callDepth ||
      active.includes(form) ||
      this.isPassedOver(closure, items)
    ) {
      const result = escape(this, [closure, list(items), keywords], at, "a call that is not followed");
      this.control.mayRaise(at, [result]);
      return result;
    }
    const { calls } = machine;
    const inner = new Frame(form.depth, closure.frame);
    bind(closure, this.callOf("", items, keywords, at), inner);
    [this.frame, this.offset, machine.calls] = [inner, closure.offset, [...calls, at]];
    active.push(form);
    const result = this.evaluate(form.body);
    active.pop();
    [this.frame, this.offset, machine.calls] = [frame, offset, calls];
    if (!inner.captured) for (const local of inner.cells.values()) local.dead = true;
    return result;
  }
}

/** Gives each parameter its argument. */
function bind({ form, fallbacks }: Closure, { args, items, keywords, run }: Call, frame: Frame): void {
  const unplaced = items.length > args.length ? blurred([list(items.slice(args.length))]) : undefined;
  const unused = new Map(keywords.entries);
  let position = 0;
  form.parameters.forEach(({ name, kind }, index) => {
    let value = kind === "positional" ? args[position++] : undefined;
    if (kind === "items") {
      const rest = items.slice(Math.min(position, args.length));
      const others = unplaced && position > args.length ? [{ value: unplaced, when: ALWAYS, many: true }] : rest;
      value = run.dialect.language === "python" ? list(others, "tuple") : cell(list(others));
    } else if (kind === "entries") value = cell({ ...keywords, entries: unused });
    else if (!value) {
      const open = (kind === "positional" ? unplaced : undefined) ?? keywords.more;
      const fallback = open ? blurred([open, fallbacks[index] ?? UNDEFINED]) : (fallbacks[index] ?? UNDEFINED);
      const entry = unused.get(name.name);
      unused.delete(name.name);
      value = entry ? choose(entry.when, entry.value, fallback) : fallback;
    }
    frame.cellOf(name).value = value;
  });
}
