import { arithmeticTypeOf, compiledTypes, isNumeric, staticTypeOfSlot } from "../../../../model/expression-types";
import { type Passage, passagesOfEdge } from "../../../../model/passages";
import { readsOf, siteOfRead } from "../../../../model/reads";
import type { Unit } from "../../../../model/unit";
import { expressionOf } from "../../../../syntax/expressions/expression";
import { referencesOf, trimSpace } from "../../../../syntax/strings/template";
import type { Finding } from "../../../finding";
import { defineEngineCheck } from "../../check";
import { error } from "../../codes";
import { expressionFault } from "../expressions/expression-syntax";
import { literalCap } from "./loops";

function typeOf(unit: Unit, passage: Passage) {
  const types = compiledTypes(unit, passage);
  const [reference] = referencesOf(passage.text);
  if (passage.place === "loop-cap") return reference && staticTypeOfSlot(types(reference));
  const { expression } = expressionOf(passage.text);
  const type = expression && arithmeticTypeOf(expression, types);
  return type === "collection" ? undefined : type;
}

/** What is wrong with the text of a loop's cap or `sized_by`, its references aside. */
export function loopExpressionFault(unit: Unit, passage: Passage): Finding | undefined {
  const { text, edge: about, place } = passage;
  const isCap = passage.field === "cap";
  const loop = about?.syntax.loop;
  const written = trimSpace(text.text);
  if (!loop || about.syntax.broken || written === "" || (isCap && literalCap(loop) !== undefined)) return undefined;
  const at = text.site({ start: 0, end: text.text.length });
  const subject = isCap ? "A loop's cap" : "sized_by";

  const { error } = place === "expression" ? expressionOf(text) : {};
  if (error) return expressionFault(passage, error);
  if (place === "loop-cap" && referencesOf(text)[0]?.source !== written) {
    const note = 'For arithmetic, write an expression with no braces: "vars.n - 1".';
    return { at, message: "A cap with braces must be one reference and nothing else.", note, about };
  }
  const foreign = readsOf(passage).find(({ namespace }) => namespace !== "vars" && namespace !== "outputs");
  if (foreign) return { at: siteOfRead(foreign), message: `${subject} can read only vars and outputs.`, about };
  const type = typeOf(unit, passage);
  if (!type || (isCap ? type === "int" : isNumeric(type))) return undefined;
  return { at, message: `${subject} must be ${isCap ? "an int" : "a number"}, and this is of type ${type}.`, about };
}

export const loopSizes = defineEngineCheck({
  codes: {
    C326: error("A loop's `sized_by` is not a numeric expression over `vars` and `outputs`."),
  },
  check(unit, report) {
    for (const edge of unit.edges) {
      const passage = edge.syntax.loop?.sizedBy && passagesOfEdge(edge).find(({ field }) => field === "sized_by");
      const fault = passage && loopExpressionFault(unit, passage);
      if (fault) report("C326", fault);
    }
  },
});
