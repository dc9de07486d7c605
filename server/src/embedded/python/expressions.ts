import type { Span } from "../../text/span";
import {
  assign,
  block,
  branch,
  type Form,
  type FunctionForm,
  get,
  isGap,
  literal,
  type Member,
  type Name,
  operator,
  type Parameter,
  sequence,
  stringParts,
  temporary,
  valueForm,
} from "../summary/interpreter/form";
import { Scopes } from "./scopes";
import { decodedString } from "./strings";
import { fieldOf, fieldsOf, type Node } from "./tree";

const UNPACKED = /^(?:pattern_list|tuple_pattern|list_pattern|tuple|list|expression_list)$/;

/** Names with which a program can bind others. */
const BINDS_NAMES = new Set(["exec", "eval", "globals", "locals", "vars", "__builtins__", "builtins"]);

/** Lowers the expressions of one chunk of Python. */
export class Expressions {
  readonly scopes = new Scopes();
  dynamic = false;
  /** The present function is a generator. */
  protected yields = false;

  constructor(private readonly source: string) {}

  protected text({ start, end }: Span): string {
    return this.source.slice(start, end);
  }

  protected temporary(at: Span): Name {
    return temporary(at, this.scopes.depth);
  }

  /** The child in a field, or `None`. */
  protected field(node: Node, name: string): Form {
    const child = fieldOf(node, name);
    return child ? this.expression(child) : literal(node, null);
  }

  protected expression(node: Node): Form {
    const { start, end, children, tokens } = node;
    const all = () => children.map((child) => this.expression(child));
    switch (node.type) {
      case "identifier":
        return this.name(node);
      case "integer":
      case "float":
        return this.number(node);
      case "true":
      case "false":
        return literal(node, node.type === "true");
      case "none":
        return literal(node, null);
      case "string":
        return this.string([node], node);
      case "concatenated_string":
        return this.string(children, node);
      case "attribute": {
        const key = fieldOf(node, "attribute") ?? node;
        const name = isGap(this.text(key)) ? this.name(key) : literal(key, this.text(key));
        return get(node, this.field(node, "object"), name, true);
      }
      case "subscript":
        return this.subscript(node);
      case "call": {
        const callee = this.field(node, "function");
        const given = fieldOf(node, "arguments") ?? node;
        return {
          op: "call",
          start,
          end,
          callee,
          members: this.members(given.type === "argument_list" ? given.children : [given]),
        };
      }
      case "list":
        return { op: "list", start, end, members: this.members(children) };
      case "set":
        return { op: "list", start, end, members: this.members(children), variant: "set" };
      case "tuple":
      case "expression_list":
      case "pattern_list":
        return { op: "list", start, end, members: this.members(children), variant: "tuple" };
      case "dictionary":
        return { op: "object", start, end, members: this.members(children) };
      case "list_comprehension":
      case "set_comprehension":
      case "dictionary_comprehension":
      case "generator_expression":
        return this.comprehension(node);
      case "parenthesized_expression":
      case "await":
      case "type":
        return sequence(node, all());
      case "boolean_operator":
        return {
          op: tokens[0] === "and" ? "and" : "or",
          start,
          end,
          left: this.field(node, "left"),
          right: this.field(node, "right"),
        };
      case "not_operator":
        return operator(node, "not", ...all());
      case "unary_operator":
        return operator(node, `unary ${tokens[0]}`, ...all());
      case "binary_operator":
        return operator(node, tokens[0] ?? "", ...all());
      case "comparison_operator":
        return this.comparison(node, all());
      case "conditional_expression": {
        const [yes, test, no] = all() as [Form, Form, Form];
        return branch(node, test, yes, no);
      }
      case "named_expression": {
        const name = fieldOf(node, "name") ?? node;
        return assign(node, this.scopes.bind(name, this.text(name), "definition", true), this.field(node, "value"));
      }
      case "lambda":
        return this.function(node, () => this.field(node, "body"));
      case "assignment":
        return this.assignment(node);
      case "augmented_assignment": {
        const changed = operator(node, tokens[0] ?? "", this.field(node, "left"), this.field(node, "right"));
        return this.assignTo(fieldOf(node, "left") ?? node, changed, "write");
      }
      case "yield":
        this.yields = true;
        return operator(node, "unknown", ...all());
      default:
        return operator(node, "unknown", ...all());
    }
  }

