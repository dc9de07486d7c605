import { query } from "../../../incremental/query";
import { read, release } from "../values/cells";
import { maybe } from "../values/conditions";
import { type Cell, type Located, optionsOf, partsOf, unknown, UNSET, type Value } from "../values/values";
import { type Form, formsIn, type FunctionForm, type Name } from "./form";
import type { Closure } from "./frames";
import type { Interpreter } from "./interpreter";

/** What a function reaches outside itself. */
interface Reach {
  /** Names, with the attributes that follow them, and the modules that it imports. */
  readonly reads: readonly Form[];
  readonly writes: readonly Name[];
  readonly isUnread: boolean;
  readonly throws: boolean;
}

const reachOf = query((root: FunctionForm): Reach => {
  const reads: Form[] = [];
  const writes: Name[] = [];
  let [isUnread, throws] = [false, false];
  const isOuter = (form: Form): boolean =>
    form.op === "get"
      ? form.attribute && isOuter(form.object)
      : form.op === "name" && (form.variable?.depth ?? 0) < root.depth;
  const pending = [root.body];
  for (let form = pending.pop(); form; form = pending.pop()) {
    if (form.op === "assign" && form.target.op === "name" && isOuter(form.target)) writes.push(form.target);
    isUnread ||= form.op === "unread";
    throws ||= form.op === "throw";
    if (isOuter(form) || form.op === "gap" || (form.op === "value" && form.value.kind === "library")) reads.push(form);
    else for (const inner of formsIn(form)) pending.push(inner);
  }
  return { reads, writes, isUnread, throws };
});

/** All that code can get at through some values, and whether it may print, end the process or start a program. */
export function reachedFrom(run: Interpreter, values: readonly Value[]) {
  const reached = new Set(values);
  const written: Cell[] = [];
  let [acts, throws] = [false, false];
  for (const value of reached) {
    for (const part of partsOf(value)) reached.add(part);
    if (value.kind === "library") acts ||= run.dialect.acts.test(value.name) || !run.isQuiet(value.name);
    if (value.kind !== "function") continue;
    const { form, frame, offset, fallbacks } = value as Closure;
    const reach = reachOf(form);
    acts ||= reach.isUnread;
    throws ||= reach.throws;
    for (const name of reach.writes) written.push(frame.cellOf(name));
    for (const fallback of fallbacks) if (fallback) reached.add(fallback);
    for (const outer of reach.reads) {
      const found = run.peek(outer, frame, offset);
      // It may yet become any function.
      acts ||= optionsOf(found).every((option) => option.value === UNSET);
      reached.add(found);
    }
  }
  return { reached, written, acts, throws };
}

/**
 * Hands values to code that is not followed. It may change every list and object in them, and call every function in
 * them at any time, so what those functions reach is given up too. Gives what that code may compute.
 */
export function escape(run: Interpreter, values: readonly Value[], at: Located, what: string): Value {
  const { reached, written, acts } = reachedFrom(run, values);
  for (const value of [...reached, ...written]) if (value.kind === "cell") release(value);
  const inputs = [...reached].map((value) => (value.kind === "cell" ? read(value) : value));
  if (!acts) return unknown(undefined, inputs);
  const { machine } = run;
  const result = machine.skip(what, at, inputs);
  machine.paths.fork(maybe([result]), () => machine.exit(unknown("integer", [result]), at, "unread"));
  return result;
}
