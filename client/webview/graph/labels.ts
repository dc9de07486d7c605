import type { GraphEdge, GraphNode, WorkflowGraph } from "../../../server/src/features/graph-types";
import { cut, visible } from "../text";
import { type Figure, isEnding } from "./figures";
import type { Shape } from "./layout";

// The words on the drawing, and the room that they need.

/** Leaves room for what a dry run writes in place of the caption. */
const NARROWEST = 68;
const LONGEST_NAME = 40;
const LONGEST_LINE = 26;
const MOST_CONDITION_LINES = 3;
export const LINE_HEIGHT = 14;

export const nameOf = ({ name }: GraphNode): string => visible(cut(name, LONGEST_NAME));

export const captionOf = ({ kind, name, mode, role }: GraphNode): string =>
  kind === name ? "" : visible([kind, mode, role].filter(Boolean).join(" · "));

function wrapped(text: string): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < LONGEST_LINE) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return [...lines.slice(0, MOST_CONDITION_LINES - 1), lines.slice(MOST_CONDITION_LINES - 1).join(" ")].filter(Boolean);
}

export const linesOfLabel = ({ condition = "", loop }: GraphEdge): string[] =>
  [...wrapped(condition), ...(loop ? [`↻ ${loop}`] : [])].map((line) => visible(cut(line, LONGEST_LINE + 4)));

/** The fonts are those of the style sheet. */
export function shapeOf({ edges, entry }: WorkflowGraph, figures: readonly Figure[]): Shape {
  const pen = document.createElement("canvas").getContext("2d");
  const { fontFamily } = getComputedStyle(document.body);
  function widthOf(text: string, font: string): number {
    if (!pen) return 0;
    pen.font = `${font} ${fontFamily}`;
    return Math.ceil(pen.measureText(text).width);
  }
  const indexes = new Map(figures.map(({ node, edge }, index) => [edge ?? node.name, index]));
  return {
    entry: indexes.get(entry ?? "") ?? 0,
    nodes: figures.map(({ node }) => ({
      width:
        Math.max(widthOf(nameOf(node), "600 13px"), widthOf(captionOf(node), "11px"), isEnding(node) ? 36 : NARROWEST) +
        28,
      height: captionOf(node) ? 42 : 30,
    })),
    edges: edges.map((edge, index) => {
      const lines = linesOfLabel(edge);
      return {
        from: indexes.get(edge.from) ?? 0,
        to: indexes.get(index) ?? indexes.get(edge.to) ?? 0,
        width: Math.max(0, ...lines.map((line) => widthOf(line, "11px") + 14)),
        height: lines.length > 0 ? lines.length * LINE_HEIGHT + 4 : 0,
      };
    }),
  };
}