  /** Assigns to a name, a member or a pattern. */
  protected assignTo(target: Node, value: Form, role: "definition" | "write" = "definition"): Form {
    const [only] = target.children;
    if (target.type === "identifier") {
      this.dynamic ||= isGap(this.text(target));
      return assign(target, this.scopes.bind(target, this.text(target), role), value);
    }
    const isGrouping = /^(?:tuple_pattern|parenthesized_expression|as_pattern_target)$/.test(target.type);
    if (only && isGrouping && target.children.length === 1 && !target.tokens.includes(","))
      return this.assignTo(only, value);
    if (UNPACKED.test(target.type)) {
      const whole = this.temporary(target);
      const star = target.children.findIndex(({ type }) => type.startsWith("list_splat"));
      const parts = target.children.map((part, index) => {
        if (index === star) return this.assignTo(part.children[0] ?? part, operator(part, "unknown", whole));
        const position = star >= 0 && index > star ? index - target.children.length : index;
        return this.assignTo(part, get(part, whole, literal(part, position)));
      });
      return sequence(target, [assign(target, whole, operator(target, "unpack", value)), ...parts]);
    }
    const member = this.expression(target);
    if (member.op === "get") return assign(target, member, value);
    return operator(target, "scramble", ...(member.op === "operator" ? member.operands : [member]), value);
  }

  /** An annotation is only read for its names. Newer Pythons never evaluate it. */
  protected annotation(node: Node | undefined): void {
    if (node) this.scopes.guarding(true, () => this.expression(node));
  }

  protected function(node: Node, body: () => Form): FunctionForm {
    const listed = fieldOf(node, "parameters")?.children ?? [];
    const fallbacks = listed.map((parameter) => {
      this.annotation(fieldOf(parameter, "type"));
      return fieldOf(parameter, "value") && this.field(parameter, "value");
    });
    this.annotation(fieldOf(node, "return_type"));
    return this.scopes.within("function", () => {
      this.typeParameters(node);
      let isPositional = true;
      const parameters = listed.flatMap((parameter, index): Parameter[] => {
        const inner = /^(?:typed_|default_)/.test(parameter.type) ? (parameter.children[0] ?? parameter) : parameter;
        const name = inner.type === "identifier" ? inner : inner.children[0];
        const plain = isPositional ? "positional" : "keyword";
        const kind =
          inner.type === "list_splat_pattern" ? "items" : inner.type === "dictionary_splat_pattern" ? "entries" : plain;
        isPositional &&= kind === "positional" && inner.type !== "keyword_separator";
        return name ? [{ name: this.scopes.bind(name, this.text(name)), kind, fallback: fallbacks[index] }] : [];
      });
      const outerYields = this.yields;
      this.yields = node.tokens.includes("async");
      const lowered = block(node, "return", body());
      const follow = this.yields ? "never" : "always";
      this.yields = outerYields;
      return {
        op: "function",
        start: node.start,
        end: node.end,
        parameters,
        body: lowered,
        depth: this.scopes.depth,
        follow,
      };
    });
  }

  /** Their scopes are not modelled. */
  protected typeParameters(node: Node): void {
    this.dynamic ||= fieldOf(node, "type_parameters") !== undefined;
  }

  protected members(nodes: readonly Node[]): Member[] {
    return nodes.map((node): Member => {
      const [first] = node.children;
      if (node.type === "pair") return { key: this.field(node, "key"), value: this.field(node, "value") };
      if (!first) return { value: this.expression(node) };
      if (node.type === "keyword_argument")
        return { key: literal(first, this.text(first)), value: this.field(node, "value") };
      if (node.type === "dictionary_splat") return { value: this.expression(first), spread: "entries" };
      return node.type === "list_splat"
        ? { value: this.expression(first), spread: "items" }
        : { value: this.expression(node) };
    });
  }

  private name(node: Node): Form {
    const name = this.text(node);
    if (isGap(name)) return { op: "gap", start: node.start + name.indexOf("ºª"), end: node.end, inString: false };
    this.dynamic ||= BINDS_NAMES.has(name);
    return this.scopes.read(node, name);
  }

  private number(node: Node): Form {
    const value = Number(this.text(node).replaceAll("_", ""));
    if (node.type === "float" && Number.isFinite(value))
      return valueForm(node, { kind: "constant", value, float: true });
    return Number.isSafeInteger(value) ? literal(node, value) : operator(node, "unknown");
  }

