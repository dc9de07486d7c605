import { knowsAllEdges } from "../../../../model/gaps";
import type { BotEdge } from "../../../../model/graph";
import { foreachesOf, iterationBodyOf } from "../../../../model/loops";
import { iterationsOf } from "../../../../model/resolve";
import type { Unit } from "../../../../model/unit";
import type { ForeachClause, LoopClause } from "../../../../syntax/ast";
import { textAt, textOf } from "../../../../syntax/properties";
import { insertAfter, replace } from "../../../../text/edits";
import { suggestion } from "../../../../text/remedy";
import { sourceOf } from "../../../../text/site";
import { listOf } from "../../../../text/words";
import { respell, unknownName } from "../../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { clauseText } from "./edge-remedies";

const GUARDS = ["on", "off"];

/** A cap that is a number, in quotes or not. */
export function literalCap({ cap }: LoopClause): number | undefined {
  const text = textOf(cap)?.trim() ?? "";
  return /^[+-]?\d+$/.test(text) ? Number(text) : undefined;
}

/** What the edges that share a name must agree on. */
const termsOf = (clause: LoopClause | ForeachClause): Record<string, string | number | undefined> =>
  "cap" in clause
    ? { cap: literalCap(clause) ?? textOf(clause.cap), guard: clause.guard?.text, sized_by: textOf(clause.sizedBy) }
    : { item: clause.item.text, collection: textOf(clause.collection) };

function checkAgreement(kind: "loop" | "foreach", edges: readonly BotEdge[], report: EngineReport<"C005" | "C269">) {
  const [head, ...later] = edges.filter(({ syntax }) => !syntax.broken);
  const first = head?.syntax[kind];
  if (!first) return;
  const wanted = termsOf(first);
  for (const edge of later) {
    const clause = edge.syntax[kind] ?? first;
    const differing = Object.entries(termsOf(clause)).flatMap(([term, value]) => (value === wanted[term] ? [] : term));
    if (differing.length === 0) continue;
    report(kind === "loop" ? "C005" : "C269", {
      at: clause.site,
      message: `Edges that share the ${kind} ${first.name.text} must agree, and this one differs in its ${listOf(differing)}.`,
      related: [{ at: first.site, label: "first written here" }],
      about: edge,
      remedies: () => [
        suggestion(`Change to ${clauseText(first.site)}`, "This edge follows the first one.", [
          replace(clause.site, sourceOf(first.site)),
        ]),
      ],
    });
  }
}

function checkClause(edge: BotEdge, loop: LoopClause, report: EngineReport<"C026" | "C178">): void {
  if ((literalCap(loop) ?? 1) < 1) {
    report("C026", {
      at: loop.cap.site,
      message: `The loop ${loop.name.text} could never be taken: a cap is 1 or more.`,
      about: edge,
      remedies: () => [respell(loop.cap.site, "1")],
    });
  }
  if (loop.guard && !GUARDS.includes(loop.guard.text.toLowerCase())) {
    const { site: at, text: name } = loop.guard;
    const message = `A loop's guard is on or off, not ${name}.`;
    report("C178", unknownName({ at, name, known: GUARDS, message, about: edge }));
  }
}

function checkUnbounded(unit: Unit, edge: BotEdge, loop: LoopClause, report: EngineReport<"C097" | "C098">): void {
  const name = loop.name.text;
  const hasFuel = (loop.fuel?.value ?? 0) > 0 || Number(textAt(unit.settings, "budget", "max_iterations")) > 0;
  if (!hasFuel) {
    report("C097", {
      at: loop.site,
      message: `Nothing stops the loop ${name} if it never settles: give it a number, or set max_iterations in the budget.`,
      about: edge,
      remedies: () => [
        suggestion("Allow 50 passes", "The loop ends after 50 passes at the latest.", [
          loop.fuel ? replace(loop.fuel.site, "50") : insertAfter(loop.cap.site, " 50"),
        ]),
      ],
    });
  }
  const body = iterationBodyOf(unit, edge);
  if ([...body].some((node) => unit.outgoing(node).some(({ to }) => !body.has(to)))) return;
  report("C098", {
    at: loop.site,
    message: `No edge leaves the loop ${name}, so it goes round until the run fails.`,
    note: "Add an edge with a when that holds once the work is done.",
    about: edge,
  });
}

export const loops = defineEngineCheck({
  codes: {
    C005: error("Edges share a loop's name but differ in its cap, `guard` or `sized_by`."),
    C026: error("A loop's cap is below 1."),
    C097: error("An `unbounded` loop has no number, and the budget no `max_iterations`."),
    C098: warning("No edge leaves an `unbounded` loop."),

    C178: error("A loop's `guard:` is not `on` or `off`."),
    C269: error("Edges share a foreach's name but differ in its item or collection."),
  },
  check(unit, report) {
    for (const edges of foreachesOf(unit).values()) checkAgreement("foreach", edges, report);
    for (const edges of iterationsOf(unit).loop.values()) {
      checkAgreement("loop", edges, report);
      const [edge] = edges;
      const loop = edge?.syntax.loop;
      if (!loop || edge.syntax.broken) continue;
      checkClause(edge, loop, report);
      if (loop.cap.kind === "word" && knowsAllEdges(unit)) checkUnbounded(unit, edge, loop, report);
    }
  },
});
