import type { BotEdge } from "../../../../model/graph";
import { remove } from "../../../../text/edits";
import { type Remedy, suggestion } from "../../../../text/remedy";
import { type Site, siteIn, sourceOf, spanning } from "../../../../text/site";
import { excerpt } from "../../../../text/words";
import { insertLinesAfter, removeLines } from "../../../edits/lines";

/** `a -> b`, without the clauses. */
export const arrowOf = ({ syntax }: BotEdge): Site => spanning(syntax.from.site, syntax.to.site);

export const clauseText = (clause: Site): string => excerpt(sourceOf(clause));

export const removeEdge = (edge: BotEdge): Remedy =>
  suggestion(`Remove the edge to ${edge.syntax.to.text}`, "The run no longer takes this edge.", [
    removeLines(edge.syntax.site),
  ]);

export function removeClause(clause: Site, changes: string): Remedy {
  const start = clause.anchor.text.slice(0, clause.start).trimEnd().length;
  return suggestion(`Remove ${clauseText(clause)}`, changes, [remove(siteIn(clause.anchor, start, clause.end))]);
}

/** A plain edge to `fail` from the same node, below this edge. */
export function addEdgeToFail(edge: BotEdge, when: string): Remedy {
  const line = `${edge.syntax.from.text} -> fail`;
  return suggestion(`Add ${line}`, `The run ends at fail ${when}. Name another node to go on instead.`, [
    insertLinesAfter(edge.syntax.site, line),
  ]);
}

/** The `as …` of a loop or foreach edge. */
export const iterationClauseOf = (edge: BotEdge): Site =>
  (edge.syntax.loop ?? edge.syntax.foreach)?.site ?? arrowOf(edge);
