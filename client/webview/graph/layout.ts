import ELK, { type ElkNode, type ElkShape } from "elkjs/lib/elk.bundled.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** By its top left corner. */
export interface Box extends Size, Point {}

/** All that the layout depends on. An edge's ends are indexes in `nodes`, and its size is that of its label. */
export interface Shape {
  readonly nodes: readonly Size[];
  readonly edges: readonly (Size & { readonly from: number; readonly to: number })[];
  readonly entry: number;
}

export interface Layout extends Box {
  readonly nodes: readonly Box[];
  readonly edges: readonly { readonly points: readonly Point[]; readonly label: Box }[];
}

const OPTIONS = {
  "elk.algorithm": "layered",
  "elk.direction": "DOWN",
  "elk.edgeRouting": "ORTHOGONAL",
  "elk.padding": "[top=24,left=24,bottom=16,right=24]",
  "elk.separateConnectedComponents": "false",
  "elk.spacing.nodeNode": "28",
  "elk.spacing.edgeNode": "16",
  "elk.spacing.edgeEdge": "14",
  "elk.spacing.nodeSelfLoop": "20",
  "elk.layered.spacing.nodeNodeBetweenLayers": "22",
  "elk.layered.spacing.edgeNodeBetweenLayers": "16",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "10",
  // With the entry on top, the edges that go up are then the loops.
  "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
};
// Nested self-loops would run through each other's labels.
const NODE = { "elk.layered.edgeRouting.selfLoopOrdering": "SEQUENCED" };
const ENTRY = { ...NODE, "elk.layered.layering.layerConstraint": "FIRST" };
const ON_THE_EDGE = { "elk.edgeLabels.inline": "true" };

const elk = new ELK();

const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }: ElkShape = {}): Box => ({ x, y, width, height });

/** Edges run level or upright, around every node. */
export async function layOut({ nodes, edges, entry }: Shape): Promise<Layout> {
  const graph = await elk.layout<ElkNode>({
    id: "workflow",
    layoutOptions: OPTIONS,
    children: nodes.map((size, index) => ({ id: `n${index}`, ...size, layoutOptions: index === entry ? ENTRY : NODE })),
    edges: edges.map(({ from, to, width, height }, index) => ({
      id: `e${index}`,
      sources: [`n${from}`],
      targets: [`n${to}`],
      // A label with no text would be given no room.
      labels: width > 0 ? [{ text: "label", width, height, layoutOptions: ON_THE_EDGE }] : [],
    })),
  });
  return {
    ...boxOf(graph),
    nodes: (graph.children ?? []).map(boxOf),
    edges: (graph.edges ?? []).map(({ sections = [], labels = [] }) => ({
      points: sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]),
      label: boxOf(labels[0]),
    })),
  };
}

export function boundsOf(boxes: readonly Box[]): Box {
  const [x, y] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  const right = Math.max(...boxes.map(({ x, width }) => x + width));
  const bottom = Math.max(...boxes.map(({ y, height }) => y + height));
  return { x, y, width: right - x, height: bottom - y };
}
