import type { Span } from "../../../text/span";
import { constant, type List, type Primitive, type Value } from "../values/values";

// The small language that Python and JavaScript are lowered to. Everything in it is an expression.
// Offsets are in the text of one chunk, so the form of a chunk stays true when an edit moves it.

/** A name that is not at the top level of the program. */
export interface Variable {
  readonly name: string;
  /** How many functions enclose it. */
  readonly depth: number;
}

export interface Name extends Span {
  readonly op: "name";
  readonly name: string;
  /** Absent for a name of the top level, and for a builtin. Set once the scopes of the chunk are known. */
  variable?: Variable;
}

/** `object.key` or `object[key]`. */
export interface Get extends Span {
  readonly op: "get";
  readonly object: Form;
  readonly key: Form;
  readonly attribute: boolean;
}

/** An argument, an item of a list, or an entry of an object. */
export interface Member {
  readonly value: Form;
  /** The keyword of an argument, or the key of an entry. */
  readonly key?: Form;
  readonly spread?: "items" | "entries";
}

export interface Parameter {
  readonly name: Name;
  /** `items` takes the other arguments, and `entries` the other keywords. */
  readonly kind: "positional" | "keyword" | "items" | "entries";
  /** Evaluated where the function is defined. */
  readonly fallback?: Form;
}

export interface FunctionForm extends Span {
  readonly op: "function";
  readonly parameters: readonly Parameter[];
  readonly body: Form;
  /** The depth of its own variables. */
  readonly depth: number;
  /** A class or a generator is never followed, and a function that waits only if the call is awaited. */
  readonly follow: "always" | "awaited" | "never";
}

export interface Handler {
  /** Absent if it takes everything. */
  readonly type?: Form;
  readonly caught: Name;
  readonly body: Form;
}

export type Form = Name | Get | FunctionForm | (Span & Other);

type Other =
  | { readonly op: "value"; readonly value: Value }
  /** A reference, or an expansion of the shell that starts the program. */
  | { readonly op: "gap"; readonly inString: boolean }
  | { readonly op: "list"; readonly members: readonly Member[]; readonly variant?: List["variant"] }
  | { readonly op: "object"; readonly members: readonly Member[] }
  | { readonly op: "call"; readonly callee: Form; readonly members: readonly Member[]; readonly awaited?: boolean }
  /** One of the dialect's operators. */
  | { readonly op: "operator"; readonly name: string; readonly operands: readonly Form[] }
  | { readonly op: "and" | "or" | "coalesce"; readonly left: Form; readonly right: Form }
  | { readonly op: "if"; readonly test: Form; readonly yes: Form; readonly no?: Form }
  | { readonly op: "assign"; readonly target: Name | Get; readonly value: Form }
  | { readonly op: "sequence"; readonly body: readonly Form[] }
  /** A jump leaves the nearest block with its label. */
  | { readonly op: "block"; readonly label: string; readonly body: Form }
  | { readonly op: "jump"; readonly label: string; readonly value?: Form }
  | { readonly op: "each"; readonly over: Form; readonly element: Name; readonly body: Form }
  | { readonly op: "while"; readonly test: Form; readonly body: Form }
  | { readonly op: "throw"; readonly value: Form }
  | { readonly op: "try"; readonly body: Form; readonly handlers: readonly Handler[]; readonly otherwise?: Form }
  | { readonly op: "finally"; readonly body: Form; readonly finalizer: Form }
  /** Nothing is known once a run gets here. */
  | { readonly op: "unread"; readonly what: string };

export type FormOf<Op extends Form["op"]> = Form & { readonly op: Op };

export const valueForm = ({ start, end }: Span, value: Value): Form => ({ op: "value", start, end, value });

export const literal = (at: Span, value: Primitive): Form => valueForm(at, constant(value));

export const operator = ({ start, end }: Span, name: string, ...operands: Form[]): Form => ({
  op: "operator",
  start,
  end,
  name,
  operands,
});

