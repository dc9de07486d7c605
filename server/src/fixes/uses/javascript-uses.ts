import { parse } from "acorn";
import { analyze } from "eslint-scope";
import type { CallExpression, Node, Program } from "estree";
import { groupBy } from "../../text/collections";
import type { Span } from "../../text/span";
import { asData, handlingOfCall, printedBy, TIDYING_METHOD, usesInArgv } from "./calls";
import type { ScriptUses } from "./script-uses";
import { HANDWRITTEN_JSON, type Use, use, VariableUses } from "./use";

export function programOf(text: string): Program | undefined {
  for (const sourceType of ["commonjs", "module"] as const) {
    try {
      return parse(text, { ecmaVersion: "latest", sourceType, ranges: true }) as Program;
    } catch {
      // Node tries the other reading too.
    }
  }
  return undefined;
}

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null && "type" in value;

/** Each node with its parent, parents first. */
function parentsIn(program: Program | undefined): Map<Node, Node | undefined> {
  const parents = new Map<Node, Node | undefined>(program && [[program, undefined]]);
  for (const node of parents.keys()) {
    for (const child of Object.values(node).flat().filter(isNode)) parents.set(child, node);
  }
  return parents;
}

const spanOf = ({ range: [start, end] = [0, 0] }: Node): Span => ({ start, end });

const constant = (node: Node | null | undefined) => (node?.type === "Literal" ? String(node.value) : "");

/** A variable is followed to every read of its name, whatever the scope. */
export function javascriptUses(text: string): ScriptUses & { isBoundAt(offset: number): boolean } {
  const program = programOf(text);
  const parents = parentsIn(program);
  const nodes = [...parents.keys()];
  const source = (node: Node) => text.slice(...(node.range ?? []));
  const scopes = program
    ? analyze(program, { ecmaVersion: 2022, sourceType: "module", fallback: "iteration" }).scopes
    : [];
  const references = scopes.flatMap((scope) => scope.references);
  const referenceAt = new Map(references.map((found) => [spanOf(found.identifier as Node).start, found]));
  const reads = groupBy(
    references.filter((found) => found.isRead()),
    ({ identifier }) => identifier.name,
  );
  const atoms = nodes.filter(({ type }) => type === "Literal" || type === "TemplateLiteral" || type === "Identifier");
  const byStart = new Map(atoms.map((node) => [spanOf(node).start, node]));
  const texts = nodes.map((node) => (node.type === "TemplateElement" ? (node.value.cooked ?? "") : constant(node)));
  const writesJson = texts.some((each) => HANDWRITTEN_JSON.test(each));
  const variables = new VariableUses();

  function ofVariable(name: string, isEncoded: boolean): readonly Use[] {
    if (reads.has("eval") || reads.has("Function")) return use("unknown", "eval");
    return variables.of(`${name}${isEncoded ? " as JSON" : ""}`, () =>
      (reads.get(name) ?? []).flatMap(({ identifier }) => of(identifier as Node, isEncoded)),
    );
  }

  function ofArgument(call: CallExpression, isEncoded: boolean): readonly Use[] {
    const callee = source(call.callee);
    const isOwn = referenceAt.get(spanOf(call).start)?.resolved?.defs.some(({ type }) => type === "FunctionName");
    const handling = isOwn ? "unknown" : handlingOfCall(callee);
    if (handling === "returned") return of(call, isEncoded);
    if (handling === "encoded") return asData(of(call, true));
    return handling === "printed" ? printedBy(callee, writesJson, isEncoded) : use(handling, callee);
  }

  /** The program that a list is the arguments of, unless a shell starts it. */
  function startedWith(list: Node): string | undefined {
    const call = parents.get(list);
    const starts = call?.type === "CallExpression" && /(?:^|\.)(?:execFile|spawn)Sync$/.test(source(call.callee));
    const isPlain = starts && call.arguments.slice(2).every((options) => options.type === "ObjectExpression");
    return isPlain && !/\bshell\b|\.\.\./.test(source(call)) ? constant(call.arguments[0]) : undefined;
  }

  function of(node: Node, isEncoded = false): readonly Use[] {
    const parent = parents.get(node);
    const around = parent && parents.get(parent);
    const unknown = () => use("unknown", parent ? source(parent) : "the program");
    switch (parent?.type) {
      case "ExpressionStatement":
        return [];
      case "VariableDeclarator":
        return parent.init === node && parent.id.type === "Identifier"
          ? ofVariable(parent.id.name, isEncoded)
          : unknown();
      case "CallExpression":
        return parent.callee === node ? unknown() : ofArgument(parent, isEncoded);
      case "ArrayExpression": {
        const started = startedWith(parent);
        const index = parent.elements.findIndex((element) => element === node);
        return started === undefined ? of(parent) : usesInArgv([started, ...parent.elements.map(constant)], index + 1);
      }
      case "Property":
        return parent.value === node && around?.type === "ObjectExpression" ? of(around) : unknown();
      case "TemplateLiteral":
        return of(parent);
      case "BinaryExpression":
        return parent.operator === "+" ? asData(of(parent)) : use("compared", parent.operator);
      case "LogicalExpression":
        return [...use("emptiness", parent.operator), ...of(parent)];
      case "MemberExpression": {
        const isCalled = around?.type === "CallExpression" && around.callee === parent && parent.object === node;
        return isCalled && TIDYING_METHOD.test(source(parent.property)) ? of(around) : unknown();
      }
      case "IfStatement":
        return use("emptiness", "a condition");
      case "UnaryExpression":
        return parent.operator === "!" ? use("emptiness", "a condition") : unknown();
      default:
        return unknown();
    }
  }

  return {
    ofExpression({ start, end }) {
      const node = byStart.get(start);
      return node && spanOf(node).end === end ? of(node) : use("unknown", "the code around it");
    },
    ofEnvironment(name) {
      const isNamed = texts.some((each) => each.split(/\W+/).includes(name));
      if (!program || isNamed || /\benv\b(?!\.\w)/.test(text)) return use("unknown", "process.env");
      const members = nodes.filter((node) => node.type === "MemberExpression" && source(node.property) === name);
      return members.flatMap((member) => of(member));
    },
    isBoundAt(offset) {
      const definitions = referenceAt.get(offset)?.resolved?.defs ?? [];
      const isSet = ({ type, node }: { type: string; node: Node }) =>
        type === "Parameter" || spanOf(node).end <= offset;
      return (
        definitions.length > 0 && definitions.every((definition) => isSet(definition as Parameters<typeof isSet>[0]))
      );
    },
  };
}
