import { wayPast } from "../../flow/gates/faults";
import { idleVerdictsOf } from "../../flow/idle-verdicts";
import { gates } from "../../flow/guards";
import { soundsLikeVerdict } from "../../flow/heuristics/words";
import { landingBeyond, writerBefore } from "../../flow/landing";
import { isRead } from "../../flow/read-fields";
import { ownName } from "../../flow/roles";
import { listOf } from "../../text/words";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, decides, REPORT_TESTS, reviewer, SAVE, tool } from "./examples";
import { failUnless, routeOnField } from "./scaffolds";
import { headerOf, witnessed } from "./wording";

const DECLARED = [builder(), tool("tests", REPORT_TESTS, "passed: bool")];

export const verdictUnused = defineRule({
  id: "facade/verdict-unused",
  severity: "warning",
  certainty: "suspected",
  summary: "A check or a reviewer gives a verdict that decides nothing.",
  why: "A node that answers `passed: false` has still succeeded. Only an edge can act on the answer. If nothing reads it, or it only picks a feedback text, the run goes on as it would after a yes. A field that no known check decides is taken for a verdict by its name, which is a suspicion.",
  mend: "Route on the field with `when passed` and `when not passed`, join it to the gate with `&&`, or let the tool exit non-zero.",
  upstreamHeading: HEADINGS.practicalRules,
  examples: () => ({
    flagged: [
      bot(DECLARED, "build -> tests", "tests -> done"),
      bot([builder(), reviewer(["approved: bool"]), SAVE], "build -> review", "review -> save", "save -> done"),
      bot(
        [builder(), tool("tests", "./measure", "passed: bool", "scope_ok: bool")],
        "build -> tests",
        ...decides("tests", "passed"),
      ),
    ],
    quiet: [
      bot(DECLARED, "build -> tests", ...decides("tests", "passed")),
      bot(
        [builder(), tool("tests", `set -e\ngo test ./... >&2\necho '{"passed":true}'`, "passed: bool")],
        "build -> tests",
        "tests -> done",
      ),
    ],
  }),
  checkNode(node, report, unit) {
    const fields = idleVerdictsOf(unit, node);
    const [first] = fields;
    if (!first || !writerBefore(unit, node) || !landingBeyond(unit, node)) return;
    const names = `${listOf(
      fields.map(({ name }) => name),
      "or",
    )} of ${ownName(node)}`;
    const picksText = fields.some(({ name }) => isRead(unit, node, name));
    report({
      at: headerOf(node),
      about: node,
      message: picksText
        ? `No edge depends on ${names}, which only picks a text, so the run goes on when it says no.`
        : `Nothing reads ${names}, so the run goes on when it says no.`,
      note: `The run takes the same edge whatever ${first.name} is.`,
      // Where another of its fields gates, the way would rest on a failure of that one too.
      ...(gates(unit, node) ? {} : witnessed(unit, wayPast(unit, node.name))),
      related: [{ at: first.declaration.key.site, label: "the verdict" }],
      remedies: () => {
        if (first.type !== "bool" || !soundsLikeVerdict(first.name)) return [];
        const routed = routeOnField(unit, node, first.name);
        return routed.length > 0 ? routed : failUnless(unit, node, first.name);
      },
    });
  },
});
