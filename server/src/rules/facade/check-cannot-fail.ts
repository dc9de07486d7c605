import { shellOf } from "../../embedded/shell/shell";
import type { AndOr, Statement } from "../../embedded/shell/tree";
import { behindAnswer, behindTests } from "../../embedded/summary/dependencies";
import { isKnownUnread } from "../../flow/read-fields";
import { ownName } from "../../flow/roles";
import { fateIn, type Run } from "../../flow/tools/runs";
import { alwaysSucceeds, lastCarrierOf, rescueOf } from "../../flow/tools/status";
import { summaryOf } from "../../flow/tools/summary";
import { alwaysPasses, checksOf, hasPostcondition, isLive, type NamedRun } from "../../flow/tools/tool";
import type { ToolBody } from "../../model/bodies";
import { sliceOf } from "../../text/span";
import { excerpt } from "../../text/words";
import { bodySuggestion, cut } from "../edits/body";
import { checkingStatus } from "../edits/statuses";
import { commandTool } from "../examples";
import type { Finding } from "../finding";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { startWith } from "./shell-options";

const withPostcondition = (test: string) =>
  `${commandTool("git tag v1")}  goal: "The tag exists."\n  postcondition: \`${test}\`\n`;

export const checkCannotFail = defineRule({
  id: "facade/check-cannot-fail",
  severity: "warning",
  certainty: "decided",
  summary: "A check's failure is thrown away, or a postcondition cannot fail.",
  why: "A body has the status of its last command, and runs without `set -e`. After `|| true`, or with another command below it, a failing check leaves a node that succeeds. A postcondition is tried first, so one that always passes keeps the command from ever running.",
  mend: "Drop the `|| true`, start with `set -e`, or print a verdict that an edge tests.",
  upstreamHeading: HEADINGS.stub,
  examples: () => ({
    flagged: [
      commandTool("go test ./... || true"),
      commandTool("npm test\necho finished"),
      withPostcondition("git rev-parse -q --verify v1 || true"),
    ],
    quiet: [
      commandTool("go test ./..."),
      commandTool("set -e\nnpm test\necho finished"),
      commandTool("rm -r build || true\ngo test ./..."),
      withPostcondition("test -f v1.tar && echo ok"),
    ],
  }),
  checkBody(body, report, unit) {
    if (body.namesTool) return;
    if (body.field === "postcondition") {
      const ending = alwaysPasses(body) ? shellOf(body.text).root.statements.at(-1) : undefined;
      if (ending) report(idlePostcondition(body, ending));
    } else if (!hasPostcondition(body.node)) {
      for (const check of checksOf(body)) {
        if (fateIn(body, check.command) === "lost" && !servesOtherwise(body, check) && isKnownUnread(unit, body.node))
          report(lostFailure(body, check));
      }
    }
  },
});

/** It mends what it can, or something else judges what it prints or saves. */
function servesOtherwise(body: ToolBody, run: Run): boolean {
  const { argv, command } = run;
  const summary = summaryOf(body);
  const savesErrors = command.syntax?.command.redirections.some(
    ({ descriptor, operator, target }) => descriptor === "2" && operator !== ">&" && !target.value?.startsWith("/dev/"),
  );
  return (
    argv.some((word) => /^--(?:fix|write|junit-?xml|output-?file)(?:=|$)/i.test(word)) ||
    (argv.includes("eslint") && argv.includes("-o")) ||
    savesErrors ||
    command.syntax?.command.background ||
    /^(?:file|unknown)$/.test(command.stdout) ||
    (command.stdout === "captured" && command.syntax !== undefined) ||
    isLive(body, run) ||
    [behindAnswer(summary), behindTests(summary)].some(({ output }) => output.has(command))
  );
}

/** Cuts an operand, with the operator before it and all that follows. */
const cutFrom = ({ operands, end }: AndOr, operand: Statement | undefined) => [
  cut(operands[operands.indexOf(operand as Statement) - 1]?.end ?? end, end),
];

/** The `|| true` or its like after a check, and the suggestion to drop it. */
export function rescueIn(body: ToolBody, { name, command: { syntax, at } }: NamedRun) {
  const carrier = syntax && at.text === body.text ? lastCarrierOf(syntax.command) : undefined;
  const [rescue, list] = [carrier && rescueOf(carrier), carrier?.parent];
  if (!rescue || list?.kind !== "and-or") return undefined;
  const suffix = `|| ${excerpt(sliceOf(body.text.text, rescue), 30)}`;
  const changes = `A failure of ${name} is no longer turned into success.`;
  return { suffix, remedies: () => bodySuggestion(body, `Drop ${suffix}`, changes, cutFrom(list, rescue)) };
}

function lostFailure(body: ToolBody, check: NamedRun): Finding {
  const {
    name,
    site: at,
    command: { syntax, at: call },
  } = check;
  const carrier = syntax && call.text === body.text ? lastCarrierOf(syntax.command) : undefined;
  const rescue = rescueIn(body, check);
  if (rescue)
    return {
      at,
      message: `If ${name} fails, ${rescue.suffix} hides it and ${ownName(body.node)} succeeds.`,
      remedies: rescue.remedies,
    };
  return {
    at,
    message: `If ${name} fails, the script goes on and ${ownName(body.node)} takes the status of ${carrier ? "its last command" : "the script"}.`,
    remedies: () =>
      carrier
        ? bodySuggestion(
            body,
            "Start with set -e",
            "The first command that fails ends the script and fails the node.",
            startWith(body, "set -e"),
          )
        : checkingStatus(body, call),
  };
}

function idlePostcondition(body: ToolBody, ending: Statement): Finding {
  const last = ending.kind === "and-or" ? ending.operands.at(-1) : ending;
  const before = shellOf(body.text).root.statements.at(-2);
  const changes =
    ending.kind === "and-or"
      ? cutFrom(ending, last)
      : before && alwaysSucceeds(ending)
        ? [cut(before.end, ending.end)]
        : undefined;
  return {
    at: body.text.site(ending),
    message: `This postcondition always passes, so the command of ${ownName(body.node)} never runs.`,
    note: "The engine tries a postcondition first, and skips the command if it holds.",
    remedies: () =>
      bodySuggestion(
        body,
        `Drop the final ${excerpt(sliceOf(body.text.text, last ?? ending), 30)}`,
        "The postcondition has the status of the test before it.",
        changes,
      ),
  };
}