  private string(literals: readonly Node[], at: Span): Form {
    let prefix = "";
    const parts = literals.flatMap(({ children }) => {
      const [opener, closer] = [children[0], children.at(-1)] as [Node, Node];
      prefix = this.text(opener).toLowerCase();
      const quote = /['"]+$/.exec(prefix)?.[0].length ?? 1;
      const found: Form[] = [];
      let from = opener.end;
      const addText = (end: number) =>
        found.push(...stringParts(this.text({ start: from, end }), from, (text) => decodedString(text, prefix)));
      for (const field of children.filter(({ type }) => type === "interpolation")) {
        addText(field.start);
        found.push(this.interpolation(field));
        from = field.end;
      }
      addText(closer.end - quote);
      return found;
    });
    const [only = literal(at, "")] = parts;
    const text =
      parts.length <= 1 && only.op === "value" && !prefix.includes("f")
        ? valueForm(at, only.value)
        : operator(at, "text", ...parts);
    return prefix.includes("b") ? operator(at, "bytes", text) : text;
  }

  private interpolation(node: Node): Form {
    const value = this.field(node, "expression");
    if (node.children.length === 1 && !node.tokens.includes("=")) return value;
    const nested = fieldOf(node, "format_specifier")?.children.map((inner) => this.interpolation(inner)) ?? [];
    return operator(node, "formatted", value, ...nested);
  }

  private subscript(node: Node): Form {
    const object = this.field(node, "value");
    const keys = fieldsOf(node, "subscript");
    const [key] = keys;
    if (!key || keys.length > 1)
      return get(node, object, operator(node, "unknown", ...keys.map((part) => this.expression(part))));
    if (key.type !== "slice") return get(node, object, this.expression(key));
    const bounds = [literal(key, null), literal(key, null), literal(key, null)];
    let [position, from] = [0, key.start];
    for (const bound of key.children) {
      position += this.text({ start: from, end: bound.start }).split(":").length - 1;
      bounds[position] = this.expression(bound);
      from = bound.end;
    }
    return operator(node, "slice", object, ...bounds);
  }

  private comparison(node: Node, operands: readonly Form[]): Form {
    const names = node.children.slice(1).map((right, index) => {
      const between = this.text({ start: node.children[index]?.end ?? 0, end: right.start });
      return between
        .replace(/#.*|\\/g, "")
        .trim()
        .replace(/\s+/g, " ");
    });
    const from = (index: number, left: Form): Form => {
      const [name = "", right = left] = [names[index], operands[index + 1]];
      if (index === names.length - 1) return operator(node, name, left, right);
      const kept = this.temporary(right);
      const first = operator(node, name, left, assign(right, kept, right));
      return { op: "and", start: node.start, end: node.end, left: first, right: from(index + 1, kept) };
    };
    return from(0, operands[0] as Form);
  }

  private assignment(node: Node): Form {
    this.annotation(fieldOf(node, "type"));
    const left = fieldOf(node, "left") ?? node;
    if (!fieldOf(node, "right")) {
      this.assignTo(left, literal(node, null));
      return literal(node, null);
    }
    const value = this.field(node, "right");
    if (node.field !== "right") return this.assignTo(left, value);
    const kept = this.temporary(node);
    return sequence(node, [assign(node, kept, value), this.assignTo(left, kept), kept]);
  }

  private comprehension(node: Node): Form {
    const { start, end } = node;
    const [body, ...clauses] = node.children as [Node, ...Node[]];
    const result = this.temporary(node);
    const outermost = clauses[0] && this.field(clauses[0], "right");
    const from = (index: number): Form => {
      const clause = clauses[index];
      if (!clause && body.type === "pair")
        return assign(body, get(body, result, this.field(body, "key")), this.field(body, "value"));
      if (!clause) return operator(body, "append", result, this.expression(body));
      if (clause.type === "if_clause")
        return branch(clause, this.expression(clause.children[0] ?? clause), from(index + 1));
      const over = (index === 0 && outermost) || this.field(clause, "right");
      const element = this.temporary(clause);
      const round = sequence(clause, [this.assignTo(fieldOf(clause, "left") ?? clause, element), from(index + 1)]);
      return { op: "each", start, end, over, element, body: round };
    };
    const variant = node.type === "set_comprehension" ? "set" : undefined;
    const empty: Form =
      body.type === "pair"
        ? { op: "object", start, end, members: [] }
        : { op: "list", start, end, members: [], variant };
    const loops = this.scopes.within("comprehension", () => from(0));
    return sequence(node, [assign(node, result, empty), loops, result]);
  }
}
