import { query } from "../incremental/query";
import { LANGUAGE } from "../syntax/language";
import { propertyOf, textAt } from "../syntax/properties";
import type { Namespace } from "../syntax/strings/template";
import { alikeRecords } from "../text/alike";
import { getOrAdd } from "../text/collections";
import type { BotEdge, BotNode, Signature } from "./graph";
import { fullName, isInsertedPath } from "./groups";
import { nodesWhere } from "./lists";
import type { Scope } from "./passages";
import { signatureOf } from "./signature";
import { fieldOf, type Slot, type TypeName, varOf } from "./types";
import type { Unit } from "./unit";

/** A `Reference`, an `ExpressionPath` or a `Read`. */
export interface Path {
  readonly namespace: Namespace;
  readonly path: readonly string[];
}

/** What a path names. `rest` is what follows the name or the field. */
export type Target<Node = BotNode> = { readonly rest: readonly string[] } & (
  | { readonly kind: "var"; readonly name?: string; readonly slot?: Slot }
  /** A field of the node's own input. */
  | { readonly kind: "input"; readonly node: Node; readonly field?: string; readonly slot?: Slot }
  /**
   * `outputs.NODE.f`, `artifacts.NAME.f`, or `input.f` on an edge. The node is absent if the name is not declared;
   * for an artifact it is the first publisher. `fieldAt` is the index of the field in the path.
   */
  | {
      readonly kind: "output";
      readonly node?: Node;
      readonly fieldAt: number;
      readonly field?: string;
      readonly slot?: Slot;
    }
  /** `input.f` where the engine itself supplies the input: the launch payload, or a person's questions. */
  | { readonly kind: "supplied" }
  | { readonly kind: "secrets" | "attachments" | "loop" | "each" | "run"; readonly name?: string }
);

const publishingNodes = nodesWhere((node) => propertyOf(node, "publish"));

export const publishersOf = query((unit: Unit): ReadonlyMap<string, readonly BotNode[]> => {
  const publishers = new Map<string, BotNode[]>();
  for (const node of publishingNodes(unit)) {
    const artifact = textAt(node, "publish");
    if (artifact !== undefined) getOrAdd(publishers, artifact, () => []).push(node);
  }
  return publishers;
});

/** The edges of each `as NAME(…)` and of each `as foreach NAME(…)`. */
export const iterationsOf = query((unit: Unit) => {
  const found = { loop: new Map<string, BotEdge[]>(), each: new Map<string, BotEdge[]>() };
  for (const edge of unit.edges) {
    const { loop, foreach } = edge.syntax;
    if (loop) getOrAdd(found.loop, loop.name.text, () => []).push(edge);
    if (foreach) getOrAdd(found.each, foreach.name.text, () => []).push(edge);
  }
  return found as Readonly<Record<"loop" | "each", ReadonlyMap<string, readonly BotEdge[]>>>;
}, alikeRecords);

type Reader = Pick<Scope, "node" | "edge">;

/** The full name that `outputs.…` gives, and how many parts it takes: a member of a group takes two. */
export function nodeNameIn(unit: Unit, scope: Reader, path: readonly string[]): { name: string; parts: number } {
  const first = path[0] ?? "";
  const instance = (scope.node ?? scope.edge)?.instance;
  const name = instance && isInsertedPath(path) && unit.nodes.has(first) ? first : fullName(first, instance);
  const member = name === first && path.length > 1 && unit.instances.length > 0 ? `${first}.${path[1]}` : undefined;
  return member && unit.nodes.has(member) ? { name: member, parts: 2 } : { name, parts: 1 };
}

export function nodeNamedBy(unit: Unit, scope: Reader, path: readonly string[]) {
  const { name, parts } = nodeNameIn(unit, scope, path);
  return { node: unit.nodes.get(name), parts };
}

const output = (node: Signature | undefined, path: readonly string[], fieldAt: number): Target<Signature> => ({
  kind: "output",
  node,
  fieldAt,
  field: path[fieldAt],
  rest: path.slice(fieldAt + 1),
});

export function resolve(unit: Unit, scope: Scope, path: Path): Target {
  const target = holderNamedBy(unit, scope, path);
  const slot = slotAt(unit, target);
  if (target.kind === "var") return { ...target, slot };
  if (target.kind === "input") return { ...target, node: scope.node as BotNode, slot };
  return target.kind === "output" ? { ...target, node: target.node && unit.nodes.get(target.node.name), slot } : target;
}

function slotAt(unit: Unit, target: Target<Signature>): Slot | undefined {
  if (target.kind === "var") return varOf(unit, target.name);
  return target.kind === "input" || target.kind === "output"
    ? fieldOf(unit, target.node, target.kind, target.field)
    : undefined;
}

/** As `resolve`, without the slot and with only the node's signature, and so whatever the schemas and bodies say. */
export function holderNamedBy(unit: Unit, scope: Scope, { namespace, path }: Path): Target<Signature> {
  const name = path[0];
  const rest = path.slice(1);
  switch (namespace) {
    case "vars":
      return { kind: "var", name, rest };
    case "outputs": {
      const { name: node, parts } = nodeNameIn(unit, scope, path);
      return output(unit.signature(node), path, parts);
    }
    case "artifacts": {
      const publisher = publishersOf(unit).get(name ?? "")?.[0];
      return output(publisher && unit.signature(publisher.name), path, 1);
    }
    case "input": {
      const { node, edge } = scope;
      if (edge) return output(unit.signature(edge.from), path, 0);
      if (!node || scope.place === "mapping" || scope.field === "interaction_prompt") return { kind: "supplied", rest };
      return { kind: "input", node: signatureOf(unit, node), field: name, rest };
    }
    default:
      return { kind: namespace, name, rest };
  }
}

/** The var or field that a path names exactly. A deeper path has none. */
export function slotNamedBy(unit: Unit, scope: Scope, path: Path): Slot | undefined {
  const target = holderNamedBy(unit, scope, path);
  return target.rest.length === 0 ? slotAt(unit, target) : undefined;
}

const SCALARS = ["string", "int", "float", "bool"] as const;

/** The type of a var, a field, or a member that the engine supplies, such as `run.id`. */
export function typeNamedBy(unit: Unit, scope: Scope, path: Path): TypeName | undefined {
  const { namespace, path: parts } = path;
  if (["vars", "input", "outputs", "artifacts"].includes(namespace)) return slotNamedBy(unit, scope, path)?.type;
  const [member, ...deeper] = namespace === "run" ? parts : parts.slice(1);
  if (member === undefined) return namespace === "secrets" || namespace === "attachments" ? "string" : undefined;
  const members = LANGUAGE.templates.namespaces.find(({ name }) => name === namespace)?.members;
  const type = deeper.length === 0 ? members?.find(({ name }) => name === member)?.type : undefined;
  return SCALARS.find((scalar) => scalar === type);
}

/** The scope of the references in a tool's body. */
export const bodyScope = ({ node, field }: { node: BotNode; field: string }): Scope => ({
  node,
  field,
  place: "tool-body",
});
