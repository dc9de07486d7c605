import type { ParameterDefaultOperation, ParameterExpansionPart, SimpleExpansionPart } from "unbash";
import { isName } from "../tree";
import { ifsOf, type Segment, textOf } from "./fields";
import type { Machine, Severity } from "./machine";
import { applyOperation } from "./parameter-operations";
import { VAGUE } from "./state";
import { anyOf, charactersOf, isEmpty, isKnown, not, SOLID, type Truth, UNKNOWN, type WordList } from "./values";
import { assign, elementsOf, keyOf, lookUp, referent, valueOf } from "./variables";
import { expandToText, expandWord, type Setting } from "./words";

/** What a parameter holds: no item when it is unset, and one unless it is a list. */
export interface Parameter extends WordList {
  readonly name: string;
  readonly key?: string;
  /** How a list was asked for. */
  readonly list?: "@" | "*";
}

const PARAMETER = /^(?:[A-Za-z_]\w*|\d+|[-@*#?$!])$/;

/** A `${…}` that only bash knows. */
const isBashExpansion = ({ prefix, index, operation }: ParameterExpansionPart): boolean =>
  prefix === "!" || index !== undefined || !["Default", "Remove", "Unknown", undefined].includes(operation?.type);

export function expandParameter(
  m: Machine,
  part: SimpleExpansionPart | ParameterExpansionPart,
  setting: Setting,
): Segment[] {
  const emit = (parameter: Parameter) =>
    segmentsOf(m, parameter, setting).map(({ kind, text }) => ({ kind, text: m.label(text, part) }));
  if (part.type === "SimpleExpansion") return emit(required(m, read(m, part.text.slice(1).replaceAll("\\\n", ""))));

  const { operation, prefix } = part;
  // To dash this is `$!` with an operator.
  if (!m.bash && /^\$\{![-#?]\}$/.test(part.text)) return emit(required(m, read(m, "!")));
  const toggles = m.bash && operation?.type === "Unknown" && /^~~?$/.test(operation.operator);
  if (toggles) return emit(scalar(part.parameter, UNKNOWN));
  const lacksOperator =
    operation?.type === "Unknown" || (/^\$\{[^:]*:\}$/.test(part.text) && operation?.type === "Slice");
  const malformed = !PARAMETER.test(part.parameter) || lacksOperator || (prefix === "#" && operation);
  if (malformed || (!m.bash && isBashExpansion(part))) {
    m.fail(`${part.text}: bad substitution`);
    return [];
  }
  if (operation?.type === "Names") return emit(namesStarting(m, part.parameter, operation.operator));
  const parameter = resolve(m, part);
  if (operation?.type === "Default") return withDefault(m, parameter, operation, setting, emit);
  // Under `set -u`, only an array that was assigned can be counted.
  const { content } = lookUp(m, part.parameter);
  const counted = prefix === "#" && part.index !== undefined;
  if (!counted) required(m, parameter);
  else if (typeof content !== "object")
    required(m, content === VAGUE ? vague(part.parameter) : scalar(part.parameter, undefined), "error");
  if (prefix === "#") return emit(scalar(parameter.name, lengthOf(m, parameter)));
  return emit(operation ? applyOperation(m, parameter, operation) : parameter);
}

const scalar = (name: string, value: string | undefined): Parameter => ({
  name,
  items: value === undefined ? [] : [value],
  open: false,
});

const vague = (name: string): Parameter => ({ name, items: [], open: true });

export const isSet = ({ items, open }: WordList): Truth => items.length > 0 || (open ? undefined : false);

export function read(m: Machine, name: string, subscript?: string): Parameter {
  const { positional, status } = m.state;
  if (isName(name)) return readVariable(m, name, subscript);
  if (name === "@" || name === "*") return { ...positional, name, list: name };
  if (name === "#") return scalar(name, positional.open ? SOLID : String(positional.items.length));
  if (name === "?") return scalar(name, typeof status === "number" ? String(status) : SOLID);
  if (name === "!") return readVariable(m, name);
  if (name === "-") return scalar(name, UNKNOWN);
  if (name === "$" || Number(name) === 0) return scalar(name, SOLID);
  const item = positional.items[Number(name) - 1];
  return item === undefined && positional.open ? vague(name) : scalar(name, item);
}

function readVariable(m: Machine, name: string, subscript?: string): Parameter {
  const list = subscript === "@" || subscript === "*" ? subscript : undefined;
  const key = subscript === undefined || list ? undefined : keyOf(m, name, subscript);
  const variable = lookUp(m, name);
  const elements = elementsOf(variable);
  if (!elements || !isKnown(key ?? "")) return { ...vague(name), key, list };
  if (!list) return { ...scalar(name, valueOf(m, name, key)), key };
  return { name, list, items: inOrder(m, [...elements.values()], variable.flags), open: false };
}

/** The order of an associative array is that of bash's hash table. */
function inOrder(m: Machine, items: string[], flags: string): string[] {
  m.budget.words(items.length);
  return flags.includes("A") && items.length > 1 ? items.map(() => UNKNOWN) : items;
}

/** Reads `name` or `name[subscript]`. Undefined for any other text. */
export function readReference(m: Machine, reference: string): Parameter | undefined {
  const [, name = "", subscript] = /^([^[]*)(?:\[(.+)\])?$/s.exec(reference) ?? [];
  return PARAMETER.test(name) ? read(m, name, subscript) : undefined;
}

function resolve(m: Machine, { parameter: name, index, prefix }: ParameterExpansionPart): Parameter {
  const parameter = read(m, name, index && expandToText(m, index));
  if (prefix !== "!") return parameter;
  if (index && parameter.list) {
    const variable = lookUp(m, name);
    return { ...parameter, items: inOrder(m, [...(elementsOf(variable)?.keys() ?? [])], variable.flags) };
  }
  if (referent(m, name) !== name) return scalar(name, referent(m, name));
  const reference = parameter.items.join(" ");
  if (parameter.open || !isKnown(reference)) {
    m.mayFail();
    return vague(name);
  }
  const target = readReference(m, reference);
  if (!target && (isName(name) || parameter.items.length > 0)) m.fail(`${name}: invalid indirect expansion`);
  return target ?? scalar(name, undefined);
}

function namesStarting(m: Machine, start: string, list: "@" | "*"): Parameter {
  const candidates = new Set([...m.world.env.keys(), ...m.state.variables.keys()]);
  m.budget.scan(candidates.size);
  const found = [...candidates].filter((name) => name.startsWith(start)).map((name) => read(m, name, "@"));
  // A short prefix also finds variables that bash sets itself.
  const doubtful = m.state.blind || /^(?:[A-Z_]{1,2}$|BASH)/.test(start) || found.some(({ open }) => open);
  const items = doubtful ? [] : found.filter(isSet).map(({ name }) => name);
  return { name: start, list, items: items.sort(), open: doubtful };
}

/** Applies `set -u`. */
function required(m: Machine, parameter: Parameter, severity: Severity = "fatal"): Parameter {
  const [strict, set] = [m.state.option("nounset"), isSet(parameter)];
  if (strict === false || set || parameter.list) return parameter;
  if (strict && set === false) m.fail(`${parameter.name}: unbound variable`, severity);
  else m.mayFail(severity);
  return parameter;
}

function lengthOf(m: Machine, parameter: Parameter): string {
  if (parameter.open) return SOLID;
  if (parameter.list && m.bash) return String(parameter.items.length);
  const text = joined(m, parameter);
  return isKnown(text) ? String(charactersOf(text, m.utf8).length) : SOLID;
}

function withDefault(
  m: Machine,
  parameter: Parameter,
  { operator, operand }: ParameterDefaultOperation,
  setting: Setting,
  emit: (parameter: Parameter) => Segment[],
): Segment[] {
  const { name, key, list } = parameter;
  const unset = list && !m.bash ? false : not(isSet(parameter));
  const lacking = operator.startsWith(":") ? anyOf(unset, isEmpty(joined(m, parameter, setting))) : unset;
  const action = operator.at(-1);
  const usesOperand = action === "+" ? not(lacking) : lacking;
  let segments: Segment[] = [];
  m.when(usesOperand, () => {
    if (action === "-" || action === "+") {
      segments = expandWord(m, operand, { ...setting, operand: true });
      if (setting.quoted && segments.length === 0) segments = emit(scalar(name, ""));
      return;
    }
    const text = textOf(expandWord(m, operand, { quoted: setting.quoted, operand: true }));
    if (action === "?") m.fail(`${name}: ${text || "parameter null or not set"}`, "fatal");
    else if (!isName(name)) m.fail(`$${name}: cannot assign in this way`);
    else assign(m, { name, key }, text);
    segments = emit(scalar(name, valueOf(m, name, key)));
  });
  if (usesOperand) return segments;
  if (usesOperand === false) return emit(action === "+" && parameter.items.length > 0 ? scalar(name, "") : parameter);
  if (action === "?") return emit(parameter);
  const mayBeSeveral = list !== undefined || /\$\{?@|\[@\]/.test(operand.text);
  return emit({ ...vague(name), list: mayBeSeveral ? "@" : undefined });
}

function joined(m: Machine, { items, open, list }: Parameter, { quoted }: Setting = { quoted: true }): string {
  const ifs = list ? ifsOf(m) : "";
  const first = isKnown(ifs) ? (charactersOf(ifs, m.utf8)[0] ?? "") : UNKNOWN;
  const separator = m.bash && (list === "@" || (!quoted && first === "")) ? " " : first;
  m.budget.bytes(items.reduce((length, item) => length + item.length + 1, 0));
  return items.join(separator) + (open ? UNKNOWN : "");
}

function segmentsOf(m: Machine, parameter: Parameter, { quoted, splits }: Setting): Segment[] {
  const { items, open, list } = parameter;
  const kind = quoted ? "quoted" : "expanded";
  if (!list || !splits || (quoted && list === "*")) return [{ kind, text: joined(m, parameter) }];
  // Without quotes, bash joins the items and splits them again.
  if (!quoted && m.bash && ifsOf(m) !== "") return [{ kind, text: joined(m, { ...parameter, list: "*" }) }];
  const segments = items.map((text): Segment => ({ kind, text }));
  if (open) segments.push({ kind: "more", text: UNKNOWN });
  if (segments.length === 0) return [{ kind: "none", text: "" }];
  return segments.flatMap((segment, index) => (index === 0 ? [segment] : [{ kind: "break", text: "" }, segment]));
}
