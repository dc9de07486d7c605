import { compiledTypes } from "../../model/expression-types";
import { fieldOf } from "../../model/types";
import { expressionOf } from "../../syntax/expressions/expression";
import { nonStringIn } from "../engine/program/expressions/compute-fields";
import { compiledExpressions } from "../engine/program/expressions/expression-syntax";
import { retype } from "../engine/program/fields";
import { defineRule } from "../rule";

const example = (type: string) => `vars:
  shard: int = 1

schema plan:
  shards: ${type}

compute pick:
  output: plan
  expr:
    shards: "[vars.shard]"
`;

export const nonStringInList = defineRule({
  id: "wiring/non-string-in-list",
  severity: "warning",
  certainty: "decided",
  summary: "A compute puts a var or a field that is not a string into a `string[]`.",
  why: "The engine's compiler gives no type to a reference inside a list, so it says nothing. The node then fails when its output is held to the schema.",
  mend: "Declare the field as `json`, as the suggestion does, or list only strings.",
  examples: () => ({ flagged: [example("string[]")], quiet: [example("json")] }),
  check(unit, report) {
    for (const passage of compiledExpressions(unit)) {
      const root = expressionOf(passage.text).expression;
      const slot = fieldOf(unit, passage.node, "output", passage.property?.key.text);
      // What is no string whatever the references hold is the engine's own C307.
      if (root?.kind !== "list" || slot?.type !== "string[]" || nonStringIn(root.items, () => undefined)) continue;
      const misfit = nonStringIn(root.items, compiledTypes(unit, passage));
      if (!misfit) continue;
      report({
        at: passage.text.site(misfit),
        message: `${slot.name} is of type string[] and this element is not a string, so the node fails.`,
        related: [{ at: slot.declaration.site, label: "declared here" }],
        about: passage.node,
        remedies: () => retype(slot, "json"),
      });
    }
  },
});
