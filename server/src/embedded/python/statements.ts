import {
  assign,
  block,
  branch,
  type Form,
  type Handler,
  isGap,
  jump,
  literal,
  type Name,
  operator,
  sequence,
  valueForm,
} from "../summary/interpreter/form";
import type { Definition } from "../summary/interpreter/program";
import { library } from "../summary/values/values";
import { Expressions } from "./expressions";
import { fieldOf, fieldsOf, type Node } from "./tree";

const childOf = (node: Node, type: string) => node.children.find((child) => child.type === type);

/** Lowers the statements of one chunk of Python. */
export class Statements extends Expressions {
  readonly definitions: Definition[] = [];
  /** The exception that a bare `raise` raises again. */
  private caught: Name | undefined;
  /** The names that the present class binds to functions. */
  private methods: Name[] | undefined;

  body(node: Node | undefined, at: Node = node as Node): Form {
    return sequence(at, node?.children.map((child) => this.statement(child)) ?? []);
  }

  private statement(node: Node): Form {
    const { start, end, children } = node;
    const [first] = children;
    switch (node.type) {
      case "expression_statement":
        if (first?.type === "identifier" && isGap(this.text(first))) {
          this.dynamic = true;
          return sequence(node, [this.expression(first), { op: "unread", start, end, what: "pasted code" }]);
        }
        return sequence(
          node,
          children.map((child) => this.expression(child)),
        );
      case "if_statement":
        return this.clauses([node, ...fieldsOf(node, "alternative")]) ?? literal(node, null);
      case "for_statement": {
        const over = this.field(node, "right");
        const element = this.temporary(node);
        const round = [this.assignTo(fieldOf(node, "left") ?? node, element), this.round(node)];
        return this.loop(node, { op: "each", start, end, over, element, body: sequence(node, round) });
      }
      case "while_statement":
        return this.loop(node, {
          op: "while",
          start,
          end,
          test: this.field(node, "condition"),
          body: this.round(node),
        });
      case "break_statement":
        return jump(node, "break");
      case "continue_statement":
        return jump(node, "continue");
      case "return_statement":
        return jump(node, "return", first ? this.expression(first) : literal(node, null));
      case "raise_statement": {
        const [value, ...causes] = children.map((child) => this.expression(child));
        const raised = value
          ? operator(node, "exception", value, ...causes)
          : (this.caught ?? operator(node, "unknown"));
        return { op: "throw", start, end, value: raised };
      }
      case "assert_statement": {
        const [test = literal(node, true), ...message] = children.map((child) => this.expression(child));
        const value = operator(node, "exception", valueForm(node, library("AssertionError")), ...message);
        return branch(node, test, literal(node, null), { op: "throw", start, end, value });
      }
      case "try_statement":
        return this.try(node);
      case "with_statement":
        return this.with(node, childOf(node, "with_clause")?.children ?? []);
      case "function_definition":
      case "class_definition":
        return this.definition(node, []);
      case "decorated_definition":
        return this.definition(fieldOf(node, "definition") ?? node, children.slice(0, -1));
      case "import_statement":
      case "import_from_statement":
      case "future_import_statement":
        return this.import(node);
      case "global_statement":
      case "nonlocal_statement":
        for (const name of children)
          this.scopes.declare(name, this.text(name), node.type[0] === "g" ? "global" : "nonlocal");
        return literal(node, null);
      case "delete_statement":
        return this.delete(first ?? node);
      case "match_statement":
        return this.match(node);
      case "pass_statement":
        return literal(node, null);
      case "print_statement":
        // The grammar takes `print >> x` and some calls of `print` for Python 2.
        return sequence(node, [
          ...children.map((child) => this.expression(child)),
          { op: "unread", start, end, what: "this print" },
        ]);
      default:
        this.dynamic = true;
        return { op: "unread", start, end, what: "this statement" };
    }
  }

  private clauses([clause, ...rest]: readonly Node[]): Form | undefined {
    if (!clause || clause.type === "else_clause") return clause && this.body(fieldOf(clause, "body"), clause);
    return branch(
      clause,
      this.field(clause, "condition"),
      this.body(fieldOf(clause, "consequence"), clause),
      this.clauses(rest),
    );
  }

  private round(loop: Node): Form {
    return block(loop, "continue", this.body(fieldOf(loop, "body"), loop));
  }

