import type { Edge } from "../../syntax/ast";
import { type Edit, replace } from "../../text/edits";
import { indentationAt, siteIn, sourceOf } from "../../text/site";

/** The source text of an edge from its target on. */
export interface EdgeParts {
  readonly to: string;
  /** The `when` or `else` clause. */
  readonly condition?: string;
  /** The `as` clause. */
  readonly iteration?: string;
  readonly mapping?: string;
}

export function partsOf(edge: Edge): EdgeParts {
  const [condition, iteration, mapping] = [
    edge.when?.site ?? edge.else,
    (edge.loop ?? edge.foreach)?.site,
    edge.with?.site,
  ].map((site) => site && sourceOf(site));
  return { to: sourceOf(edge.to.site), condition, iteration, mapping };
}

const textOf = ({ to, condition, iteration, mapping }: EdgeParts) =>
  [to, condition, iteration, mapping].filter(Boolean).join(" ");

/**
 * Writes an edge anew from its target on, and further edges below it. Only the last edge of a chain may have clauses, so
 * the rest of a chain goes on a line of its own.
 */
export function rewriteEdge(
  edge: Edge,
  parts: EdgeParts,
  below: readonly (EdgeParts & { from?: string })[] = [],
): Edit {
  const { anchor, end } = edge.site;
  const isChained = /^[ \t]*->/.test(anchor.text.slice(end));
  const lines = [
    textOf(parts),
    ...below.map((other) => `${other.from ?? sourceOf(edge.from.site)} -> ${textOf(other)}`),
    ...(isChained ? [sourceOf(edge.to.site)] : []),
  ];
  return replace(siteIn(anchor, edge.to.site.start, end), lines.join(`\n${indentationAt(edge.site)}`));
}
