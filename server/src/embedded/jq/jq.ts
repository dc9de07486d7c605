import { sliceOf, type Span } from "../../text/span";
import { masked } from "../code";
import { isEqual } from "../summary/interpreter/comparisons";
import type { Machine, Producer } from "../summary/machine/machine";
import { booleanOf, mapped, truthOf, whenever } from "../summary/values/choices";
import { ALWAYS, certain, maybe, NEVER, not } from "../summary/values/conditions";
import { parsedJson } from "../summary/values/json";
import { concatenated } from "../summary/values/texts";
import {
  constant,
  encoded,
  type Entry,
  type Located,
  stringOf,
  typeOf,
  unknown,
  type Value,
} from "../summary/values/values";
import { jqArgumentsOf } from "./arguments";

// Of a filter we read its variables, and an object literal that is the whole of it.

const TOKEN = /"(?:[^"\\]|\\[^(]|\\\([^)]*\))*"|#.*|[()[\]{},:|]/g;

/** The stretches between the separators that stand in no string or bracket. Undefined if a bracket closes too soon. */
function split(filter: string, { start, end }: Span, separator: string): Span[] | undefined {
  const parts: Span[] = [];
  let [depth, from] = [0, start];
  for (const { 0: token, index } of filter.slice(start, end).matchAll(TOKEN)) {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (depth < 0 || token.startsWith("#")) return undefined;
    if (depth > 0 || token !== separator) continue;
    parts.push({ start: from, end: start + index });
    from = start + index + 1;
  }
  return [...parts, { start: from, end }];
}

function trimmed(filter: string, span: Span): Span {
  const text = sliceOf(filter, span);
  return { start: span.end - text.trimStart().length, end: span.start + text.trimEnd().length };
}

class Filter {
  /** Something in it was not worked out, and may fail. */
  mayFail = false;

  constructor(
    private readonly text: string,
    private readonly variables: ReadonlyMap<string, Value>,
    private readonly inputs: Value,
    private readonly locate: (span: Span) => Located,
  ) {}

