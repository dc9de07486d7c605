import type { Command } from "../../embedded/shell/tree";
import { siteOf } from "../../embedded/summary/values/values";
import { wayPast } from "../../flow/gates/faults";
import { gatingVerdictsOf, constantVerdictOf, unheededProgramOf } from "../../flow/weak-verdicts";
import { soundsLikeVerdict } from "../../flow/heuristics/words";
import { listOf } from "../../text/words";
import { ownName } from "../../flow/roles";
import { alwaysSucceeds, siblingOf } from "../../flow/tools/status";
import { checksOf } from "../../flow/tools/tool";
import type { ToolBody } from "../../model/bodies";
import type { TextEdit } from "../../text/edits";
import { sliceOf } from "../../text/span";
import { bodySuggestion, putAt } from "../edits/body";
import { shellCommandAt } from "../edits/located";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { rescueIn } from "./check-cannot-fail";
import { bot, decides, REPORT_TESTS, tool } from "./examples";
import { witnessed } from "./wording";

const example = (body: string) => bot([tool("tests", body, "passed: bool")], ...decides("tests", "passed"));

export const constantVerdict = defineRule({
  id: "facade/constant-verdict",
  severity: "warning",
  certainty: "decided",
  summary: "An edge tests a verdict that the tool always prints as `true`, or as the status 0.",
  why: "Every way through the body prints the same pass, whatever failed before it, as after `|| true` or an `except` that sets it. The gate is always open.",
  mend: "Print `true` or `false` according to the check's exit status.",
  upstreamHeading: HEADINGS.stub,
  examples: () => ({
    flagged: [
      example(`go test ./... >&2\necho '{"passed":true}'`),
      bot(
        [tool("tests", `go test ./... >&2 || true\necho "{\\"status\\":$?}"`, "status: int")],
        'tests -> done when "status == 0"',
        "tests -> fail",
      ),
    ],
    quiet: [example(REPORT_TESTS), example(`go test ./... >&2 && echo '{"passed":true}'`)],
  }),
  checkBody(body, report, unit) {
    if (body.field === "postcondition") return;
    for (const field of gatingVerdictsOf(unit, body.node)) {
      const constant = constantVerdictOf(body.node, field);
      if (!constant) continue;
      const { at } = constant;
      return report({
        at: siteOf(at),
        message: `${ownName(body.node)} prints ${field} as ${constant.value} whatever happened, so the condition that reads it decides nothing.`,
        ...witnessed(unit, wayPast(unit, body.node.name)),
        remedies: () =>
          constant.value === 0
            ? checksOf(body).flatMap((check) => rescueIn(body, check)?.remedies() ?? [])
            : bodySuggestion(
                body,
                `Set ${field} from the status of the command before`,
                `${field} is false when that command fails.`,
                branchOnStatus(body, shellCommandAt(body, at), field),
              ),
      });
    }
    const verdicts = gatingVerdictsOf(unit, body.node);
    const run = verdicts.every(soundsLikeVerdict) ? unheededProgramOf(body.node, verdicts) : undefined;
    if (!run) return;
    report({
      at: run.site,
      message: `Whatever status this ends with, ${ownName(body.node)} can still print ${listOf(verdicts)} as true.`,
      ...witnessed(unit, wayPast(unit, body.node.name)),
    });
  },
});

/** Turns `check; echo …true…` into an `if` that prints `false` too. */
function branchOnStatus(body: ToolBody, command: Command | undefined, field: string): TextEdit[] | undefined {
  const check = command && siblingOf(command, -1);
  if (!command || !check || check.background || alwaysSucceeds(check) || check.kind === "function") return undefined;
  const { text } = body.text;
  const yes = sliceOf(text, command);
  const no = yes.replace(/(\w+)(\\*"\s*:\s*)true/g, (all, name: string, colon: string) =>
    name === field ? `${name}${colon}false` : all,
  );
  if (no === yes || command.redirections.some(({ heredoc }) => heredoc)) return undefined;
  const start = check.negated ? text.lastIndexOf("!", check.start) : check.start;
  return [putAt(start, "if "), putAt(command.start, "then "), putAt(command.end, `; else ${no}; fi`)];
}
