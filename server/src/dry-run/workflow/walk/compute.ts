import type { BotNode } from "../../../model/graph";
import { ownPassagesOf, type Passage } from "../../../model/passages";
import { fieldOf } from "../../../model/types";
import { conform } from "../../../model/values/convert";
import { kindOf } from "../../../model/values/value";
import { shapeOf } from "../../values/shapes";
import { adviceOn, objectTerm, type Term } from "../terms";
import type { Strand } from "./strand";

/** A compute node's output. No field sees another. */
export function computeOutput(strand: Strand, node: BotNode, input: Term): Term {
  const fields = ownPassagesOf(node).filter(({ field }) => field === "expr");
  return objectTerm(new Map(fields.map((passage) => computeField(strand, node, passage, input))));
}

function computeField(strand: Strand, node: BotNode, passage: Passage, input: Term): [string, Term] {
  const { run } = strand;
  const name = passage.property?.key.text ?? "";
  const slot = fieldOf(run.unit, node, "output", name);
  const { error, ...term } = strand.calculate(passage, input);
  const { value = null, guess } = term;
  const kept = error ? undefined : conform(value, slot?.type ?? "json");
  if (kept !== undefined) return [name, { ...term, value: kept }];

  const cause = error?.message ?? `It gives ${kindOf(value)}, and the field is ${slot?.type}.`;
  const detail = `The field ${name} of ${node.name} fails. ${cause}`;
  const at = error ? passage.text.site(error) : passage.text.origin;
  const doubt = guess && adviceOn(guess);
  if (guess?.kind !== "json") run.stop({ end: "death", code: "EXPRESSION_FAILED", node: node.name, detail, at, doubt });
  run.observe({ node: node.name, kind: "inconclusive", where: `field ${name}`, detail: `${detail} ${doubt}`, at });
  return [name, { ...term, value: (slot && shapeOf(run.unit, slot, run.trace.scenario.bias)) ?? new Map() }];
}
