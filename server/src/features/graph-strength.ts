import { explanationOf } from "../flow/gates/explanation";
import { isWhollyKnown } from "../flow/certainty";
import { type Graded, rankOf, strengthOf } from "../flow/gates/grades";
import { namesOn } from "../flow/gates/ways";
import type { Unit } from "../model/unit";
import { markdownCode, markdownText } from "../text/escape";
import { type Site, spanning } from "../text/site";

/** A declaration that shows a grade. */
export interface GradedHeader {
  readonly header: Site;
  /** Absent for the workflow. */
  readonly writer?: string;
  readonly graded: Graded;
}

/** The workflow and each writer that has a grade. A member of a group has that of its weakest use. */
export function gradedHeadersIn(unit: Unit, file: string): GradedHeader[] {
  const { writers, weakest } = strengthOf(unit);
  const { workflow } = unit;
  const strongestFirst = [...writers].sort(([, a], [, b]) => rankOf(b.grade) - rankOf(a.grade));
  const byDeclaration = new Map(
    strongestFirst.map(([writer, graded]) => [unit.nodes.get(writer)?.declaration, { writer, graded }]),
  );
  const headers: GradedHeader[] = [...byDeclaration].flatMap(([declaration, own]) =>
    declaration ? { header: spanning(declaration.keyword.site, declaration.name.site), ...own } : [],
  );
  if (workflow && weakest)
    headers.push({ header: spanning(workflow.keyword.site, workflow.name.site), graded: weakest });
  return headers.filter(({ header }) => header.anchor.path === file);
}

const shortened = (names: readonly string[], most: number) =>
  names.length > most ? [...names.slice(0, most - 3), "…", ...names.slice(-2)] : names;

export const PARTIAL_NOTE = "Part of the bot is half typed or missing, so the grade may be wrong.";

export const lensTitle = (unit: Unit, { grade, way, isCutShort }: Graded): string =>
  `Gate: ${grade}${isWhollyKnown(unit) && !isCutShort ? "" : "?"} (${shortened(namesOn(way), 5).join(" → ")})`;

/** In Markdown. */
export function explainGrade(unit: Unit, graded: Graded): string {
  const { reason, advice, story, holds = [] } = explanationOf(unit, graded);
  return [
    `**Gate strength: ${graded.grade}**`,
    `Weakest path: ${shortened(namesOn(graded.way), 30).map(markdownCode).join(" → ")}`,
    markdownText([reason, ...holds.slice(1)].join(" ")),
    story && `**How bad work lands:** ${markdownText(story)}.`,
    advice && `**To raise it:** ${markdownText(advice)}`,
    graded.grade === "Enforced" && "That says a check is in the way, not that it is a good one.",
    !isWhollyKnown(unit) && PARTIAL_NOTE,
  ]
    .filter(Boolean)
    .join("\n\n");
}
