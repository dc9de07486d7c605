import { isNumeric } from "../../../../model/expression-types";
import { wholeSchemaOf } from "../../../../model/gaps";
import type { BotEdge } from "../../../../model/graph";
import { passagesOfEdge } from "../../../../model/passages";
import { readsOf } from "../../../../model/reads";
import { holderNamedBy } from "../../../../model/resolve";
import { fieldsOf, type TypeName } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import type { Condition, SettingDeclaration } from "../../../../syntax/ast";
import { replace } from "../../../../text/edits";
import { type Remedy, suggestion } from "../../../../text/remedy";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error } from "../../codes";
import { unknownField } from "../fields";
import { partOfRead } from "../references/checked-reads";

type FieldCondition = Extract<Condition, { kind: "field" }>;

/** The comparison that says "is set" for a field of this type, and the one that says "is not". */
function comparisonsFor(field: string, type: TypeName): [string, string] {
  if (isNumeric(type)) return [`${field} != 0`, `${field} == 0`];
  if (type === "string") return [`${field} != ''`, `${field} == ''`];
  return type === "string[]" ? [`length(${field}) > 0`, `length(${field}) == 0`] : [field, `!${field}`];
}

function compareInstead({ field, negated, site }: FieldCondition, type: TypeName): Remedy {
  const clause = `when "${comparisonsFor(field.text, type)[negated ? 1 : 0]}"`;
  return suggestion(`Change to ${clause}`, "The edge depends on whether the field is empty or zero.", [
    replace(site, clause),
  ]);
}

function checkField(
  edge: BotEdge,
  when: FieldCondition,
  schema: SettingDeclaration,
  report: EngineReport<"C013" | "C014">,
) {
  const { text: name, site: at } = when.field;
  const slot = fieldsOf(schema).get(name);
  const type = slot?.type;
  if (!slot) {
    const owner = `the output of ${edge.syntax.from.text}`;
    report("C014", unknownField({ at, name, schema, owner, type: () => "bool", about: edge }));
  } else if (type && type !== "bool") {
    report("C013", {
      at,
      message: `${name} is of type ${type}, and a when without quotes tests only a bool.`,
      related: [{ at: slot.declaration.site, label: "declared here" }],
      about: edge,
      remedies: () => [compareInstead(when, type)],
    });
  }
}

/** Of a quoted `when`, the engine checks only the fields of the edge's source that are written in full. */
function checkExpression(unit: Unit, edge: BotEdge, schema: SettingDeclaration, report: EngineReport<"C014">): void {
  const passage = passagesOfEdge(edge).find(({ field }) => field === "when");
  for (const read of passage ? readsOf(passage) : []) {
    const target = read.namespace === "outputs" ? holderNamedBy(unit, read.passage, read) : undefined;
    if (target?.kind !== "output" || target.node?.name !== edge.from || !target.field) continue;
    if (fieldsOf(schema).has(target.field)) continue;
    const owner = `the output of ${edge.syntax.from.text}`;
    const at = partOfRead(read, target.fieldAt);
    report("C014", unknownField({ at, name: target.field, schema, owner, type: () => "bool", about: edge }));
  }
}

export const conditions = defineEngineCheck({
  codes: {
    C013: error("`when f` names a field that is not a `bool`."),
    C014: error("A `when` names a field that the output of the edge's source lacks."),
  },
  checkEdge(edge, report, unit) {
    const { when, broken } = edge.syntax;
    const schema = when && !broken ? wholeSchemaOf(unit, unit.signature(edge.from), "output") : undefined;
    if (!schema) return;
    if (when?.kind === "field") checkField(edge, when, schema, report);
    else checkExpression(unit, edge, schema, report);
  },
});
