import { useState } from "preact/hooks";
import type { Place } from "../../../server/src/dry-run/report";
import type { GraphEdge, GraphFinding, GraphNode, WorkflowGraph } from "../../../server/src/features/graph-types";
import { send } from "../host";
import { classes, pressable, reveal } from "../parts";
import { counted, cut, visible } from "../text";
import { curveOf } from "./curve";
import { edgeIdsOf, type Emphasis, visitsOf } from "./emphasis";
import { type Figure, isEnding } from "./figures";
import { toneOf } from "./findings";
import { captionOf, LINE_HEIGHT, linesOfLabel, nameOf } from "./labels";
import type { Box, Layout, Point } from "./layout";

const MOST_LISTED = 5;

/** Hints are left to the editor: a mark on every node would say nothing. */
const notable = (findings: readonly GraphFinding[]) => findings.filter(({ severity }) => severity !== "hint");

const tooltip = (lines: readonly (string | false | undefined)[], findings: readonly GraphFinding[]) =>
  visible(
    [
      ...lines,
      ...notable(findings)
        .slice(0, MOST_LISTED)
        .map(({ code, message }) => `${code}: ${message.split("\n")[0]}`),
    ]
      .flatMap((text) => (text ? cut(text, 300) : []))
      .join("\n"),
  );

function Findings({ findings, x, y }: { findings: readonly GraphFinding[] } & Point) {
  const listed = notable(findings);
  const having = (severity: string) => listed.find((finding) => finding.severity === severity);
  const worst = having("error") ?? having("warning") ?? listed[0];
  if (!worst) return null;
  return (
    <g
      class={`badge ${worst.severity}`}
      transform={`translate(${x} ${y})`}
      aria-label={tooltip([], listed)}
      {...pressable(() => reveal(worst))}
    >
      <title>{tooltip([], listed)}</title>
      {worst.severity === "warning" ? <path d="M0-10 10 7-10 7Z" /> : <circle r="8" />}
      <text y={worst.severity === "warning" ? 5 : 3.5}>{listed.length}</text>
    </g>
  );
}

function Arrowhead({ points }: { points: readonly Point[] }) {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return null;
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return <path class="arrowhead" d="M1 0-8 4-8-4Z" transform={`translate(${tip.x} ${tip.y}) rotate(${degrees})`} />;
}

