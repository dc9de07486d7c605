import type * as Tree from "estree";
import type { Span } from "../../text/span";
import { assign, block, branch, type Form, get, jump, literal, operator, sequence } from "../summary/interpreter/form";
import { Expressions } from "./expressions";
import { spanOf } from "./scopes";

export const isHoisted = ({ type }: Tree.Node): boolean =>
  type === "FunctionDeclaration" || type === "ImportDeclaration";

export class Statements extends Expressions {
  statements(at: Span, body: readonly Tree.Node[]): Form {
    const ordered = [...body.filter(isHoisted), ...body.filter((node) => !isHoisted(node))];
    return sequence(
      at,
      ordered.map((node) => this.statement(node)),
    );
  }

  /** `label` is the one that the statement carries. */
  private statement(node: Tree.Node, label = ""): Form {
    const at = spanOf(node);
    switch (node.type) {
      case "ExpressionStatement":
        return this.expression(node.expression);
      case "BlockStatement":
        return this.statements(at, node.body);
      case "EmptyStatement":
      case "DebuggerStatement":
        return sequence(at, []);
      case "VariableDeclaration":
        return sequence(
          at,
          node.declarations.flatMap(({ id, init }) => {
            if (init) return this.bind(id, this.expression(init));
            return node.kind === "var" ? [] : this.bind(id, literal(at, undefined));
          }),
        );
      case "FunctionDeclaration":
        return this.bind(node.id, this.function(node));
      case "ClassDeclaration":
        return this.bind(node.id, this.class(node));
      case "ImportDeclaration":
        return this.import(node);
      case "ExportNamedDeclaration":
        return node.declaration ? this.statement(node.declaration) : sequence(at, []);
      case "IfStatement":
        return branch(
          at,
          this.expression(node.test),
          this.statement(node.consequent),
          node.alternate ? this.statement(node.alternate) : undefined,
        );
      case "SwitchStatement":
        return this.switch(node);
      case "ForStatement":
      case "WhileStatement":
      case "DoWhileStatement":
      case "ForInStatement":
      case "ForOfStatement":
        return block(
          at,
          "break ",
          this.loop(node, block(at, "continue ", block(at, `continue ${label}`, this.statement(node.body)))),
        );
      case "LabeledStatement":
        return block(at, `break ${node.label.name}`, this.statement(node.body, node.label.name));
      case "BreakStatement":
        return jump(at, `break ${node.label?.name ?? ""}`);
      case "ContinueStatement":
        return jump(at, `continue ${node.label?.name ?? ""}`);
      case "ReturnStatement":
        return jump(at, "return", node.argument ? this.expression(node.argument) : literal(at, undefined));
      case "ThrowStatement":
        return { op: "throw", ...at, value: this.expression(node.argument) };
      case "TryStatement":
        return this.try(node);
      default:
        return this.unread(at, "a statement that is not followed");
    }
  }

  private import(node: Tree.ImportDeclaration): Form {
    const at = spanOf(node);
    const module = this.temporary(at);
    const bindings = node.specifiers.map((specifier) => {
      const name =
        specifier.type === "ImportSpecifier" && "name" in specifier.imported ? specifier.imported.name : "default";
      return this.bind(specifier.local, name === "default" ? module : get(at, module, literal(at, name), true));
    });
    return sequence(at, [assign(at, module, operator(at, "import", this.expression(node.source))), ...bindings]);
  }

  private loop(
    node: Tree.ForStatement | Tree.WhileStatement | Tree.DoWhileStatement | Tree.ForInStatement | Tree.ForOfStatement,
    body: Form,
  ): Form {
    const at = spanOf(node);
    if (node.type === "ForInStatement" || node.type === "ForOfStatement") {
      const [element, collection] = [this.temporary(at), this.expression(node.right)];
      const target =
        node.left.type === "VariableDeclaration" ? (node.left.declarations[0]?.id ?? node.left) : node.left;
      const over = node.type === "ForInStatement" ? operator(collection, "keys", collection) : collection;
      return { op: "each", ...at, over, element, body: sequence(at, [this.bind(target, element), body]) };
    }
    const test = node.test ? this.expression(node.test) : literal(at, true);
    if (node.type === "WhileStatement") return { op: "while", ...at, test, body };
    if (node.type === "DoWhileStatement") {
      const leave = branch(at, test, sequence(at, []), jump(at, "break "));
      return { op: "while", ...at, test: literal(at, true), body: sequence(at, [body, leave]) };
    }
    const { init, update } = node;
    const first = init ? [init.type === "VariableDeclaration" ? this.statement(init) : this.expression(init)] : [];
    return sequence(at, [
      ...first,
      { op: "while", ...at, test, body: sequence(at, [body, ...(update ? [this.expression(update)] : [])]) },
    ]);
  }

  private switch(node: Tree.SwitchStatement): Form {
    const at = spanOf(node);
    const [subject, isEntered] = [this.temporary(at), this.temporary(at)];
    const matches = (test: Tree.Node) => operator(at, "===", subject, this.expression(test));
    const cases = node.cases.map(({ test, consequent }, index) => {
      const later = test ? [] : node.cases.slice(index).flatMap((other) => (other.test ? matches(other.test) : []));
      const either = (left: Form, right: Form): Form => ({ op: "or", ...at, left, right });
      const own = test ? matches(test) : operator(at, "unary !", later.reduce(either, literal(at, false)));
      return branch(at, assign(at, isEntered, either(isEntered, own)), this.statements(at, consequent));
    });
    const start = [assign(at, subject, this.expression(node.discriminant)), assign(at, isEntered, literal(at, false))];
    return block(at, "break ", sequence(at, [...start, ...cases]));
  }

  private try({ block: tried, handler, finalizer, ...node }: Tree.TryStatement): Form {
    const at = spanOf({ block: tried, ...node });
    let body = this.statement(tried);
    if (handler) {
      const caught = this.temporary(at);
      const binding = handler.param ? [this.bind(handler.param, caught)] : [];
      body = {
        op: "try",
        ...at,
        body,
        handlers: [{ caught, body: sequence(at, [...binding, this.statement(handler.body)]) }],
      };
    }
    return finalizer ? { op: "finally", ...at, body, finalizer: this.statement(finalizer) } : body;
  }
}
