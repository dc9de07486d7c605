import { type Condition, NEVER, and } from "../../embedded/summary/values/conditions";
import { hasKnownEdges } from "../../flow/certainty";
import { type Bypass, bypassesOf } from "../../flow/gates/faults";
import { possible } from "../../flow/gates/objections";
import type { Choice } from "../../flow/gates/predicates";
import { type Question, questionsIn } from "../../flow/gates/questions";
import type { Field } from "../../flow/gates/terms";
import { type Gates, gatesOf } from "../../flow/gates/ways";
import { soundsLikeVerdict } from "../../flow/heuristics/words";
import { ownNameOf } from "../../flow/roles";
import type { Unit } from "../../model/unit";
import type { Finding } from "../finding";
import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { sourceOf } from "../../text/site";
import { defineRule } from "../rule";
import { bot, builder, REPORT_TESTS, tool } from "./examples";
import { outcomeAt, pointAtName, witnessed } from "./wording";

const example = (condition: string) =>
  bot(
    [builder("complete: bool"), tool("tests", REPORT_TESTS, "passed: bool")],
    "build -> tests",
    `tests -> done when "${condition}"`,
    "tests -> fail",
  );

export const eitherOrGate = defineRule({
  id: "facade/either-or-gate",
  severity: "warning",
  certainty: "suspected",
  summary: "A condition accepts a model's yes, or another check, in place of a passing check.",
  why: "With `||`, the check counts only when it agrees. When it fails, the other side is enough to ship the work.",
  mend: "Use `&&`, so that both must agree.",
  upstreamHeading: "3. Strict 8-condition AND for completion",
  examples: () => ({
    flagged: [example("passed || outputs.build.complete")],
    quiet: [example("passed && outputs.build.complete")],
  }),
  check(unit, report) {
    const gates = hasKnownEdges(unit) ? gatesOf(unit) : undefined;
    if (!gates) return;
    const reported = new Set<Choice>();
    const found = (choice: Choice, finding: Omit<Finding, "at">) => {
      if (reported.has(choice)) return;
      reported.add(choice);
      const at = choice.passage.text.site(choice.expression.operatorSpan);
      const both = sourceOf(at) === "or" ? "and" : "&&";
      const remedy = suggestion(`Use ${both}`, "The edge is taken only if both sides hold.", [replace(at, both)]);
      report({ ...finding, at, about: choice.passage.node ?? choice.passage.edge, remedies: () => [remedy] });
    };
    const named = ({ name, node }: Field) => `${name} of ${ownNameOf(unit, node)}`;
    for (const bypass of bypassesOf(unit).filter(({ by }) => by === "model")) {
      const { edge, judge, way } = bypass;
      for (const { choice, verdict, model } of overridingChoicesOf(unit, bypass)) {
        found(choice, {
          message: `A yes from ${ownNameOf(unit, model.node)} overrides ${named(verdict)}, so ${outcomeAt(unit, way.landing)} even when the check fails.`,
          ...witnessed(unit, way),
          related: [pointAtName(unit, judge, "the check"), { at: edge.syntax.site, label: "the edge that it decides" }],
        });
      }
    }
    for (const choice of gates.explorer.logic.choices.values()) {
      const [left, right] = [choice.left, choice.right].map((side) =>
        neededBy(gates, side).find((one) => isCheck(gates, one)),
      );
      if (!left || !right || left === right || !lapses(gates, left, right)) continue;
      const [one, other] = [left, right].map(({ fields }) => named(fields[0] as Field));
      found(choice, { message: `Either ${one} or ${other} is enough here, so work that fails one of them goes on.` });
    }
  },
});

const conductOf = ({ explorer }: Gates, { fields }: Question) => explorer.conducts.get(fields[0]?.node ?? "");

/** The answers whose objection makes a condition false. */
function neededBy({ explorer: { logic }, objections }: Gates, side: Condition): Question[] {
  const expanded = logic.expanded(side);
  return questionsIn(logic, expanded).filter((question) => {
    const objection = objections.byQuestion.get(question);
    return objection && possible(logic, and(expanded, objection)) === NEVER;
  });
}

/** Unlike `skipped` or `no_changes`, which are meant as ways round. */
function isCheck(gates: Gates, question: Question): boolean {
  const conduct = conductOf(gates, question);
  if (conduct?.judge !== "check" || !conduct.verdicts.includes(question)) return false;
  return conduct.trusted.includes(question)
    ? soundsLikeVerdict(question.fields[0]?.name ?? "")
    : questionsIn(gates.explorer.logic, conduct.passed).includes(question) &&
        and(conduct.passed, gates.objections.byQuestion.get(question) ?? NEVER) === NEVER;
}

/** Every gate that reads the first verdict lets work through with it failed and the second passed. */
function lapses(gates: Gates, first: Question, second: Question): boolean {
  const { logic } = gates.explorer;
  return [first, second].some((question) => {
    const failed = and(conductOf(gates, question)?.any ?? NEVER, gates.objections.byQuestion.get(question) ?? NEVER);
    const readers = gates.objections.decisions.filter(({ passes }) => questionsIn(logic, passes).includes(question));
    return readers.length > 0 && readers.every(({ passes }) => possible(logic, and(passes, failed)) !== NEVER);
  });
}

/** Each `||` with the check on one side, and on the other a model that the bypassing edge reads. */
export function overridingChoicesOf(
  unit: Unit,
  { edge, judge }: Bypass,
): { choice: Choice; verdict: Field; model: Field }[] {
  const gates = gatesOf(unit) as Gates;
  const { logic } = gates.explorer;
  const read = logic.moves.get(edge.from)?.flatMap(({ when }) => questionsIn(logic, logic.expanded(when))) ?? [];
  const fieldOf = (questions: readonly Question[]) => questions.find((question) => read.includes(question))?.fields[0];
  return [...logic.choices.values()].flatMap((choice) => {
    const [left, right] = [choice.left, choice.right].map((side) => {
      const asked = questionsIn(logic, logic.expanded(side));
      const verdict = fieldOf(asked.filter(({ fields }) => fields[0]?.node === judge));
      const model = fieldOf(asked.filter((one) => conductOf(gates, one)?.judge === "model"));
      // In a chain, only the operator that first brings the two together is at fault.
      const needsCheck = neededBy(gates, side).some(({ fields }) => fields[0]?.node === judge);
      return needsCheck ? { verdict } : verdict && model ? undefined : { verdict, model };
    });
    const [verdict, model] = [left?.verdict ?? right?.verdict, left?.model ?? right?.model];
    return left && right && verdict && model ? { choice, verdict, model } : [];
  });
}