function middleOf(points: readonly Point[]): Point {
  const [a = { x: 0, y: 0 }, b = a] = points.slice((points.length >> 1) - 1);
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

interface EdgeProps {
  readonly edge: GraphEdge;
  readonly route: Layout["edges"][number];
  readonly isPicked: boolean;
  readonly isNear: boolean;
  readonly whyUnreached?: string;
}

function Edge({ edge, route: { points, label }, isPicked, isNear, whyUnreached }: EdgeProps) {
  const { from, to, condition, loop, grade, reason, findings } = edge;
  const d = curveOf(points);
  const lines = linesOfLabel(edge);
  const heading = [`${from} → ${to}`, condition, loop].filter(Boolean).join(", ");
  const title = tooltip(
    [heading, reason ? `${grade}: ${reason}` : grade, whyUnreached && `Never taken: ${whyUnreached}`],
    findings,
  );
  const corner = lines.length > 0 ? { x: label.x + label.width + 4, y: label.y + 2 } : middleOf(points);
  return (
    <g
      class={classes("edge", grade, isPicked && "picked", isNear && "near", whyUnreached !== undefined && "unreached")}
    >
      <g aria-label={title} {...pressable(() => reveal(edge))}>
        <title>{title}</title>
        <path class="halo" d={d} />
        <path class="stroke" d={d} />
        <Arrowhead points={points} />
        {lines.length > 0 && <rect {...label} rx="5" />}
        {lines.map((text, index) => (
          <text x={label.x + label.width / 2} y={label.y + (index + 1) * LINE_HEIGHT - 1}>
            {text}
          </text>
        ))}
      </g>
      <Findings findings={findings} {...corner} />
    </g>
  );
}

interface NodeProps {
  readonly figure: Figure;
  readonly box: Box;
  readonly isEntry: boolean;
  readonly emphasis: Emphasis;
  canOpen(visit: number): boolean;
  point(name?: string): void;
}

const hasPlace = (node: GraphNode): node is GraphNode & Place => node.range !== undefined;

function Node({ figure, box: { x, y, width, height }, isEntry, emphasis, canOpen, point }: NodeProps) {
  const { node } = figure;
  const { name, kind, grade, findings } = node;
  const visits = visitsOf(emphasis, figure);
  const visit = visits?.findLast(canOpen);
  const [death, whyUnreached] = [emphasis.deaths?.get(name), emphasis.unreachedNodes?.get(name)];
  const faults = emphasis.faults?.get(name) ?? [];
  const [worst] = faults;
  const press = visit !== undefined ? () => send({ type: "visit", visit }) : hasPlace(node) && (() => reveal(node));
  const title = tooltip(
    [
      `${kind} ${name}`,
      grade && `Gate strength: ${grade}`,
      death,
      ...faults.slice(0, MOST_LISTED).map(({ kind, detail }) => kind !== "death" && detail),
      whyUnreached && `Never reached: ${whyUnreached}`,
      visit !== undefined && "Click for its dry run, with the values that it had on this path.",
    ],
    findings,
  );
  const fate =
    (death !== undefined && "✕ dies here") ||
    (worst && `! ${counted(faults.length, "finding")}`) ||
    (whyUnreached !== undefined && "never reached");
  const caption = captionOf(node) && (fate || captionOf(node));
  return (
    <g
      class={classes(
        "node",
        `kind-${kind}`,
        visits && "picked",
        death !== undefined ? "dead" : worst && `met-${toneOf(worst)}`,
        whyUnreached !== undefined && "unreached",
      )}
      transform={`translate(${x} ${y})`}
      onPointerEnter={() => point(name)}
      onPointerLeave={() => point()}
    >
      <g aria-label={title} {...(press ? pressable(press) : { role: "img" })}>
        <title>{title}</title>
        <rect class="box" width={width} height={height} rx={isEnding(node) ? height / 2 : 7} />
        <text class="name" x={width / 2} y={caption ? 18 : 19.5}>
          {nameOf(node)}
        </text>
        <text class="caption" x={width / 2} y="33">
          {caption}
        </text>
        {isEntry && (
          <text class="flag" x="2" y="-5">
            entry
          </text>
        )}
        {visits && visits.length > 1 && (
          <text class="flag" x={width + 4} y={height - 2}>
            ×{visits.length}
          </text>
        )}
      </g>
      <Findings findings={findings} x={width - 2} y={1} />
    </g>
  );
}

interface Props {
  readonly graph: WorkflowGraph;
  readonly figures: readonly Figure[];
  readonly layout: Layout;
  readonly emphasis: Emphasis;
  canOpen(visit: number): boolean;
}

export function Drawing({ graph, figures, layout, emphasis, canOpen }: Props) {
  const [pointed, point] = useState<string>();
  const ids = edgeIdsOf(graph.edges);
  const nodes = figures.flatMap((figure, index) => {
    const box = layout.nodes[index];
    return box ? [{ figure, box }] : [];
  });
  return (
    <g class={emphasis.kind}>
      {/* From the top down, which is then the order of the Tab key. */}
      {nodes
        .sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x)
        .map(({ figure, box }) => (
          <Node
            key={figure.edge ?? figure.node.name}
            {...{ figure, box, emphasis, canOpen, point }}
            isEntry={figure.node.name === graph.entry}
          />
        ))}
      {graph.edges.map((edge, index) => {
        const route = layout.edges[index];
        return (
          route && (
            <Edge
              key={ids[index]}
              {...{ edge, route }}
              isPicked={emphasis.edges.has(index)}
              isNear={pointed === edge.from || pointed === edge.to}
              whyUnreached={emphasis.unreachedEdges?.get(index)}
            />
          )
        );
      })}
    </g>
  );
}
