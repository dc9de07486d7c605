import { unsureNodesOf } from "../../flow/certainty";
import { mappingsOf } from "../../model/graph";
import { isAgentOrJudge } from "../../model/nodes";
import { passagesOfEdge, passagesOfNode } from "../../model/passages";
import { readsOf } from "../../model/reads";
import { fieldOf } from "../../model/types";
import { propertyOf } from "../../syntax/properties";
import { defineRule } from "../rule";
import { isShown, promptPassagesOf } from "./prompt-text";

const example = (prompt: string) => `schema coverage:
  untested: string

tool measure:
  command: "./coverage --json"
  output: coverage

judge assess:
  model: "m"
  user: "${prompt}"

workflow main:
  entry: measure
  measure -> assess with { untested: "{{outputs.measure.untested}}" }
  assess -> done
`;

export const inputNotShown = defineRule({
  id: "wiring/input-not-shown",
  severity: "warning",
  certainty: "suspected",
  summary: "A value is mapped to a model whose prompts never render it.",
  why: "A node with a `user:` prompt gets only what its prompts render, so the model decides without the value. It is a warning where the prompt speaks of the value by name, and otherwise a hint.",
  mend: "Render `{{input.NAME}}` in the prompt, or drop the mapping.",
  examples: () => ({
    flagged: [example("Refuse if an untested file handles payments.")],
    quiet: [example("Refuse if one of these handles payments: {{input.untested}}")],
  }),
  checkNode(node, report, unit) {
    if (!isAgentOrJudge(node) || !propertyOf(node, "user") || unsureNodesOf(unit).has(node.name)) return;
    const reads = passagesOfNode(unit, node).flatMap(readsOf);
    const spelt = new Set(reads.map(({ namespace, path }) => [namespace, ...path].join(".")));
    const seen = new Set<string>();
    for (const edge of unit.incoming(node.name)) {
      for (const entry of mappingsOf(edge)) {
        const name = entry.key.text;
        const sources = passagesOfEdge(edge)
          .filter(({ property }) => property === entry)
          .flatMap(readsOf);
        const isRead = reads.some(({ namespace, path }) => namespace === "input" && path[0] === name);
        const isShownOtherwise = sources.every(({ namespace, path }) => spelt.has([namespace, ...path].join(".")));
        if (name.startsWith("_") || seen.has(name) || isRead || isShownOtherwise || isShown(unit, node, name)) continue;
        seen.add(name);
        const word = new RegExp(`(?<![\\w./-])${name.replace(/\W/g, "\\$&")}(?![\\w/-])`);
        const isSpokenOf =
          (name.includes("_") || node.kind === "judge") &&
          promptPassagesOf(unit, node).some(({ text }) => word.test(text.text));
        const isAskedFor = fieldOf(unit, node, "output", name) !== undefined;
        const isMissed = isSpokenOf && !isAskedFor;
        report({
          at: entry.key.site,
          severity: isMissed ? undefined : "hint",
          unnecessary: !isMissed,
          message: `No prompt of ${node.declaration.name.text} renders {{input.${name}}}, so the model never sees this value${isMissed ? ", though it is told about it" : ""}.`,
        });
      }
    }
  },
});