  /** Undefined unless the span is an object literal that gives one result. */
  object(span: Span): Value | undefined {
    const { text } = this;
    if (text[span.start] !== "{" || text[span.end - 1] !== "}") return undefined;
    const members = split(text, { start: span.start + 1, end: span.end - 1 }, ",")?.map((part) => trimmed(text, part));
    const entries = new Map<string, Entry>();
    for (const member of members?.filter(({ start, end }) => start < end) ?? []) {
      const [key = member] = split(text, member, ":") ?? [];
      const name = /^(?:\$?(\w+)|"([^"\\]*)")\s*$/.exec(sliceOf(text, key));
      const value = key.end < member.end ? trimmed(text, { start: key.end + 1, end: member.end }) : member;
      const isGenerator = /\[\]|\b(?:empty|select|range|inputs)\b/.test(
        sliceOf(text, value).replace(/^\[.*\]$|\/\/\s*\[\]|\bmap\(.*\)/s, ""),
      );
      if (!name || isGenerator || (value !== member && text[key.start] === "$")) return undefined;
      entries.set(name[1] ?? name[2] ?? "", {
        value: value === member && text[key.start] !== "$" ? this.unknown(value) : this.value(value),
        when: ALWAYS,
        at: this.locate(trimmed(text, key)),
      });
    }
    return members && { kind: "object", entries };
  }

  private value(span: Span): Value {
    const source = sliceOf(this.text, span);
    const [, name = "", operator, other = ""] =
      /^\(?\s*\$(\w+)\s*(?:([=!]=)\s*("[^"\\]*"|\w+)\s*)?\)?$/.exec(source) ?? [];
    const [variable, literal] = [this.variables.get(name), parsedJson(constant(operator ? other : source))];
    if (variable && !operator) return variable;
    if (typeof literal !== "object") return this.object(span) ?? this.unknown(span);
    if (!variable) return operator ? this.unknown(span) : literal;
    // jq converts nothing when it compares.
    const isSame = whenever(variable, (single) =>
      typeOf(single) === "boolean" && typeOf(literal) !== "boolean" ? NEVER : isEqual(single, literal),
    );
    return booleanOf(operator === "==" ? isSame : not(isSame));
  }

  private unknown(span: Span): Value {
    this.mayFail = true;
    const read = [...sliceOf(this.text, span).matchAll(/\$(\w+)/g)].flatMap(
      ([, name = ""]) => this.variables.get(name) ?? [],
    );
    return unknown(undefined, [...read, this.inputs]);
  }
}

function unboundIn(filter: string, passed: ReadonlySet<string>): (Span & { name: string })[] {
  const code = filter.replace(TOKEN, (token) =>
    /^["#]/.test(token) ? token.replace(/\\\([^)]*\)|./gs, (part) => (part.length > 1 ? part : " ")) : token,
  );
  const binders = code.match(/\b(?:as|label)\s[^|(]*|\bdef\s[^:]*/g)?.join(" ") ?? "";
  const bound = new Set([...passed, "ENV", "ARGS", "__loc__", ...(binders.match(/(?<=\$)\w+/g) ?? [])]);
  if (/\b(?:import|include)\b/.test(code)) return [];
  return [...code.matchAll(/\$([A-Za-z_]\w*)/g)].flatMap(({ 0: whole, 1: name = "", index }) =>
    bound.has(name) ? [] : { name, start: index, end: index + whole.length },
  );
}

/** `--argjson` ends jq if its text is not JSON. */
function jsonOf(machine: Machine, text: Value, at: Located): Value {
  const parsed = (single: Value) => parsedJson(single, at);
  const isInvalid = whenever(text, (single) =>
    single.kind === "encoded"
      ? NEVER
      : single.kind === "constant"
        ? certain(parsed(single) === "invalid")
        : maybe([single]),
  );
  machine.paths.fork(isInvalid, () => machine.exit(constant(2), at, "error"));
  return mapped(text, (single) => {
    const value = single.kind === "encoded" ? single.value : parsed(single);
    return typeof value === "object" ? value : unknown(undefined, [single]);
  });
}

export const followJq: Producer = (machine) => {
  const { paths, process } = machine;
  const { text, gaps } = process.code;
  const locate = (span: Span): Located => ({ text, ...span });
  const at = locate({ start: 0, end: text.text.length });
  const call = jqArgumentsOf(machine.arguments());
  if (!call) return void machine.giveUp("the arguments of jq", at);
  const source = masked(text.text, gaps, "_");
  const unbound = gaps.length > 0 ? [] : unboundIn(source, new Set(call.variables.keys()));
  for (const { name, ...span } of unbound) machine.unbound.push({ name, at: locate(span), language: "jq" });
  if (unbound[0]) return void machine.exit(constant(3), locate(unbound[0]), "error");

  const valueOf = (option: string, text: Value) =>
    option === "--arg"
      ? text
      : option === "--argjson"
        ? jsonOf(machine, text, at)
        : unknown(undefined, [text, { kind: "file", at }]);
  const variables = new Map(
    [...call.variables].map(([name, { option, given }]) => [name, valueOf(option, given.value)]),
  );
  const stdin =
    call.files.length > 0 ? unknown("string", [{ kind: "file", at }]) : (process.stdin ?? unknown("string"));
  const runsOnce = /[ns]/.test(call.flags);
  if (!runsOnce && stringOf(stdin)?.trim() === "")
    return void machine.exit(call.flags.includes("e") ? unknown("integer") : constant(0), at, "end");

  for (const value of process.gapValues?.values() ?? []) machine.use("code", value, at);
  const inputs = unknown(undefined, [
    ...(call.flags.includes("n") ? [] : [stdin]),
    ...(process.gapValues?.values() ?? []),
  ]);
  const filter = new Filter(source, variables, inputs, locate);
  const object = gaps.length > 0 ? undefined : filter.object(trimmed(source, at));
  const anything = unknown("string", [
    inputs,
    ...variables.values(),
    ...(process.command ? [{ kind: "output", command: process.command } as const] : []),
  ]);
  const failure = [anything, ...(process.command ? [{ kind: "status", command: process.command } as const] : [])];
  paths.fork(!object || filter.mayFail || !call.flags.includes("n") ? maybe(failure) : NEVER, () => {
    if (!object) machine.print(anything, at, process.command);
    return machine.exit({ ...unknown("integer", failure), truth: ALWAYS, counts: true }, at, "error");
  });
  paths.fork(
    !object ? NEVER : runsOnce ? ALWAYS : truthOf(stdin),
    () => (
      machine.print(
        concatenated([encoded("json", object ?? anything), constant(call.flags.includes("j") ? "" : "\n")]),
        at,
      ),
      anything
    ),
    () => (machine.print(anything, at, process.command), anything),
  );
};