export const sequence = ({ start, end }: Span, body: readonly Form[]): Form =>
  body.length === 1 ? (body[0] as Form) : { op: "sequence", start, end, body };

export const assign = ({ start, end }: Span, target: Name | Get, value: Form): Form => ({
  op: "assign",
  start,
  end,
  target,
  value,
});

export const get = ({ start, end }: Span, object: Form, key: Form, attribute = false): Get => ({
  op: "get",
  start,
  end,
  object,
  key,
  attribute,
});

export const branch = ({ start, end }: Span, test: Form, yes: Form, no?: Form): Form => ({
  op: "if",
  start,
  end,
  test,
  yes,
  no,
});

export const jump = ({ start, end }: Span, label: string, value?: Form): Form => ({
  op: "jump",
  start,
  end,
  label,
  value,
});

/** A block, unless nothing in it jumps to its label. A jump that is the last thing in it is only its value. */
export function block({ start, end }: Span, label: string, body: Form): Form {
  const statements = body.op === "sequence" ? body.body : [body];
  const last = statements.at(-1);
  const plain =
    last?.op === "jump" && last.label === label && last.value
      ? sequence(body, [...statements.slice(0, -1), last.value])
      : body;
  return jumpsTo(plain, label) ? { op: "block", start, end, label, body: plain } : plain;
}

function jumpsTo(form: Form, label: string): boolean {
  if (form.op === "function" || (form.op === "block" && form.label === label)) return false;
  return (form.op === "jump" && form.label === label) || formsIn(form).some((inner) => jumpsTo(inner, label));
}

/** A variable that the program does not name. */
export const temporary = ({ start, end }: Span, depth: number): Name => ({
  op: "name",
  start,
  end,
  name: "",
  variable: { name: "", depth },
});

const present = (...forms: (Form | undefined)[]) => forms.filter((form) => form !== undefined);

const inMembers = (members: readonly Member[]) => members.flatMap(({ key, value }) => present(key, value));

/** The forms directly inside one. */
export function formsIn(form: Form): readonly Form[] {
  switch (form.op) {
    case "get":
      return [form.object, form.key];
    case "function":
      return present(...form.parameters.map(({ fallback }) => fallback), form.body);
    case "list":
    case "object":
      return inMembers(form.members);
    case "call":
      return [form.callee, ...inMembers(form.members)];
    case "operator":
      return form.operands;
    case "and":
    case "or":
    case "coalesce":
      return [form.left, form.right];
    case "if":
      return present(form.test, form.yes, form.no);
    case "assign":
      return [form.target, form.value];
    case "sequence":
      return form.body;
    case "block":
      return [form.body];
    case "jump":
    case "throw":
      return present(form.value);
    case "each":
      return [form.over, form.body];
    case "while":
      return [form.test, form.body];
    case "try":
      return present(form.body, ...form.handlers.map(({ body }) => body), form.otherwise);
    case "finally":
      return [form.body, form.finalizer];
    default:
      return [];
  }
}

/** A gap is masked as a name, in which these two letters tell it from the program's own text. */
export const GAP = /ºª+/g;

export const maskOf = (length: number): string => "º".padEnd(length, "ª");

export const isGap = (name: string): boolean => name.includes("ºª");

/** The parts of a string literal's source: its text, decoded, and its gaps. */
export function stringParts(source: string, start: number, decode: (text: string) => string | undefined): Form[] {
  const parts: Form[] = [];
  let from = 0;
  const addText = (to: number) => {
    const at = { start: start + from, end: start + to };
    const text = decode(source.slice(from, to));
    if (to > from) parts.push(text === undefined ? operator(at, "unknown") : literal(at, text));
  };
  for (const { 0: mask, index } of source.matchAll(GAP)) {
    addText(index);
    from = index + mask.length;
    parts.push({ op: "gap", start: start + index, end: start + from, inString: true });
  }
  addText(source.length);
  return parts;
}
