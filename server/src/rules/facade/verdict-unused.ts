import { gates } from "../../flow/guards";
import { landingBeyond, writerBefore } from "../../flow/landing";
import { isKnownUnread } from "../../flow/read-fields";
import { isNamedAsCheck, ownName, verdictFieldsOf } from "../../flow/roles";
import { isPartlyUnread } from "../../flow/tools/runs";
import { toolFactsOf } from "../../flow/tools/tool";
import type { BotNode } from "../../model/graph";
import { listOf } from "../../text/words";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, decides, REPORT_TESTS, reviewer, SAVE, tool } from "./examples";
import { routeOnField } from "./scaffolds";
import { headerOf } from "./wording";

const DECLARED = [builder(), tool("tests", REPORT_TESTS, "passed: bool")];

export const verdictUnused = defineRule({
  id: "facade/verdict-unused",
  severity: "warning",
  certainty: "suspected",
  summary: "A check or a judge gives a verdict that nothing reads.",
  why: "A node that answers `passed: false` has still succeeded. Only an edge can act on the answer, so the run goes on as it would after a yes.",
  mend: "Route on the field with `when passed` and `when not passed`, or let the tool exit non-zero.",
  upstreamHeading: HEADINGS.practicalRules,
  examples: () => ({
    flagged: [
      bot(DECLARED, "build -> tests", "tests -> done"),
      bot([builder(), reviewer(["approved: bool"]), SAVE], "build -> review", "review -> save", "save -> done"),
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
    const fields = onlyReports(node) && !gates(unit, node) ? verdictFieldsOf(unit, node) : [];
    const [first] = fields;
    if (!first || !writerBefore(unit, node) || !landingBeyond(unit, node)) return;
    if (!fields.every(({ name }) => isKnownUnread(unit, node, name))) return;
    const names = listOf(
      fields.map(({ name }) => name),
      "or",
    );
    report({
      at: headerOf(node),
      about: node,
      message: `Nothing reads ${names} of ${ownName(node)}, so the run goes on when it says no.`,
      note: `With ${first.name}: false, the run takes the same edge as with true.`,
      related: [{ at: first.declaration.key.site, label: "the verdict" }],
      remedies: () => routeOnField(unit, node, first.name),
    });
  },
});

/** A judge, or a checking tool that cannot fail the run by itself. */
function onlyReports(node: BotNode): boolean {
  if (node.kind !== "tool") return node.kind === "judge";
  const { body, commit, checks, canFailByItself } = toolFactsOf(node);
  if (!body || commit || canFailByItself) return false;
  return (checks.length > 0 || isNamedAsCheck(node)) && !isPartlyUnread(body);
}
