import type { GraphNode, WorkflowGraph } from "../../../server/src/features/graph-types";

/** A node as it is drawn. */
export interface Figure {
  readonly node: GraphNode;
  /** For one of several copies of an ending: the index of the only edge that leads to it. */
  readonly edge?: number;
}

const MOST_EDGES_TO_AN_ENDING = 4;

export const isEnding = ({ kind }: GraphNode): boolean => kind === "done" || kind === "fail";

/** An ending that many edges lead to is drawn once for each, since their lines would cross the whole drawing. */
export function figuresOf({ nodes, edges }: WorkflowGraph): Figure[] {
  return nodes.flatMap((node): Figure[] => {
    if (!isEnding(node) || edges.some(({ from }) => from === node.name)) return [{ node }];
    const copies = edges.flatMap(({ to }, edge) => (to === node.name ? [{ node, edge }] : []));
    return copies.length > MOST_EDGES_TO_AN_ENDING ? copies : [{ node }];
  });
}