  private loop(node: Node, loop: Form): Form {
    const otherwise = this.clauses(fieldsOf(node, "alternative"));
    if (!otherwise) return block(node, "break", loop);
    // A `break` in the `else` belongs to an outer loop.
    const ended = this.temporary(node);
    const marked = block(node, "break", sequence(node, [loop, assign(node, ended, literal(node, true))]));
    return sequence(node, [assign(node, ended, literal(node, false)), marked, branch(node, ended, otherwise)]);
  }

  private try(node: Node): Form {
    const { start, end } = node;
    const clauses = node.children.filter(({ type }) => type.startsWith("except"));
    const guards = clauses.some(({ children }) => {
      return children.length === 1 || /\b(?:NameError|(?:Base)?Exception)\b/.test(this.text(children[0] ?? node));
    });
    const body = this.scopes.guarding(guards, () => this.body(fieldOf(node, "body"), node));
    const handlers = clauses.map((clause) => this.handler(clause));
    const otherwise = this.clauses(node.children.filter(({ type }) => type === "else_clause"));
    const tried: Form = handlers.length > 0 ? { op: "try", start, end, body, handlers, otherwise } : body;
    const last = childOf(node, "finally_clause");
    return last
      ? { op: "finally", start, end, body: tried, finalizer: this.body(childOf(last, "block"), last) }
      : tried;
  }

  private handler(clause: Node): Handler {
    const heads = clause.children.slice(0, -1);
    const [head, alias] = heads[0]?.type === "as_pattern" ? heads[0].children : heads;
    const type = head && this.expression(head);
    const outer = this.caught;
    const caught = (this.caught = this.temporary(clause));
    const body = sequence(clause, [
      ...(alias ? [this.assignTo(alias, caught)] : []),
      this.body(clause.children.at(-1), clause),
    ]);
    this.caught = outer;
    return { type, caught, body };
  }

