import type { Node } from "web-tree-sitter";
import { withParser } from "../../syntax/tree/grammars";
import type { Span } from "../../text/span";

/** A named node of tree-sitter-python, copied so that it outlives its tree. */
export interface PythonNode extends Span {
  readonly type: string;
  /** Its role in its parent. */
  readonly field?: string;
  readonly parent?: PythonNode;
  readonly children: PythonNode[];
}

/** Every node, parents first. Undefined if the program does not parse. */
export function pythonNodesOf(text: string): PythonNode[] | undefined {
  const tree = withParser("python", (parser) => parser.parse(text));
  try {
    return tree && !tree.rootNode.hasError ? copied(tree.rootNode) : undefined;
  } finally {
    tree?.delete();
  }
}

function copied(root: Node): PythonNode[] {
  const nodes: PythonNode[] = [];
  const pending: [Node, PythonNode?, string?][] = [[root]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent, field] = next;
    const copy: PythonNode = {
      type: node.type,
      start: node.startIndex,
      end: node.endIndex,
      field,
      parent,
      children: [],
    };
    nodes.push(copy);
    parent?.children.push(copy);
    // Looking up a field takes time in the number of children, and the long lists have none.
    const hasFields = !/^(?:module|block|list|dictionary|string)$/.test(node.type);
    for (const [index, child] of [...node.namedChildren.entries()].reverse()) {
      if (child.type === "comment") continue;
      pending.push([child, copy, (hasFields && node.fieldNameForNamedChild(index)) || undefined]);
    }
  }
  return nodes;
}

export const childAt = (node: PythonNode | undefined, field: string): PythonNode | undefined =>
  node?.children.find((child) => child.field === field);
