import { explanationOf } from "../flow/gates/explanation";
import { type Grade, rankOf, strengthOf } from "../flow/gates/grades";
import type { Unit } from "../model/unit";
import { spanning } from "../text/site";
import { type Diagnostic, noticeOf } from "./diagnostic";

/** A workflow in which no work lands has no grade, and so none that is too low. */
export function belowRequiredGrade(unit: Unit, required: Grade | undefined): Diagnostic[] {
  const { workflow } = unit;
  const weakest = workflow && required && strengthOf(unit).weakest;
  if (!weakest || rankOf(weakest.grade) >= rankOf(required)) return [];
  const { reason, story, advice } = explanationOf(unit, weakest);
  const finding = {
    at: spanning(workflow.keyword.site, workflow.name.site),
    message: `The gate is ${weakest.grade}, and botwright.yaml requires ${required}. ${story ? `How bad work lands: ${story}.` : reason}`,
    note: story && `${reason} ${advice}`,
    way: story ? weakest.way : undefined,
  };
  return [noticeOf("facade/below-required-grade", finding, unit)];
}
