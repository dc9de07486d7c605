import { type Context, contextAt } from "../../embedded/shell/context";
import { shellOf } from "../../embedded/shell/shell";
import { isShell, type ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import { type BracedForm, bracedFormsOf } from "../../syntax/strings/braced-forms";
import { turnOffExpansion } from "../edits/body";
import type { Finding } from "../finding";
import type { Hooks } from "../hooks";
import { defineRule, type Report, type Rule } from "../rule";

/** A `${…}` that the engine reads before the body runs. */
export interface FormUse {
  readonly body: ToolBody;
  readonly form: BracedForm;
  /** Absent outside shell, and where the shell text could not be read. */
  readonly context?: Context;
  /** Left alone by the engine, it would be a read of a shell variable. */
  readonly isShellRead: boolean;
}

export interface FormRule extends Omit<Rule, keyof Hooks<Report> | "overlaps"> {
  judge(use: FormUse, unit: Unit): Omit<Finding, "at"> | undefined;
}

const usesOf = (body: ToolBody): readonly FormUse[] =>
  (body.expandsEnvironment ? bracedFormsOf(body.text) : []).map((form) => {
    const context = isShell(body) ? contextAt(shellOf(body.text), form) : undefined;
    return {
      body,
      form,
      context,
      isShellRead: context?.node?.kind === "parameter" && context.node.start === form.start,
    };
  });

/** Makes rules of which only the first that objects to a form reports it. */
export function firstMatchWins(rules: readonly FormRule[]): Rule[] {
  return rules.map((rule, index) => {
    const earlier = rules.slice(0, index);
    return defineRule({
      ...rule,
      overlaps: ["C188", "C315"],
      checkBody(body, report, unit) {
        for (const use of usesOf(body)) {
          const finding = rule.judge(use, unit);
          if (!finding || earlier.some((other) => other.judge(use, unit))) continue;
          const remedies = () => [...(finding.remedies?.() ?? []), turnOffExpansion(body)];
          report({ ...finding, at: body.text.site(use.form), remedies });
        }
      },
    });
  });
}
