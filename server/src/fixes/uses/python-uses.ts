import { childAt, type PythonNode, pythonNodesOf } from "../../embedded/script/python-tree";
import { groupBy } from "../../text/collections";
import { sliceOf } from "../../text/span";
import { asData, handlingOfCall, printedBy, TIDYING_METHOD, usesInArgv } from "./calls";
import type { ScriptUses } from "./script-uses";
import { HANDWRITTEN_JSON, type Use, use, VariableUses } from "./use";

/** They read variables that they do not name. */
const REFLECTION = ["eval", "exec", "globals", "locals", "vars"];

const isTarget = ({ field, parent }: PythonNode) => field === "left" && parent?.type === "assignment";

/** A variable is followed to every read of its name, whatever the scope. */
export function pythonUses(text: string): ScriptUses {
  const nodes = pythonNodesOf(text) ?? [];
  const source = (node: PythonNode | undefined) => (node ? sliceOf(text, node) : "");
  const isName = ({ type, field, parent }: PythonNode) =>
    type === "identifier" && field !== "attribute" && !(field === "name" && parent?.type === "keyword_argument");
  const names = groupBy(nodes.filter(isName), source);
  const atoms = nodes.filter((node) => node.type === "string" || isName(node));
  const byStart = new Map(atoms.map((node) => [node.start, node]));
  const contents = nodes.filter(({ type }) => type === "string_content");
  const writesJson = contents.some((node) => HANDWRITTEN_JSON.test(source(node).replaceAll('\\"', '"')));
  const isRedefined = (name: string) => names.get(name)?.some((node) => node.field === "name" || isTarget(node));
  const constant = (node: PythonNode) => (node.type === "string" ? source(node.children[1]) : "");
  const variables = new VariableUses();

  function ofVariable(name: string, isEncoded: boolean): readonly Use[] {
    const reflection = REFLECTION.find((builtin) => names.has(builtin));
    if (reflection) return use("unknown", reflection);
    const reads = (names.get(name) ?? []).filter((node) => !isTarget(node));
    return variables.of(`${name}${isEncoded ? " as JSON" : ""}`, () => reads.flatMap((read) => of(read, isEncoded)));
  }

  function ofArgument(call: PythonNode | undefined, isEncoded: boolean): readonly Use[] {
    const callee = source(childAt(call, "function"));
    const handling = callee.includes(".") || !isRedefined(callee) ? handlingOfCall(callee) : "unknown";
    if (!call || handling === "unknown") return use("unknown", callee);
    if (handling === "returned") return of(call, isEncoded);
    if (handling === "encoded") return asData(of(call, true));
    if (handling !== "printed") return use(handling, callee);
    return /\bfile\s*=(?!\s*sys\.std)/.test(source(call))
      ? use("unknown", "a file")
      : printedBy(callee, writesJson, isEncoded);
  }

  /** The `subprocess` call that is given this node as an argument, unless it starts a shell. */
  const isStarted = ({ parent }: PythonNode) =>
    parent?.type === "argument_list" &&
    /^subprocess\.\w+$/.test(source(childAt(parent.parent, "function"))) &&
    !/\bshell\b|\*/.test(source(parent));

  function of(node: PythonNode, isEncoded = false): readonly Use[] {
    const { parent, field } = node;
    switch (parent?.type) {
      case "expression_statement":
        return [];
      case "assignment": {
        const target = childAt(parent, "left");
        const isPlain = target?.type === "identifier" && field === "right" && parent.parent?.type !== "assignment";
        const isLocal = parent.parent?.parent?.parent?.type !== "class_definition";
        return isPlain && isLocal ? ofVariable(source(target), isEncoded) : use("unknown", source(target));
      }
      case "argument_list":
        return ofArgument(parent.parent, isEncoded);
      case "keyword_argument":
        return source(childAt(parent, "name")) === "cwd" && isStarted(parent)
          ? use("data", "cwd")
          : use("unknown", source(parent));
      case "list":
        return isStarted(parent)
          ? usesInArgv(parent.children.map(constant), parent.children.indexOf(node))
          : of(parent);
      case "pair":
        return field === "value" ? of(parent) : use("compared", "a key");
      case "interpolation":
        return parent.children.length === 1 && parent.parent ? of(parent.parent) : use("unknown", "a format");
      case "binary_operator": {
        const operator = text.slice(parent.children[0]?.end, parent.children[1]?.start).trim();
        const isJoined = operator === "+" || (operator === "%" && field === "right");
        return isJoined ? asData(of(parent)) : use("unknown", operator);
      }
      case "attribute": {
        const method = source(childAt(parent, "attribute"));
        const isCalled = parent.field === "function" && parent.parent && TIDYING_METHOD.test(method);
        return isCalled && parent.parent ? of(parent.parent) : use("unknown", `.${method}`);
      }
      case "parenthesized_expression":
      case "tuple":
      case "dictionary":
        return of(parent);
      case "comparison_operator":
        return use("compared", "a comparison");
      case "if_statement":
      case "elif_clause":
      case "not_operator":
        return use("emptiness", "a condition");
      default:
        return use("unknown", parent ? source(parent) : "the program");
    }
  }

  function ofEnvironment(name: string): readonly Use[] {
    if (
      nodes.length === 0 ||
      /\benviron\b(?!\[['"]|\.get\(['"])|\bgetenv\((?!['"])|\bimport\b.*\b(?:environ|getenv)\b/.test(text)
    ) {
      return use("unknown", "os.environ");
    }
    return contents
      .filter((node) => source(node).split(/\W+/).includes(name))
      .flatMap((content) => {
        const holder = content.parent?.parent;
        const read = holder?.type === "argument_list" ? holder.parent : holder;
        const isRead = source(content) === name && /^os\.(?:environ\[|environ\.get\(|getenv\()/.test(source(read));
        return read && isRead ? of(read) : use("unknown", source(content));
      });
  }

  return {
    ofExpression({ start, end }) {
      const node = byStart.get(start);
      return node?.end === end ? of(node) : use("unknown", "the code around it");
    },
    ofEnvironment,
  };
}
