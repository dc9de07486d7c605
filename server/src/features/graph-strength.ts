import { isWhollyKnown } from "../flow/certainty";
import type { NodeOrigin } from "../flow/origins";
import { type Gate, gateOfPath, rankOf, strengthOf, type WeakestPath } from "../flow/strength";
import type { Unit } from "../model/unit";
import { markdownCode, markdownText } from "../text/escape";
import { type Site, spanning } from "../text/site";

// Gate strength in words.

const fieldName = ({ node, field }: NodeOrigin) => (field === undefined ? node.name : `${node.name}.${field}`);

export function reasonFor(gate: Gate): string {
  switch (gate.by) {
    case "live-check":
      return `${gate.node.name} stops the run if ${gate.check} fails.`;
    case "verdict":
      return `A tool's verdict, ${fieldName(gate.origin)}, is required.`;
    case "weak-verdict":
      return `${fieldName(gate.origin)} is required, but it ${gate.weakness}.`;
    case "person":
      return `A person decides, at ${gate.origin.node.name}.`;
    case "measurement":
      return `${gate.node.name} measures the work, but no edge requires a verdict of it.`;
    case "model":
      return `Only a model's word, ${fieldName(gate.origin)}, stands in the way.`;
    case "nothing":
      return "Nothing stands in the way.";
  }
}

/** What would raise the grade of a path on which this is the strongest gate. */
export function adviceFor(gate: Gate, { writer, landing }: WeakestPath): string | undefined {
  const addCheck = `Put a tool that fails for bad work, such as the tests, between ${writer.name} and ${landing}.`;
  if (gate.grade === "Enforced") return undefined;
  if (gate.by === "weak-verdict") return `Make ${fieldName(gate.origin)} true only when the check has run and passed.`;
  if (gate.by !== "measurement") return addCheck;
  return `Let ${gate.node.name} exit non-zero for bad work, or require its verdict on every edge from there to ${landing}.`;
}

export const namesOn = (path: WeakestPath): string[] => [path.writer.name, ...path.edges().map(({ to }) => to)];

/** A declaration that shows a grade. */
export interface GradedHeader {
  readonly header: Site;
  /** Absent for the workflow. */
  readonly writer?: string;
  readonly path: WeakestPath;
}

/** The workflow and each writer that has a grade. A member of a group has that of its weakest use. */
export function gradedHeadersIn(unit: Unit, file: string): GradedHeader[] {
  const { writers, weakest } = strengthOf(unit);
  const { workflow } = unit;
  const strongestFirst = [...writers.values()].sort((a, b) => rankOf(b.grade) - rankOf(a.grade));
  const byDeclaration = new Map(strongestFirst.map((path) => [path.writer.declaration, path]));
  const headers: GradedHeader[] = [...byDeclaration].map(([{ keyword, name }, path]) => ({
    header: spanning(keyword.site, name.site),
    writer: path.writer.name,
    path,
  }));
  if (workflow && weakest) headers.push({ header: spanning(workflow.keyword.site, workflow.name.site), path: weakest });
  return headers.filter(({ header }) => header.anchor.path === file);
}

const shortened = (names: readonly string[], most: number) =>
  names.length > most ? [...names.slice(0, most - 3), "…", ...names.slice(-2)] : names;

export const PARTIAL_NOTE = "Part of the bot is half typed or missing, so the grade may be wrong.";

export const lensTitle = (unit: Unit, path: WeakestPath): string =>
  `Gate: ${path.grade}${isWhollyKnown(unit) ? "" : "?"} (${shortened(namesOn(path), 5).join(" → ")})`;

/** In Markdown. */
export function explainGrade(unit: Unit, path: WeakestPath): string {
  const gate = gateOfPath(unit, path);
  const advice = adviceFor(gate, path);
  return [
    `**Gate strength: ${path.grade}**`,
    `Weakest path: ${shortened(namesOn(path), 30).map(markdownCode).join(" → ")}`,
    markdownText(reasonFor(gate)),
    advice ? `**To raise it:** ${markdownText(advice)}` : "That says a check is in the way, not that it is a good one.",
    ...(isWhollyKnown(unit) ? [] : [PARTIAL_NOTE]),
  ].join("\n\n");
}
