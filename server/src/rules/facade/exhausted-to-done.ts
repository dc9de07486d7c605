import { exhaustionsOf } from "../../flow/exhaustion";
import { wayBy } from "../../flow/gates/faults";
import { ownNameOf } from "../../flow/roles";
import { type BotEdge, isIteration } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { replace } from "../../text/edits";
import { needingAuthor, refuse, type Remedy, suggestion } from "../../text/remedy";
import { partsOf, rewriteEdge } from "../edits/routing";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, reviewer } from "./examples";
import { witnessed } from "./wording";

const example = (end: string) =>
  bot(
    [builder(), reviewer(["approved: bool"])],
    "build -> review",
    "review -> done when approved",
    "review -> build as rounds(3)",
    `review -> ${end}`,
  );

export const exhaustedToDone = defineRule({
  id: "facade/exhausted-to-done",
  severity: "warning",
  certainty: "suspected",
  summary: "When a retry loop is spent, the run goes straight to `done`.",
  why: "The engine skips an edge whose loop is spent, and takes the fallback. The run then reports success although no round was ever approved.",
  mend: "Send the fallback to `fail`, or to a node that hands the unfinished work over. Changing `done` to `fail` changes how a run ends, so it is only a suggestion.",
  upstreamHeading: HEADINGS.convergence,
  examples: () => ({ flagged: [example("done")], quiet: [example("fail")] }),
  check(unit, report) {
    for (const [fallback, { loop, verdict }] of exhaustionsOf(unit)) {
      report({
        at: fallback.syntax.site,
        about: fallback,
        message: `When ${loop.syntax.loop?.name.text} is spent, this edge ends the run as a success, though ${ownNameOf(unit, verdict.node.name)} has not passed the work.`,
        note: "A run that fails every round reports the same status as one that passes.",
        ...witnessed(unit, wayBy(unit, fallback, undefined, { spent: true })),
        related: [{ at: loop.syntax.loop?.site ?? loop.syntax.site, label: "the loop" }],
        remedies: () => remedies(unit, fallback),
      });
    }
  },
});

function remedies(unit: Unit, { from, syntax }: BotEdge): Remedy[] {
  const siblings = unit.outgoing(from);
  const tests = siblings.flatMap(({ syntax: { when } }) => (when?.kind === "field" ? [when] : []));
  const negated = new Set(tests.filter((test) => test.negated).map(({ field }) => field.text));
  const toFail = [replace(syntax.to.site, "fail")];
  const onlyAtCap =
    siblings.some((edge) => isIteration(edge) && !edge.syntax.when && !edge.syntax.else) ||
    tests.some((test) => !test.negated && negated.has(test.field.text));
  if (onlyAtCap) return [suggestion("Go to fail when the loop is spent", "A run that spends the loop fails.", toFail)];

  const refusal = refuse(
    "also-taken-on-success",
    "This edge is also taken before the loop is spent, so it may be the way out for work that passed.",
  );
  const [field, ...others] = negated;
  if (field === undefined || others.length > 0) {
    return [
      refusal,
      needingAuthor(
        suggestion("Go to fail", "Every run that takes this edge fails, whether or not the loop is spent.", toFail),
      ),
    ];
  }
  const edit = rewriteEdge(syntax, { ...partsOf(syntax), condition: `when ${field}` }, [{ to: "fail" }]);
  return [
    refusal,
    suggestion(
      `Go to done only when ${field}, and otherwise to fail`,
      `The run fails if ${field} is not true once the loop is spent.`,
      [edit],
    ),
  ];
}
