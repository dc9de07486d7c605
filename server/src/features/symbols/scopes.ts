import { query } from "../../incremental/query";
import type { Scope } from "../../model/passages";
import { includedText, PROMPT_FIELDS } from "../../model/prompts";
import { isUnreadable } from "../../model/sources";
import type { Unit } from "../../model/unit";
import { type Edge, type GroupDeclaration, isNode, type NodeDeclaration } from "../../syntax/ast";
import { type Holder, propertyOf } from "../../syntax/properties";
import { templateOf } from "../../syntax/strings/template";
import { getOrAdd } from "../../text/collections";
import type { MappedText } from "../../text/mapped-text";

// Symbols are resolved in the text as written, not in the compiled program, so a group needs no `use`.

export interface WrittenNode {
  readonly node: NodeDeclaration;
  readonly group?: GroupDeclaration;
}

/** Where a text stands. */
export interface WrittenScope extends Partial<WrittenNode>, Partial<Pick<Scope, "place" | "field">> {
  readonly edge?: Edge;
}

/** Among all written nodes: a member goes by the name of its group. */
export const nameOfNode = ({ node, group }: WrittenNode): string =>
  group ? `${group.name.text}.${node.name.text}` : node.name.text;

export const writtenNodes = query((unit: Unit): readonly WrittenNode[] =>
  unit.declarations.flatMap((declaration): WrittenNode[] => {
    if (declaration.kind === "group") return declaration.nodes.map((node) => ({ node, group: declaration }));
    return isNode(declaration) ? [{ node: declaration }] : [];
  }),
);

export const writtenEdges = query((unit: Unit): readonly { edge: Edge; group?: GroupDeclaration }[] => [
  ...unit.all("workflow").flatMap(({ edges }) => edges.map((edge) => ({ edge }))),
  ...unit.all("group").flatMap((group) => group.edges.map((edge) => ({ edge, group }))),
]);

const membersOf = query((group: GroupDeclaration) => new Map(group.nodes.map((node) => [node.name.text, node])));

const groupsByPrefix = query(
  (unit: Unit) => new Map(unit.all("use").map(({ name, group }) => [name.text, unit.groups.get(group.text)])),
);

export interface NamedNode {
  /** Absent if it is not declared. */
  readonly node?: NodeDeclaration;
  readonly group?: GroupDeclaration;
  /** It takes two parts of the path: the prefix of a `use`, then a member. */
  readonly isPrefixed: boolean;
}

/** The node that a path starts with. */
export function nodeAtStart(unit: Unit, inside: GroupDeclaration | undefined, path: readonly string[]): NamedNode {
  const [first = "", second = ""] = path;
  const sibling = inside && membersOf(inside).get(first);
  if (sibling) return { node: sibling, group: inside, isPrefixed: false };
  const outer = unit.nodes.get(first)?.declaration;
  const group = groupsByPrefix(unit).get(first);
  const member = group && membersOf(group).get(second);
  const isPrefixed = member !== undefined || (!outer && groupsByPrefix(unit).has(first));
  return isPrefixed ? { node: member, group, isPrefixed } : { node: outer, isPrefixed };
}

/** Every prompt and every file that one includes, with the places where it is read. An unused one has none. */
export const promptScopes = query((unit: Unit): ReadonlyMap<MappedText, ReadonlySet<WrittenScope>> => {
  const scopes = new Map<MappedText, Set<WrittenScope>>();
  const spread = (prompt: MappedText, scope?: WrittenScope) => {
    const reached = new Set([prompt]);
    for (const text of reached) {
      const known = getOrAdd(scopes, text, () => new Set());
      if (scope) known.add(scope);
      for (const part of templateOf(text)) {
        const included = part.kind === "include" ? includedText(unit, text, part) : undefined;
        if (included && !isUnreadable(included)) reached.add(included);
      }
    }
  };
  const readBy = (holder: Holder, written?: WrittenNode) => {
    for (const field of PROMPT_FIELDS) {
      const value = propertyOf(holder, field)?.value;
      const named = value?.kind === "word" ? unit.prompts.get(value.text)?.text : undefined;
      const text = value?.kind === "string" ? value.value : named;
      if (text) spread(text, { ...written, place: "prompt", field });
    }
  };
  for (const { text } of unit.prompts.values()) spread(text);
  for (const written of writtenNodes(unit)) readBy(written.node, written);
  for (const supervisor of unit.all("supervisor")) readBy(supervisor);
  return scopes;
});
