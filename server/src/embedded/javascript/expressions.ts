import type * as Tree from "estree";
import type { Span } from "../../text/span";
import {
  assign,
  block,
  branch,
  type Form,
  type FunctionForm,
  get,
  type Get,
  isGap,
  jump,
  literal,
  type Member,
  type Name,
  operator,
  type Parameter,
  sequence,
  stringParts,
  temporary,
} from "../summary/interpreter/form";
import type { Definition } from "../summary/interpreter/program";
import { type Scopes, spanOf } from "./scopes";

const LOGICAL: Readonly<Record<string, "and" | "or" | "coalesce">> = { "&&": "and", "||": "or", "??": "coalesce" };

const plainText = (source: string) => (source.includes("\\") ? undefined : source);

/** Lowers expressions, patterns and functions. */
export abstract class Expressions {
  readonly definitions: Definition[] = [];
  dynamic = false;
  private depth = 0;
  private usesThis = false;

  constructor(
    private readonly text: string,
    protected readonly scopes: Scopes,
  ) {}

  abstract statements(at: Span, body: readonly Tree.Node[]): Form;

  expression(node: Tree.Node): Form {
    const at = spanOf(node);
    switch (node.type) {
      case "Identifier":
        if (isGap(node.name)) return { op: "gap", ...at, inString: false };
        this.dynamic ||= /^(?:eval|globalThis|global)$/.test(node.name);
        return this.scopes.name(node);
      case "Literal":
        if (typeof node.value === "string") return this.string(at, node.value, 1);
        return "regex" in node || "bigint" in node ? operator(at, "unknown") : literal(at, node.value);
      case "TemplateLiteral":
        return operator(
          at,
          "concat",
          ...node.quasis.flatMap(({ value, ...quasi }, index) => {
            const field = node.expressions[index];
            const text = this.string(spanOf({ value, ...quasi }), value.cooked ?? "", 0);
            return field ? [text, this.expression(field)] : [text];
          }),
        );
      case "ArrayExpression":
        return { op: "list", ...at, members: this.members(at, node.elements) };
      case "ObjectExpression":
        return this.object(node);
      case "MemberExpression":
        return this.member(node, this.optional(node, this.expression(node.object)));
      case "CallExpression":
        return this.call(node);
      case "NewExpression":
        return operator(at, "new", this.expression(node.callee), {
          op: "list",
          ...at,
          members: this.members(at, node.arguments),
        });
      case "ChainExpression":
        return block(at, "chain", this.expression(node.expression));
      case "AwaitExpression":
        return this.awaited(node.argument);
      case "ImportExpression":
        return operator(at, "import", this.expression(node.source));
      case "UnaryExpression":
        return this.unary(node);
      case "UpdateExpression":
        return this.changing(node.argument, (target) => {
          const old = this.temporary(at);
          const next = assign(at, target, operator(at, "-", old, literal(at, node.operator === "++" ? -1 : 1)));
          return sequence(at, [assign(at, old, target), next, ...(node.prefix ? [] : [old])]);
        });
      case "BinaryExpression":
      case "LogicalExpression":
        return this.binary(at, node.operator, this.expression(node.left), this.expression(node.right));
      case "AssignmentExpression":
        if (node.operator === "=") return this.bind(node.left, this.expression(node.right));
        return this.changing(node.left, (target) =>
          assign(at, target, this.binary(at, node.operator.slice(0, -1), target, this.expression(node.right))),
        );
      case "ConditionalExpression":
        return branch(
          at,
          this.expression(node.test),
          this.expression(node.consequent),
          this.expression(node.alternate),
        );
      case "SequenceExpression":
        return sequence(
          at,
          node.expressions.map((part) => this.expression(part)),
        );
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return "id" in node && node.id ? this.bind(node.id, this.function(node)) : this.function(node);
      case "ClassExpression":
        return this.class(node);
      case "TaggedTemplateExpression":
        return {
          op: "call",
          ...at,
          callee: this.expression(node.tag),
          members: this.members(at, node.quasi.expressions),
        };
      case "YieldExpression":
        return operator(at, "unknown", ...(node.argument ? [this.expression(node.argument)] : []));
      default:
        this.usesThis ||= node.type === "ThisExpression";
        return operator(at, "unknown");
    }
  }

