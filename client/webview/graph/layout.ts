import { type EdgeLabel, Graph, layout, type NodeLabel, type Point } from "@dagrejs/dagre";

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

const SPACING = { nodesep: 28, edgesep: 22, ranksep: 38, marginx: 24, marginy: 24 };

const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }: NodeLabel | EdgeLabel): Box => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

export function layOut({ nodes, edges, entry }: Shape): Layout {
  const graph = new Graph({ multigraph: true }).setGraph({ ...SPACING });
  const nodeLabels = nodes.map((size): NodeLabel => ({ ...size }));
  // Cycles are broken by a walk from the first node, so with the entry first the edges that go up are the loops.
  for (const index of [entry, ...nodes.keys()]) if (nodes[index]) graph.setNode(`n${index}`, nodeLabels[index]);
  const edgeLabels = edges.map(({ from, to, width, height }, index) => {
    const label: EdgeLabel = { width, height, labelpos: "c" };
    graph.setEdge(`n${from}`, `n${to}`, label, `e${index}`);
    return label;
  });
  layout(graph, { useDynamic: false });
  const { width, height } = graph.graph() as Size;
  return {
    x: 0,
    y: 0,
    width,
    height,
    nodes: nodeLabels.map(boxOf),
    edges: edgeLabels.map((label) => ({ points: label.points ?? [], label: boxOf(label) })),
  };
}

export function boundsOf(boxes: readonly Box[]): Box {
  const [x, y] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  const right = Math.max(...boxes.map(({ x, width }) => x + width));
  const bottom = Math.max(...boxes.map(({ y, height }) => y + height));
  return { x, y, width: right - x, height: bottom - y };
}
