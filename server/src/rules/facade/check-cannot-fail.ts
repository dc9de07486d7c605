import type { Shell } from "../../embedded/shell/shell";
import type { AndOr, Command, ShellNode, Statement } from "../../embedded/shell/tree";
import { isKnownUnread } from "../../flow/read-fields";
import { ownName } from "../../flow/roles";
import { type Argv } from "../../flow/tools/commands";
import { destinationOf, staticTextOf } from "../../flow/tools/emitters";
import {
  alwaysSucceeds,
  canFailShell,
  forcedSuccessOf,
  isBackground,
  isNegated,
  isStatusReadAfter,
  lastCarrierOf,
  rescueOf,
} from "../../flow/tools/status";
import { checksOf, hasPostcondition, shellOfBody } from "../../flow/tools/tool";
import type { ToolBody } from "../../model/bodies";
import { sliceOf } from "../../text/span";
import { excerpt } from "../../text/words";
import { bodySuggestion, cut } from "../edits/body";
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
    const shell = shellOfBody(body);
    if (!shell || shell.unknown.length > 0) return;
    if (body.field === "postcondition") {
      const ending = forcedSuccessOf(shell);
      if (ending) report(idlePostcondition(body, shell, ending));
    } else if (!hasPostcondition(body.node)) {
      for (const { name, command, program, argv } of checksOf(body)) {
        if (!command || program.startedBy || servesOtherwise(command, argv)) continue;
        const finding = lostFailure(body, shell, command, name);
        if (finding && isKnownUnread(unit, body.node)) report(finding);
      }
    }
  },
});

/** It mends what it can, or saves its errors or a report for something else to judge. */
const servesOtherwise = ({ redirections }: Command, argv: Argv) =>
  argv.some((word) => /^--(?:fix|write|junit-?xml|output-?file)(?:=|$)/i.test(word)) ||
  (argv.includes("eslint") && argv.includes("-o")) ||
  redirections.some(
    ({ descriptor, operator, target }) => descriptor === "2" && operator !== ">&" && !target.value?.startsWith("/dev/"),
  );

/** Cuts an operand, with the operator before it and all that follows. */
const cutFrom = ({ operands, end }: AndOr, operand: Statement | undefined) => [
  cut(operands[operands.indexOf(operand as Statement) - 1]?.end ?? end, end),
];

function lostFailure(body: ToolBody, shell: Shell, command: Command, name: string): Finding | undefined {
  if (!/^(?:stdout|stderr|nowhere)$/.test(destinationOf(shell, command)) || canFailShell(shell, command))
    return undefined;
  const at = body.text.site(command);
  const carrier = lastCarrierOf(command);
  const rescue = rescueOf(carrier);
  const list = carrier.parent;
  if (rescue && list?.kind === "and-or") {
    if (!swallows(shell, rescue)) return undefined;
    const suffix = `|| ${excerpt(sliceOf(body.text.text, rescue), 30)}`;
    return {
      at,
      message: `If ${name} fails, ${suffix} hides it and ${ownName(body.node)} succeeds.`,
      remedies: () =>
        bodySuggestion(
          body,
          `Drop ${suffix}`,
          `A failure of ${name} is no longer turned into success.`,
          cutFrom(list, rescue),
        ),
    };
  }
  if (!isPassedOver(shell, carrier)) return undefined;
  return {
    at,
    message: `If ${name} fails, the script goes on and ${ownName(body.node)} takes the status of its last command.`,
    remedies: () =>
      bodySuggestion(
        body,
        "Start with set -e",
        "The first command that fails ends the script and fails the node.",
        startWith(body, "set -e"),
      ),
  };
}

/** It succeeds, and reports no verdict of its own. */
function swallows(shell: Shell, rescue: Statement): boolean {
  if (rescue.kind !== "command" || !alwaysSucceeds(rescue)) return false;
  if (rescue.name !== "echo" && rescue.name !== "printf") return true;
  const printed = staticTextOf(shell, rescue)?.text.text;
  return (
    printed !== undefined && !/^\s*[{\0]/.test(printed) && /^(?:stdout|stderr)$/.test(destinationOf(shell, rescue))
  );
}

const isPassedOver = (shell: Shell, node: ShellNode) =>
  node.parent === shell.root && !isStatusReadAfter(node) && !isBackground(node) && !isNegated(node);

function idlePostcondition(body: ToolBody, shell: Shell, ending: Statement): Finding {
  const last = ending.kind === "and-or" ? ending.operands.at(-1) : ending;
  const before = shell.root.statements.at(-2);
  const changes = ending.kind === "and-or" ? cutFrom(ending, last) : before && [cut(before.end, ending.end)];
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
