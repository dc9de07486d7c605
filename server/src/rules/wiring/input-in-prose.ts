import { mappedKeysOf } from "../../model/inputs";
import { propertyOf } from "../../syntax/properties";
import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { defineRule } from "../rule";
import { agent } from "./examples";
import { isShown, matchesInProse, promptPassagesOf } from "./prompt-text";

const example = (words: string) =>
  `vars:\n  locale: string = "fr"\n\n${agent('model: "m"', `user: "Answer in ${words}."`)}`;

const FILE_TYPE = /^(?:json|jsonl|ya?ml|txt|csv|tsv|xml|md|html|css|js|ts|py|go|png|jpg|pdf|log|tex|mp\d|wav)$/;

export const inputInProse = defineRule({
  id: "wiring/input-in-prose",
  severity: "warning",
  certainty: "suspected",
  summary: "A prompt names `input.x` without braces, and never renders it.",
  why: "Without braces it is plain text. The reader is told to weigh a value that it never gets.",
  mend: "Write `{{input.x}}` and map it on the edge, or `{{vars.x}}` if it is a var.",
  examples: () => ({
    flagged: [example("the language of input.locale")],
    quiet: [example("{{vars.locale}}"), example("the language of input.json")],
  }),
  checkNode(node, report, unit) {
    const seen = new Set<string>();
    for (const passage of promptPassagesOf(unit, node).filter(({ text }) => text.text.includes("input."))) {
      for (const { 0: words, 1: name = "", index } of matchesInProse(
        passage,
        /(?<![\w./{-])input\.([A-Za-z]\w*)\b(?!\()/g,
      )) {
        const isMapped = mappedKeysOf(unit, node.name).has(name) || (node.name === unit.entry && unit.vars.has(name));
        const getsAll = node.kind === "human" || !propertyOf(node, "user");
        if (
          seen.has(name) ||
          name.endsWith("_") ||
          FILE_TYPE.test(name) ||
          (getsAll && isMapped) ||
          isShown(unit, node, name)
        )
          continue;
        seen.add(name);
        const at = passage.text.site({ start: index, end: index + words.length });
        const meant = mappedKeysOf(unit, node.name).has(name)
          ? `{{input.${name}}}`
          : unit.vars.has(name) && `{{vars.${name}}}`;
        report({
          at,
          message: `${words} has no braces, so ${node.declaration.name.text} gets these words and not the value.`,
          remedies: () =>
            meant ? [suggestion(`Write ${meant}`, "The value is rendered here.", [replace(at, meant)])] : [],
        });
      }
    }
  },
});
