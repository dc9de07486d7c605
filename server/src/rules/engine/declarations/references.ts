import type { BotNode } from "../../../model/graph";
import { MODEL_INTERACTIONS } from "../../../model/nodes";
import { type Defaults, defaultsOf, interactionOf } from "../../../model/settings";
import type { Unit } from "../../../model/unit";
import type { Word } from "../../../syntax/ast";
import { propertySpec } from "../../../syntax/language";
import { type Holder, itemsOf, keyText, linesOf, propertyOf, textAt } from "../../../syntax/properties";
import type { Edit } from "../../../text/edits";
import { suggestion } from "../../../text/remedy";
import { addDeclaration } from "../../edits/declarations";
import { addProperty } from "../../edits/properties";
import type { Finding } from "../../finding";
import { unknownName } from "../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../check";
import { error, warning } from "../codes";
import { isName } from "./parse/shapes";

function nameAt(holder: Holder, key: string): Word | undefined {
  const line = propertyOf(holder, key);
  return line?.value?.kind === "word" && isName(line.value) && !line.broken ? line.value : undefined;
}

function namesIn(node: BotNode) {
  const has = (key: string) => propertySpec(node.kind, key) !== undefined;
  const names = (...keys: string[]) => keys.filter(has).flatMap((key) => nameAt(node, key) ?? []);
  const needs = has("needs") ? itemsOf(propertyOf(node, "needs")) : [];
  return {
    schemas: names("input", "output"),
    prompts: names("system", "user", "instructions"),
    resources: needs.filter((item): item is Word => isName(item)),
  };
}

/** The engine does not look up a prompt that the node's mode ignores. */
function readsPrompt(node: BotNode, name: Word, defaults: Defaults): boolean {
  if (node.kind === "router") return textAt(node, "mode") === "llm";
  if (node.kind !== "human" || name !== nameAt(node, "system")) return true;
  return MODEL_INTERACTIONS.includes(interactionOf(node, defaults) ?? "");
}

function undeclared(what: string, word: Word, known: ReadonlyMap<string, unknown>, declare: () => Edit): Finding {
  const { text: name, site: at } = word;
  const remedies = () => [suggestion(`Declare the ${what} ${name}`, `It is a stub for you to fill in.`, [declare()])];
  return unknownName({ at, name, known, message: `No ${what} is called ${name}.`, remedies });
}

const unknownPrompt = (unit: Unit, name: Word) =>
  undeclared("prompt", name, unit.prompts, () =>
    addDeclaration(unit, name.site, `prompt ${name.text}:\n  TODO: write this prompt.`),
  );

const unknownSchema = (unit: Unit, name: Word) =>
  undeclared("schema", name, unit.schemas, () =>
    addDeclaration(unit, name.site, `schema ${name.text}:\n  result: string`),
  );

function checkNeeds(unit: Unit, node: BotNode, report: EngineReport<"C195">): void {
  const needed = namesIn(node).resources;
  const workflow = needed.length > 0 ? unit.workflow : undefined;
  if (!workflow || !unit.complete || !defaultsOf(unit).whole) return;
  const block = propertyOf(workflow, "resources");
  const resources = new Map(linesOf(block).map((line) => [keyText(line), line]));
  for (const name of needed.filter(({ text }) => !resources.has(text))) {
    const declare = () =>
      block ? addProperty(block, `${name.text}: 1`) : addProperty(workflow, `resources:\n  ${name.text}: 1`);
    report("C195", undeclared("resource", name, resources, declare));
  }
}

function checkNames(unit: Unit, node: BotNode, report: EngineReport<"C002" | "C003" | "C140">): void {
  const { schemas, prompts } = namesIn(node);
  for (const name of schemas) {
    const schema = unit.schemas.get(name.text);
    if (!schema && unit.complete) report("C002", unknownSchema(unit, name));
    if (schema?.properties.length === 0 && !schema.broken) {
      report("C140", {
        at: name.site,
        message: `The schema ${name.text} has no field, so it holds nothing.`,
      });
    }
  }
  for (const name of prompts) {
    if (unit.prompts.has(name.text) || !unit.complete || !readsPrompt(node, name, defaultsOf(unit))) continue;
    report("C003", unknownPrompt(unit, name));
  }
}

export const referenceChecks = defineEngineCheck({
  codes: {
    C002: error("`input:` or `output:` names no schema."),
    C003: error("`system:`, `user:` or `instructions:` names no prompt."),
    C140: warning("`input:` or `output:` names a schema that has no field."),
    C193: warning("A supervisor's `system:` names no prompt."),
    C195: error("`needs:` names no resource of the workflow."),
  },
  checkNode(node, report, unit) {
    checkNames(unit, node, report);
    checkNeeds(unit, node, report);
  },
  check(unit, report) {
    if (!unit.complete) return;
    for (const supervisor of unit.all("supervisor")) {
      const name = nameAt(supervisor, "system");
      if (name && !unit.prompts.has(name.text)) report("C193", unknownPrompt(unit, name));
    }
  },
});
