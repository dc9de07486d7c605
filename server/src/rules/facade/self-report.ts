import { selfReportsOf } from "../../flow/gates/faults";
import { namesOn } from "../../flow/gates/ways";
import { commitToolsOf, ownNameOf } from "../../flow/roles";
import { groupBy } from "../../text/collections";
import { defineRule } from "../rule";
import { bot, builder, decides, tool } from "./examples";
import { insertCheck } from "./scaffolds";
import { conditionSiteOf, outcomeAt, pointAtName, witnessed } from "./wording";

export const selfReport = defineRule({
  id: "facade/self-report",
  severity: "warning",
  certainty: "suspected",
  summary: "An agent's own claim that it has finished is all that ships its work.",
  why: "A model says `complete: true` when it believes so, when it has run out of ideas, and when it has solved an easier problem. Nothing after it looks.",
  mend: "Put a tool that fails for bad work, a reviewer or a person after the claim, or join the claim to a tool's verdict with `&&`.",
  upstreamHeading: "8. Independent verification > workflow report",
  examples: () => ({
    flagged: [bot([builder("complete: bool")], ...decides("build", "complete"))],
    quiet: [
      bot(
        [builder("complete: bool"), tool("tests", "go test ./...")],
        ...decides("build", "complete", "tests"),
        "tests -> done",
      ),
      bot([builder("needs_input: bool")], "build -> fail when needs_input", "build -> done when not needs_input"),
    ],
  }),
  check(unit, report) {
    for (const [edge, [{ judge, field, way }]] of groupBy(selfReportsOf(unit), (fault) => fault.edge)) {
      const shipper = namesOn(way).find((name) => commitToolsOf(unit).has(name)) ?? way.landing;
      report({
        at: conditionSiteOf(edge),
        about: edge,
        message: `${ownNameOf(unit, judge)} says ${field} of its own work, and on that alone ${outcomeAt(unit, shipper)}.`,
        ...witnessed(unit, way),
        related: [pointAtName(unit, judge, "the agent that does the work")],
        remedies: () => insertCheck(unit, [edge]),
      });
    }
  },
});