  /** Waits for a promise, through any `then`, `catch` and `finally`. */
  awaited(node: Tree.Node): Form {
    const at = spanOf(node);
    if (node.type !== "CallExpression") return this.expression(node);
    const {
      callee,
      arguments: [handler, other],
    } = node;
    const method = callee.type === "MemberExpression" && !callee.computed && !callee.optional ? callee : undefined;
    const name = method?.property.type === "Identifier" && handler && !other ? method.property.name : "";
    if (!method || !handler || !/^(?:then|catch|finally)$/.test(name)) return this.call(node, true);
    const [body, result, caught] = [this.awaited(method.object), this.temporary(at), this.temporary(at)];
    const handle = (...values: Form[]): Form => ({
      op: "call",
      ...at,
      callee: this.expression(handler),
      members: values.map((value) => ({ value })),
      awaited: true,
    });
    if (name === "then") return handle(body);
    const first = assign(at, result, body);
    const handled: Form =
      name === "finally"
        ? { op: "finally", ...at, body: first, finalizer: handle() }
        : { op: "try", ...at, body: first, handlers: [{ caught, body: assign(at, result, handle(caught)) }] };
    return sequence(at, [handled, result]);
  }

  protected temporary(at: Span): Name {
    return temporary(at, this.depth);
  }

  /** Assigns to a name, a member or a pattern. */
  protected bind(target: Tree.Node, value: Form): Form {
    const at = spanOf(target);
    if (target.type === "Identifier") {
      if (value.op === "function") this.define(target, value);
      return isGap(target.name)
        ? this.unread(at, "a name that is filled in")
        : assign(at, this.scopes.name(target), value);
    }
    if (target.type === "MemberExpression")
      return assign(at, this.member(target, this.expression(target.object)), value);
    const held = this.temporary(at);
    const parts: Form[] = [];
    if (target.type === "AssignmentPattern") {
      const isAbsent = operator(at, "===", held, literal(at, undefined));
      parts.push(this.bind(target.left, branch(at, isAbsent, this.expression(target.right), held)));
    }
    const elements =
      target.type === "ArrayPattern" ? target.elements : target.type === "ObjectPattern" ? target.properties : [];
    elements.forEach((element, index) => {
      if (element?.type === "RestElement") parts.push(this.bind(element.argument, operator(at, "unknown", held)));
      else if (element?.type === "Property")
        parts.push(this.bind(element.value, get(spanOf(element), held, this.key(element, element.key))));
      else if (element) parts.push(this.bind(element, get(at, held, literal(at, index))));
    });
    return sequence(at, [assign(at, held, value), ...parts, held]);
  }

  protected function(node: Tree.Function): FunctionForm {
    const at = spanOf(node);
    const outerUsesThis = this.usesThis;
    this.usesThis = false;
    const depth = ++this.depth;
    const bindings: Form[] = [];
    const parameters = node.params.map((pattern): Parameter => {
      const target = pattern.type === "RestElement" ? pattern.argument : pattern;
      const name = target.type === "Identifier" ? this.scopes.name(target) : this.temporary(at);
      if (target.type !== "Identifier") bindings.push(this.bind(target, name));
      return { name, kind: target === pattern ? "positional" : "items" };
    });
    const own =
      node.body.type === "BlockStatement"
        ? this.statements(at, node.body.body)
        : jump(at, "return", this.expression(node.body));
    const statements = [...bindings, ...(own.op === "sequence" ? own.body : [own])];
    if (statements.at(-1)?.op !== "jump") statements.push(literal(at, undefined));
    const follow = node.generator || this.usesThis ? "never" : node.async ? "awaited" : "always";
    this.depth--;
    this.usesThis = outerUsesThis || (this.usesThis && node.type === "ArrowFunctionExpression");
    return { op: "function", ...at, parameters, depth, follow, body: block(at, "return", sequence(at, statements)) };
  }

  /** A class is a function that is never followed, and holds its members so that what they reach is known. */
  protected class(node: Tree.Class): Form {
    const at = spanOf(node);
    const members = node.body.body.flatMap((member) => {
      if (member.type === "StaticBlock") return [this.unread(at, "a static block")];
      const value = member.value && this.expression(member.value);
      if (value?.op === "function" && member.key.type === "Identifier") this.define(member.key, value);
      return value ?? [];
    });
    if (node.id) this.definitions.push({ ...at, kind: "class", name: node.id.name, nameSpan: spanOf(node.id) });
    const body = sequence(at, [...(node.superClass ? [this.expression(node.superClass)] : []), ...members]);
    return { op: "function", ...at, parameters: [], depth: this.depth + 1, follow: "never", body };
  }

