import { isName } from "../../tree";
import { type Assigning, perform } from "../assignments";
import type { Machine } from "../machine";
import { sortedFlags, type Status, UNSET, VAGUE, type Variable } from "../state";
import { allKnown, isKnown } from "../values";
import { elementsOf, isReadonly, keyOf, lookUp, makeLocal, referent, store } from "../variables";
import { type Builtin, type Call, misuse, optionsOf, printUnknown } from "./builtin";

const OPERAND = /^([A-Za-z_]\w*)(?:\[(.+?)\])?(?:(\+?)=(.*))?$/s;

/** `export`, `readonly`, `local`, `declare` and `typeset`. */
export const declare: Builtin = (m, call) => {
  const { name, items } = call;
  const inFunction = m.context.calls.length > 0;
  if (name === "local" && !inFunction) return misuse(m, call, "can only be used in a function", 1);
  const posix = name === "export" || name === "readonly";
  const allowed = m.bash ? (posix ? "aAfnp" : "aAfFgilnprtux") : posix ? "p" : "";
  const { given, operands, illegal } = optionsOf(items, allowed);
  if (illegal) return misuse(m, call, `illegal option ${illegal}`);
  if (call.open || operands[0]?.startsWith("+")) m.runUnknownCode();
  if (operands.length === 0) return name === "local" && !m.bash ? 0 : printUnknown(m);
  if (given.has("f") && posix) return operands.every((operand) => m.state.functions.get(operand)) ? 0 : "unknown";
  if (given.has("p") || given.has("f") || given.has("F")) return printUnknown(m);

  const flags = [...given.keys()].join("").replace(posix ? /[^aA]/g : /[gtx]/g, "") + (name === "readonly" ? "r" : "");
  const local = inFunction && !posix && !given.has("g");
  let status: Status = call.open ? "unknown" : 0;
  for (const [index, operand] of operands.entries()) {
    const assigning = call.assignings[items.length - operands.length + index];
    const result = declareOne(m, call, assigning ?? operand, flags, local);
    if (result !== 0) status = result;
  }
  return status;
};

function declareOne(m: Machine, call: Call, operand: Assigning | string, flags: string, local: boolean): Status {
  const declared = typeof operand === "string" ? parseOperand(m, operand) : operand;
  if (!declared) {
    if (isKnown(String(operand))) return misuse(m, call, `${String(operand)}: not a valid identifier`, 1);
    m.runUnknownCode();
    return "unknown";
  }
  const { name, value } = declared;
  if (isReadonly(m, name) && (value !== undefined || (local && m.bash)))
    return misuse(m, call, `${name}: readonly variable`, 1);
  if (local) makeLocal(m, name);
  if (flags.includes("n")) {
    m.state.variables.set(name, { content: typeof value === "string" ? value : VAGUE, flags: "n" });
    return 0;
  }
  addFlags(m, name, flags.replace("r", ""));
  if (value !== undefined) perform(m, { ...declared, value });
  addFlags(m, name, flags);
  return 0;
}

function parseOperand(m: Machine, operand: string): (Omit<Assigning, "value"> & { value?: string }) | undefined {
  const [, name, subscript, plus, value] = OPERAND.exec(operand) ?? [];
  if (name === undefined || (!m.bash && (plus || subscript))) return undefined;
  return { name, subscript, append: plus === "+", value };
}

function addFlags(m: Machine, name: string, added: string): void {
  if (added === "") return;
  const variable = lookUp(m, name);
  const kept = /[lu]/.test(added) ? variable.flags.replace(/[lu]/g, "") : variable.flags;
  const content =
    /a/i.test(added) && variable.content !== undefined ? (elementsOf(variable) ?? VAGUE) : variable.content;
  m.state.variables.set(referent(m, name), { content, flags: sortedFlags(kept + added) });
}

export const unset: Builtin = (m, call) => {
  const { given, operands, illegal } = optionsOf(call.items, m.bash ? "fvn" : "fv");
  if (illegal) return misuse(m, call, `illegal option ${illegal}`);
  if (!allKnown(call)) {
    m.runUnknownCode();
    return "unknown";
  }
  let status: Status = 0;
  for (const operand of operands) {
    const { name = operand, subscript } = parseOperand(m, operand) ?? {};
    const noVariable = m.bash && !given.has("v") && lookUp(m, name).content === undefined;
    if (given.has("f") || noVariable) m.state.functions.set(operand, undefined);
    if (given.has("f") || (m.bash && !isName(name))) continue;
    if (!isName(name)) status = misuse(m, call, `${name}: bad variable name`);
    else if (isReadonly(m, name)) status = misuse(m, call, `${name}: cannot unset: readonly variable`, 1);
    else if (subscript !== undefined) unsetElement(m, name, subscript);
    else if (lookUp(m, name).flags.includes("r")) status = "unknown";
    else m.state.variables.set(given.has("n") ? name : referent(m, name), uncovered(m, name));
  }
  return status;
};

/** When bash unsets a caller's local variable, the one that it hid comes back. */
function uncovered(m: Machine, name: string): Variable {
  if (!m.bash || m.state.hidden.get(name)) return UNSET;
  return m.context.calls.map(({ callerHidden }) => callerHidden.get(name)).find(Boolean) ?? UNSET;
}

function unsetElement(m: Machine, name: string, subscript: string): void {
  const variable = lookUp(m, name);
  if (variable.content === undefined) return;
  const key = subscript === "@" || subscript === "*" ? undefined : keyOf(m, name, subscript);
  if (typeof variable.content !== "object" || key === undefined || !isKnown(key)) return store(m, name, VAGUE);
  m.budget.words(variable.content.size);
  store(m, name, new Map([...variable.content].filter(([each]) => each !== key)));
}
