import { visibleLine } from "../text/escape";
import { excerpt } from "../text/words";
import { PARTIAL_NOTE } from "./graph-strength";
import type { Grade, GraphEdge, GraphNode, WorkflowGraph } from "./graph-types";

const LONGEST_CONDITION = 80;

const labelOf = ({ condition, loop }: GraphEdge) =>
  [
    condition && (condition === "else" ? condition : `when ${excerpt(condition, LONGEST_CONDITION)}`),
    loop && `as ${loop}`,
  ]
    .filter(Boolean)
    .join(" ");

const codesOf = ({ findings }: GraphNode | GraphEdge) => [...new Set(findings.map(({ code }) => code))].join(", ");

const boundText = (by: readonly string[]) => excerpt(by.join(", "), 120);

const WIDEST_COLUMN = 60;

function columns(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(visibleLine));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, Math.min(row[column]?.length ?? 0, WIDEST_COLUMN)), 0),
  );
  return cells.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")}`.trimEnd());
}

function summaryOf(graph: WorkflowGraph): string[] {
  const { workflow, grade, weakestPath = [], reason, advice, witness, holds = [], complete } = graph;
  const details = [
    grade
      ? `Weakest path: ${weakestPath.join(" -> ")}`
      : "No agent that is known to write files reaches a landing point.",
    reason,
    ...holds.slice(1),
    witness && `How bad work lands: ${witness.story}.`,
    advice && `To raise it: ${advice}`,
    !complete && PARTIAL_NOTE,
  ];
  return [`Workflow ${workflow}: ${grade ?? "no grade"}`, ...details.flatMap((line) => (line ? `  ${line}` : []))].map(
    visibleLine,
  );
}

/** The grade comes last, where a terminal leaves it in view. */
export function graphText(graph: WorkflowGraph): string {
  const { nodes, edges, writers, entry, spend } = graph;
  const tables = {
    Nodes: nodes.map((node) => [
      node.name,
      node.kind,
      [node.name === entry && "entry", node.role ?? node.mode].filter(Boolean).join(", "),
      codesOf(node),
    ]),
    Edges: edges.map((edge) => [edge.grade, `${edge.from} -> ${edge.to} ${labelOf(edge)}`, codesOf(edge)]),
    "Most visits to each model node": spend.nodes.map(({ name, model, visits, by }) => [
      String(visits),
      name,
      model,
      boundText(by),
    ]),
    "Most visits to each model": spend.models.map(({ model, visits, by }) => [String(visits), model, boundText(by)]),
    Writers: writers.map(({ grade, weakestPath }) => [grade, weakestPath.join(" -> ")]),
  };
  const sections = Object.entries(tables).flatMap(([title, rows]) =>
    rows.length > 0 ? [[title, ...columns(rows)]] : [],
  );
  return [...sections, summaryOf(graph)].map((lines) => `${lines.join("\n")}\n`).join("\n");
}

/** Anything that Mermaid could take for syntax, Markdown or HTML becomes a numeric entity. */
const mermaidText = (text: string) =>
  visibleLine(text).replace(
    /[^\p{L}\p{N} ._,]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu,
    (character) => `#${character.codePointAt(0)};`,
  );

const SHAPES = new Map<GraphNode["kind"], readonly [string, string]>([
  ["agent", ["(", ")"]],
  ["judge", ["{{", "}}"]],
  ["router", ["{", "}"]],
  ["human", ["[/", "/]"]],
  ["subbot", ["[[", "]]"]],
  ["done", ["([", "])"]],
  ["fail", ["([", "])"]],
]);

const STROKES: Readonly<Record<Grade, string>> = {
  Open: "#888",
  Instructed: "#d97706",
  Checked: "#2563eb",
  Enforced: "#16a34a",
};

/** A flowchart. Nodes get ids of our own, since a name such as `end` is a keyword there. The weakest path is thick. */
export function graphMermaid({ nodes, edges, weakestEdges }: WorkflowGraph): string {
  const ids = new Map(nodes.map(({ name }, index) => [name, `n${index}`]));
  const weakest = new Set(weakestEdges);
  const nodeLines = nodes.map(({ name, kind, grade }) => {
    const [open, close] = SHAPES.get(kind) ?? ["[", "]"];
    return `${ids.get(name)}${open}"${mermaidText(name)}${grade ? `<br>${grade}` : ""}"${close}`;
  });
  const edgeLines = edges.map((edge, index) => {
    const label = labelOf(edge);
    const arrow = weakest.has(index) ? "==>" : edge.loop ? "-.->" : "-->";
    return `${ids.get(edge.from)} ${arrow}${label && `|"${mermaidText(label)}"|`} ${ids.get(edge.to)}`;
  });
  const styles = Object.entries(STROKES).flatMap(([grade, colour]) => {
    const indexes = edges.flatMap((edge, index) => (edge.grade === grade ? [index] : []));
    return indexes.length > 0 ? [`linkStyle ${indexes.join(",")} stroke:${colour}`] : [];
  });
  return `flowchart TD\n${[...nodeLines, ...edgeLines, ...styles].map((line) => `  ${line}\n`).join("")}`;
}