  private with(node: Node, [first, ...rest]: readonly Node[]): Form {
    if (!first) return this.body(fieldOf(node, "body"), node);
    let given = first.type === "with_item" ? (first.children[0] ?? first) : first;
    while (given.type === "parenthesized_expression" && given.children[0]) given = given.children[0];
    if (given.type === "tuple") return this.with(node, [...given.children, ...rest]);
    const [source = given, alias] = given.type === "as_pattern" ? given.children : [given];
    const manager = this.expression(source);
    const { start, end } = node;
    if (manager.op === "call" && /\bsuppress\(/.test(this.text(source))) {
      const type: Form = { op: "list", start, end, members: manager.members };
      const body = this.scopes.guarding(/NameError|Exception/.test(this.text(source)), () => this.with(node, rest));
      return {
        op: "try",
        start,
        end,
        body,
        handlers: [{ type, caught: this.temporary(node), body: literal(node, null) }],
      };
    }
    return sequence(node, [alias ? this.assignTo(alias, manager) : manager, this.with(node, rest)]);
  }

  private definition(node: Node, decorators: readonly Node[]): Form {
    const { start, end } = node;
    const nameSpan = fieldOf(node, "name") ?? node;
    const name = this.text(nameSpan);
    const kind = node.type === "class_definition" ? "class" : "function";
    this.definitions.push({
      kind,
      name,
      start: decorators[0]?.start ?? start,
      end,
      nameSpan: { start: nameSpan.start, end: nameSpan.end },
    });
    const wrappers = decorators.map((decorator) => this.expression(decorator.children[0] ?? decorator));
    const { caught, methods } = this;
    this.caught = this.methods = undefined;
    const lastValue = () => {
      const body = this.body(fieldOf(node, "body"), node);
      const statements = body.op === "sequence" ? body.body : [body];
      return statements.at(-1)?.op === "jump" ? body : sequence(node, [...statements, literal(node, null)]);
    };
    const plain = kind === "class" ? this.class(node) : this.function(node, lastValue);
    [this.caught, this.methods] = [caught, methods];
    const value = wrappers.reduceRight(
      (inner, callee): Form => ({ op: "call", start, end, callee, members: [{ value: inner }] }),
      plain,
    );
    const target = this.scopes.bind(nameSpan, name);
    methods?.push(target);
    return assign(node, target, value);
  }

  /** A class is a function that is never followed, and that reaches all that its bases and its methods do. */
  private class(node: Node): Form {
    const { start, end } = node;
    this.typeParameters(node);
    const bases = this.temporary(node);
    const members = this.members(fieldOf(node, "superclasses")?.children ?? []).map(({ value }) => ({ value }));
    const methods: Name[] = (this.methods = []);
    const body = this.scopes.within("class", () => this.body(fieldOf(node, "body"), node));
    const depth = this.scopes.depth + 1;
    const made: Form = {
      op: "function",
      start,
      end,
      parameters: [],
      body: sequence(node, [bases, ...methods]),
      depth,
      follow: "never",
    };
    return sequence(node, [assign(node, bases, { op: "list", start, end, members, variant: "tuple" }), body, made]);
  }

  private import(node: Node): Form {
    const from = fieldOf(node, "module_name");
    const prefix = from ? `${this.text(from)}.` : node.type === "future_import_statement" ? "__future__." : "";
    this.dynamic ||= childOf(node, "wildcard_import") !== undefined || /ºª|\bbuiltins\b/.test(this.text(node));
    const bindings = fieldsOf(node, "name").map((imported) => {
      const alias = fieldOf(imported, "alias");
      const bound = alias ?? imported.children[0] ?? imported;
      const name = prefix + this.text(alias ? (fieldOf(imported, "name") ?? imported) : bound);
      const module = operator(imported, "import", valueForm(imported, library(name)));
      return assign(imported, this.scopes.bind(bound, this.text(bound)), module);
    });
    return sequence(node, bindings);
  }

  private delete(target: Node): Form {
    if (target.type === "identifier") return this.assignTo(target, operator(target, "unknown"), "write");
    if (/^(?:expression_list|tuple|list|parenthesized_expression)$/.test(target.type)) {
      return sequence(
        target,
        target.children.map((part) => this.delete(part)),
      );
    }
    const member = this.expression(target);
    if (member.op === "get") return operator(target, "delete", member.object, member.key);
    return operator(target, "scramble", ...(member.op === "operator" ? member.operands : [member]));
  }

  private match(node: Node): Form {
    const subject = this.temporary(node);
    const subjects = fieldsOf(node, "subject").map((part) => this.expression(part));
    const value = subjects.length === 1 ? sequence(node, subjects) : operator(node, "unknown", ...subjects);
    const from = ([clause, ...rest]: readonly Node[]): Form | undefined => {
      if (!clause) return undefined;
      const patterns = clause.children.filter(({ type }) => type === "case_pattern");
      const captures = patterns.flatMap((pattern) => this.captures(pattern, subject));
      const only = patterns.length === 1 ? patterns[0]?.children[0] : undefined;
      const isConstant =
        only && /^(?:string|integer|true|false|none)$/.test(only.type) && patterns[0]?.tokens.length === 0;
      const takesAll = patterns.length === 1 && /^\w+$/.test(this.text(patterns[0] ?? clause));
      const unsure = takesAll ? literal(clause, true) : operator(clause, "unknown", subject);
      const matches = sequence(clause, [
        ...captures,
        isConstant ? operator(clause, "==", subject, this.expression(only)) : unsure,
      ]);
      const guard = fieldOf(clause, "guard")?.children[0];
      const test: Form = guard
        ? { op: "and", start: clause.start, end: guard.end, left: matches, right: this.expression(guard) }
        : matches;
      return branch(clause, test, this.body(fieldOf(clause, "consequence"), clause), from(rest));
    };
    return sequence(node, [assign(node, subject, value), from(fieldOf(node, "body")?.children ?? []) ?? subject]);
  }

  /** Binds the names in a pattern, and reads its classes and constants. */
  private captures(pattern: Node, subject: Name): Form[] {
    const { type, children } = pattern;
    const [first] = children;
    if (type === "identifier") return [this.assignTo(pattern, operator(pattern, "unknown", subject))];
    if (first && type === "dotted_name" && children.length > 1) return [this.expression(first)];
    const isNamed = type === "class_pattern" || type === "keyword_pattern";
    const named = type === "class_pattern" && first?.children[0] ? [this.expression(first.children[0])] : [];
    return [...named, ...children.slice(isNamed ? 1 : 0).flatMap((child) => this.captures(child, subject))];
  }
}
