import type { BotNode } from "../../../../model/graph";
import { MODEL_INTERACTIONS } from "../../../../model/nodes";
import { type Defaults, defaultsOf, interactionOf } from "../../../../model/settings";
import { schemaOf, slotOf } from "../../../../model/types";
import type { SettingDeclaration } from "../../../../syntax/ast";
import { propertySpec } from "../../../../syntax/language";
import { propertyOf, textAt } from "../../../../syntax/properties";
import { defineEngineCheck } from "../../check";
import { error, warning } from "../../codes";
import { valueSite } from "../lines";
import { presenceCheck } from "./presence";

const usesModel = (node: BotNode, defaults: Defaults) =>
  MODEL_INTERACTIONS.includes(interactionOf(node, defaults) ?? "");

const modeIsNot = (modes: readonly string[]) => (node: BotNode, defaults: Defaults) => {
  const mode = interactionOf(node, defaults) ?? "";
  return !modes.includes(mode) && propertySpec("human", "interaction")?.values?.includes(mode) === true;
};

export const humanPropertyChecks = presenceCheck([
  {
    code: "C018",
    kinds: ["human"],
    keys: ["model", "interaction_model"],
    when: usesModel,
    lacking: "lets a model answer, but has no model: or interaction_model:.",
    ...error("A human in `llm`, `llm_or_human` or `review` mode has no model."),
  },
  {
    code: "C018",
    kinds: ["human"],
    keys: ["output"],
    when: usesModel,
    lacking: "lets a model answer, but has no output: schema for the answer.",
    ...error("Or it has no `output:`."),
  },
  {
    code: "C313",
    kinds: ["human"],
    keys: ["system", "model"],
    when: modeIsNot(MODEL_INTERACTIONS),
    having: "is ignored unless interaction is llm, llm_or_human or review.",
    ...warning("A human has `system:` or `model:` in a mode that uses no model."),
  },
  {
    code: "C313",
    kinds: ["human"],
    keys: ["posture", "merge_strategy", "merge_into", "max_turns", "review_url"],
    when: modeIsNot(["review"]),
    having: "is ignored unless interaction is review.",
    ...warning("Or it has a review gate's settings and is not one."),
  },
]);

const fileFieldOf = (schema: SettingDeclaration) => schema.properties.find((field) => slotOf(field).type === "file");

export const humanChecks = defineEngineCheck({
  codes: {
    C100: error("A review gate is in a workflow with `worktree: none`."),
    C129: error("An output schema has a `file` field, and no person answers the node."),
    C130: error("A human's output schema has a field `_attachments`."),
    C240: error("A human has `interaction: async`."),
  },
  checkNode(node, report, unit) {
    const defaults = defaultsOf(unit);
    const schema = schemaOf(unit, node, "output");
    const mode = node.kind === "human" ? textAt(node, "interaction") : undefined;
    const file = schema && fileFieldOf(schema);
    const onValue = (key: string, message: string) => {
      const line = propertyOf(node, key);
      return { at: line ? valueSite(line) : node.declaration.name.site, message, about: node };
    };
    if (file && (node.kind !== "human" || mode === "llm" || mode === "review")) {
      const message = `${schema.name.text} has the file field ${file.key.text}, which only a person's upload can fill.`;
      report("C129", { ...onValue("output", message), related: [{ at: valueSite(file), label: "the file field" }] });
    }
    if (node.kind !== "human") return;
    const reserved = propertyOf(schema, "_attachments");
    if (reserved) {
      const message =
        "The engine writes a person's uploads to _attachments, so their answer to this field would be lost.";
      report("C130", { at: reserved.key.site, message, about: node });
    }
    if (mode === "async") {
      report(
        "C240",
        onValue("interaction", "A human always waits for the answer; only an agent or judge can ask with async."),
      );
    } else if (mode === "review" && defaults.worktree === "none") {
      report(
        "C100",
        onValue("interaction", "A review gate merges the run's worktree, and the workflow has worktree: none."),
      );
    }
  },
});