  protected unread(at: Span, what: string): Form {
    this.dynamic = true;
    return { op: "unread", ...at, what };
  }

  private define(name: Tree.Identifier, { start, end }: Span): void {
    const nameSpan = spanOf(name);
    if (this.definitions.some((other) => other.nameSpan.start === nameSpan.start)) return;
    this.definitions.push({ start: Math.min(start, nameSpan.start), end, kind: "function", name: name.name, nameSpan });
  }

  private string(at: Span, value: string, quoteLength: number): Form {
    if (!isGap(value)) return literal(at, value);
    const [start, end] = [at.start + quoteLength, at.end - quoteLength];
    return operator(at, "concat", ...stringParts(this.text.slice(start, end), start, plainText));
  }

  private members(at: Span, elements: readonly (Tree.Node | null)[]): Member[] {
    return elements.map((element) =>
      element?.type === "SpreadElement"
        ? { value: this.expression(element.argument), spread: "items" }
        : { value: element ? this.expression(element) : literal(at, undefined) },
    );
  }

  private key({ computed }: { computed: boolean }, key: Tree.Node): Form {
    return !computed && "name" in key && !isGap(key.name) ? literal(spanOf(key), key.name) : this.expression(key);
  }

  private object(node: Tree.ObjectExpression): Form {
    const members = node.properties.map((property): Member =>
      property.type === "SpreadElement"
        ? { value: this.expression(property.argument), spread: "entries" }
        : { key: this.key(property, property.key), value: this.expression(property.value) },
    );
    const object: Form = { op: "object", ...spanOf(node), members };
    const hasAccessors = node.properties.some((property) => "kind" in property && property.kind !== "init");
    return hasAccessors ? operator(object, "escape", object) : object;
  }

  private member(node: Tree.MemberExpression, object: Form): Get {
    return get(spanOf(node), object, this.key(node, node.property), !node.computed);
  }

  /** After `?.`, the rest of the chain is left out if the value is null or undefined. */
  private optional(node: Tree.MemberExpression | Tree.SimpleCallExpression, value: Form): Form {
    const at = spanOf(node);
    return node.optional ? { op: "coalesce", ...at, left: value, right: jump(at, "chain") } : value;
  }

  private call(node: Tree.SimpleCallExpression, awaited = false): Form {
    const at = spanOf(node);
    const callee = this.optional(node, this.expression(node.callee));
    const method = callee.op === "get" ? { ...callee, attribute: true } : callee;
    return { op: "call", ...at, callee: method, members: this.members(at, node.arguments), awaited };
  }

  private unary(node: Tree.UnaryExpression): Form {
    const [at, { argument }] = [spanOf(node), node];
    const operand = this.expression(argument);
    if (node.operator === "delete" && operand.op === "get") return operator(at, "delete", operand.object, operand.key);
    if (node.operator !== "typeof" || argument.type !== "Identifier")
      return operator(at, `unary ${node.operator}`, operand);
    this.scopes.guard(argument);
    const held = this.temporary(at);
    const handlers = [{ caught: held, body: assign(at, held, literal(at, undefined)) }];
    return sequence(at, [
      { op: "try", ...at, body: assign(at, held, operand), handlers },
      operator(at, "unary typeof", held),
    ]);
  }

  private binary(at: Span, name: string, left: Form, right: Form): Form {
    const op = LOGICAL[name];
    return op ? { op, ...at, left, right } : operator(at, name, left, right);
  }

  /** Reads and writes one place, whose object and key are evaluated once. */
  private changing(target: Tree.Node, change: (place: Name | Get) => Form): Form {
    const [at, place] = [spanOf(target), this.expression(target)];
    if (place.op !== "get") return place.op === "name" ? change(place) : this.unread(at, "a name that is filled in");
    const [object, key] = [this.temporary(at), this.temporary(place.key)];
    return sequence(at, [
      assign(at, object, place.object),
      assign(at, key, place.key),
      change({ ...place, object, key }),
    ]);
  }
}
