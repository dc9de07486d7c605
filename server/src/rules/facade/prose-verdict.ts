import { isKnownFrom } from "../../flow/certainty";
import { gates } from "../../flow/guards";
import { openRoutesToCommit, writerBefore } from "../../flow/landing";
import { isClosedSlot } from "../../flow/origins";
import { isReadByTool } from "../../flow/read-fields";
import { mayReview, outputFieldsOf, ownName, ownNameOf } from "../../flow/roles";
import type { BotNode } from "../../model/graph";
import { schemaOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { isTrue, propertyOf } from "../../syntax/properties";
import type { Suggestion } from "../../text/remedy";
import { freeName } from "../../text/words";
import { addDeclaration } from "../edits/declarations";
import { addField, addProperty } from "../edits/properties";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, decides, reviewer, SAVE } from "./examples";
import { routeOnField } from "./scaffolds";
import { headerOf } from "./wording";

export const proseVerdict = defineRule({
  id: "facade/prose-verdict",
  severity: "warning",
  certainty: "suspected",
  summary: "A reviewer before a commit can answer only in words.",
  why: "No edge can act on prose. The commit goes ahead after the harshest review as it does after praise.",
  mend: "Add `approved: bool` to its output, with a `when approved` edge and a `when not approved` edge.",
  upstreamHeading: HEADINGS.practicalRules,
  examples: () => ({
    flagged: [
      bot([builder(), reviewer(["opinion: string"]), SAVE], "build -> review", "review -> save", "save -> done"),
    ],
    quiet: [
      bot(
        [builder(), reviewer(["opinion: string", "approved: bool"]), SAVE],
        "build -> review",
        ...decides("review", "approved", "save"),
        "save -> done",
      ),
      bot([builder(), reviewer(["opinion: string"])], "build -> review", "review -> done"),
    ],
  }),
  checkNode(node, report, unit) {
    if (!onlyTalks(unit, node) || !writerBefore(unit, node)) return;
    const commit = openRoutesToCommit(unit).get(node.name)?.start;
    if (!commit || !isKnownFrom(unit, node) || isReadByTool(unit, node)) return;
    report({
      at: headerOf(node),
      about: node,
      message: `${ownName(node)} can object only in words, and ${ownNameOf(unit, commit)} ships the work whatever it says.`,
      remedies: () => addVerdict(unit, node),
    });
  },
});

const onlyTalks = (unit: Unit, node: BotNode) =>
  mayReview(unit, node) &&
  (node.kind === "judge" || isTrue(node, "readonly")) &&
  !propertyOf(node, "publish") &&
  !gates(unit, node) &&
  !outputFieldsOf(unit, node).some((field) => field.type === undefined || isClosedSlot(field));

function addVerdict(unit: Unit, node: BotNode): Suggestion[] {
  const taken = new Set(outputFieldsOf(unit, node).map(({ name }) => name));
  const field = freeName("approved", (name) => taken.has(name));
  const schema = schemaOf(unit, node, "output");
  if (schema) return routeOnField(unit, node, field, [addField(schema, field, "bool")]);
  const name = freeName(`${ownName(node)}_verdict`, (candidate) => unit.schemas.has(candidate));
  return routeOnField(unit, node, field, [
    addDeclaration(unit, node.declaration.site, `schema ${name}:\n  reason: string\n  ${field}: bool`),
    addProperty(node.declaration, `output: ${name}`),
  ]);
}
