import { gates } from "../../flow/guards";
import { isNodeOrigin, originsIn } from "../../flow/origins";
import { isWriter, ownName, reviewersOf } from "../../flow/roles";
import type { BotNode } from "../../model/graph";
import { CONTINUED_SESSIONS } from "../../model/nodes";
import { passagesOfEdge } from "../../model/passages";
import { nodeOf } from "../../model/signature";
import type { Unit } from "../../model/unit";
import { propertyOf, textOf } from "../../syntax/properties";
import { suggestion } from "../../text/remedy";
import { setProperty } from "../edits/properties";
import { defineRule } from "../rule";
import { bot, builder, decides, reviewer } from "./examples";
import { pointAt } from "./wording";

const example = (session: string, mapping: string) =>
  bot(
    [builder("summary: string"), reviewer(["approved: bool"], "backend: claude_code", `session: ${session}`)],
    `build -> review${mapping}`,
    ...decides("review", "approved"),
  );

const HANDS_OVER = ' with { _session_id: "{{outputs.build._session_id}}" }';

export const selfAudit = defineRule({
  id: "facade/self-audit",
  severity: "warning",
  certainty: "suspected",
  summary: "A reviewer continues the conversation of the agent whose work it judges.",
  why: "It starts from the builder's reasoning, and takes it for its own. What the builder overlooked or talked itself into, it does too.",
  mend: "Use `session: fresh`, and give its prompt what it took from the conversation.",
  upstreamHeading: "Verify divergence, not correctness",
  examples: () => ({
    flagged: [example("inherit", HANDS_OVER), example("fork", HANDS_OVER)],
    quiet: [example("fresh", "")],
  }),
  check(unit, report) {
    for (const node of reviewersOf(unit)) {
      const session = propertyOf(node, "session");
      if (!session || !CONTINUED_SESSIONS.includes(textOf(session.value) ?? "")) continue;
      const handover = gates(unit, node) ? handoverTo(unit, node) : undefined;
      if (!handover) continue;
      report({
        at: session.site,
        about: node,
        message: `${ownName(node)} continues the conversation of ${ownName(handover.writer)}, so the work is judged by its own author.`,
        note: "A wrong assumption made while building is still in force during the review.",
        related: [
          { at: handover.site, label: "the session is handed over here" },
          pointAt(handover.writer, "the agent that does the work"),
        ],
        remedies: () => [
          suggestion(
            "Start a fresh session",
            "It no longer sees the earlier conversation, on which its prompt may rely.",
            [setProperty(node.declaration, "session", "fresh")],
          ),
        ],
      });
    }
  },
});

function handoverTo(unit: Unit, { name }: BotNode) {
  for (const passage of unit.incoming(name).flatMap(passagesOfEdge)) {
    if (passage.property?.key.text !== "_session_id") continue;
    const origin = originsIn(unit, passage)
      .filter(isNodeOrigin)
      .find(({ node }) => isWriter(unit, node));
    if (origin) return { writer: nodeOf(unit, origin.node), site: passage.property.site };
  }
  return undefined;
}
