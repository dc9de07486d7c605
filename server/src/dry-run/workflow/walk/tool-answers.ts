import { fieldsOf, successOf } from "../../../embedded/summary/dependencies";
import { isEqual } from "../../../embedded/summary/interpreter/comparisons";
import type { ToolSummary } from "../../../embedded/summary/summary";
import { and, implies, NEVER, or } from "../../../embedded/summary/values/conditions";
import { fromData, toData } from "../../../embedded/summary/values/snapshots";
import { numberOf, optionsOf, siteOf } from "../../../embedded/summary/values/values";
import { summaryAssuming, summaryOf } from "../../../flow/tools/summary";
import { hasPostcondition, toolFactsOf } from "../../../flow/tools/tool";
import { query } from "../../../incremental/query";
import type { ToolBody } from "../../../model/bodies";
import type { BotNode } from "../../../model/graph";
import { isCollection, type Value, type ValueObject } from "../../../model/values/value";
import { assumptionsOf } from "../../assumptions";
import type { GivenValues } from "../../values/given";
import type { Run } from "./run";

// What a tool can answer, by its summary. Its references stay unknown, since a walk's values may be made up.

const summaryGiven = query((body: ToolBody, given: GivenValues) => summaryAssuming(body, assumptionsOf(given)));

/** Undefined where a postcondition answers, or the node has no body that we read. */
export function summaryIn(given: GivenValues, node: BotNode): ToolSummary | undefined {
  const { body } = toolFactsOf(node);
  if (!body || body.namesTool || hasPostcondition(node)) return undefined;
  return given.commands.size > 0 ? summaryGiven(body, given) : summaryOf(body);
}

/** The only values that a field can have, if they are constants and it is always there. */
export const valuesGivenBy = query((summary: ToolSummary, name: string): readonly Value[] | undefined => {
  const field = fieldsOf(summary).get(name);
  const values =
    field && implies(successOf(summary), field.present)
      ? optionsOf(field.value).map(({ value }) => toData(value))
      : [undefined];
  return values.every((value) => value !== undefined) ? values : undefined;
});

/** Whether one run of the tool can give all of these fields. */
export function canAnswer(summary: ToolSummary, answer: ValueObject): boolean {
  let possible = successOf(summary);
  for (const [name, wanted] of answer) {
    const field = fieldsOf(summary).get(name);
    if (field && !isCollection(wanted))
      possible = and(possible, or(field.hidden, and(field.present, isEqual(field.value, fromData(wanted)))));
  }
  return possible !== NEVER || successOf(summary) === NEVER;
}

/** The fields that the given `commands` settle. Stops the walk if they make the tool fail. */
export function settledAnswerOf(run: Run, node: BotNode): ValueObject {
  const { given } = run.trace.program.sources;
  const summary = given.commands.size > 0 ? summaryIn(given, node) : undefined;
  const [first] = summary?.exits ?? [];
  if (!summary || !first) return new Map();
  if (summary.exits.every(({ succeeds }) => succeeds === false)) {
    const detail = `With the given commands, ${node.name} ends with status ${numberOf(first.status) ?? "other than 0"}.`;
    run.stop({ end: "death", code: "TOOL_FAILED", node: node.name, detail, at: siteOf(first.at) });
  }
  return constantsOf(summary);
}

/** The fields that have one value only. */
export const constantsOf = query(
  (summary: ToolSummary): ValueObject =>
    new Map(
      [...fieldsOf(summary).keys()].flatMap((name) => {
        const [only, other] = valuesGivenBy(summary, name) ?? [];
        return only !== undefined && other === undefined ? [[name, only] as const] : [];
      }),
    ),
);
