import { mappedKeysOf } from "../../model/inputs";
import { nodeNamedBy } from "../../model/resolve";
import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { defineRule } from "../rule";
import { agent } from "./examples";

const example = (words: string) =>
  `vars:\n  locale: string = "fr"\n\n${agent('model: "m"', `user: "Answer in ${words}."`)}`;

export const singleBraces = defineRule({
  id: "wiring/single-braces",
  severity: "warning",
  certainty: "decided",
  summary: "A reference in a prompt has one pair of braces.",
  why: "Only `{{…}}` is rendered. The model gets the name in braces, and not the value.",
  mend: "Double the braces.",
  examples: () => ({
    flagged: [example("{vars.locale}")],
    quiet: [example("{{vars.locale}}"), example("{vars.other}")],
  }),
  checkPassage(passage, report, unit) {
    const { place, text, node } = passage;
    if (place !== "prompt") return;
    for (const { 0: written, 1: namespace, 2: dotted = "", index } of text.text.matchAll(
      /(?<![{$])\{ *(input|vars|outputs)\.([\w.]+) *\}(?!\})/g,
    )) {
      const path = dotted.split(".");
      const exists =
        namespace === "outputs"
          ? nodeNamedBy(unit, passage, path).node !== undefined
          : (namespace === "vars" ? unit.vars : mappedKeysOf(unit, node?.name ?? "")).has(path[0] ?? "");
      if (!exists) continue;
      const [at, meant] = [text.site({ start: index, end: index + written.length }), `{{${namespace}.${dotted}}}`];
      report({
        at,
        message: `${written} has single braces, so the model gets it as it is written.`,
        remedies: () => [suggestion(`Write ${meant}`, "The value is rendered here.", [replace(at, meant)])],
      });
    }
  },
});
