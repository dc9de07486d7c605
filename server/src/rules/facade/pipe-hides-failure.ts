import { runsUnseenCode } from "../../embedded/shell/consumers";
import { isFilter } from "../../embedded/shell/invocation";
import type { Shell } from "../../embedded/shell/shell";
import type { Command, Pipeline } from "../../embedded/shell/tree";
import { behindTests } from "../../embedded/summary/dependencies";
import { isKnownUnread } from "../../flow/read-fields";
import { fateIn, type Run, runsOf } from "../../flow/tools/runs";
import { lastCarrierOf, programArgvOf } from "../../flow/tools/status";
import { summaryOf } from "../../flow/tools/summary";
import { checksOf, hasPostcondition } from "../../flow/tools/tool";
import type { ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import { referencesOf } from "../../syntax/strings/template";
import { type Refusal, refuse, type Remedy } from "../../text/remedy";
import { contains } from "../../text/span";
import { bodySuggestion, commandFix } from "../edits/body";
import { setProperty } from "../edits/properties";
import { commandTool } from "../examples";
import { defineRule } from "../rule";
import { startWith } from "./shell-options";

export const pipeHidesFailure = defineRule({
  id: "facade/pipe-hides-failure",
  severity: "warning",
  certainty: "decided",
  summary: "A check is piped into a filter, whose status takes the place of its own.",
  why: "A pipeline has the status of its last command. `false | tail -1` exits 0, even under `set -e`.",
  mend: "Start the body with `set -o pipefail`, as the safe fix does. It refuses under `sh`, where dash stops at that option; when the check is piped into `head`, which can kill a check that would pass; when another stage can fail too, as `grep` does with no match; and when the body has another pipeline, whose status would change too.",
  examples: () => ({
    flagged: [commandTool("go test ./... 2>&1 | tail -20"), commandTool("npm test | tee test.log\nexit $?")],
    quiet: [
      commandTool("set -o pipefail; go test ./... 2>&1 | tail -20"),
      commandTool("go test ./... | grep -q '^ok'"),
    ],
  }),
  checkBody(body, report, unit) {
    for (const { name, site, command } of body.namesTool ? [] : checksOf(body)) {
      const { syntax } = command;
      const pipeline = syntax && lastCarrierOf(syntax.command).parent;
      if (!syntax || pipeline?.kind !== "pipeline" || !/^(?:lost|unknown)$/.test(fateIn(body, command))) continue;
      const filter = runsOf(body).find((run) => run.command.syntax?.command === pipeline.stages.at(-1));
      if (!filter || !isFilter(filter.argv) || !isStatusUsed(unit, body, filter)) continue;
      report({
        at: site,
        message: `If ${name} fails, this pipeline still succeeds, because it has the status of ${filter.argv[0]}.`,
        remedies: () =>
          command.at.text === body.text
            ? remedies(body, syntax.shell, pipeline, syntax.command)
            : [
                refuse(
                  "inner-shell",
                  "Another shell runs this pipeline. Run the check alone, and cut its output afterwards.",
                ),
              ],
      });
    }
  },
});

function isStatusUsed(unit: Unit, body: ToolBody, { command }: Run): boolean {
  const fate = fateIn(body, command);
  if (fate === "answer" || fate === "handled" || behindTests(summaryOf(body)).status.has(command)) return true;
  if (fate !== "stops" || body.field === "postcondition") return fate === "stops";
  if (hasPostcondition(body.node)) return false;
  // A log that a later node reads has to arrive when the check fails.
  return !/^(?:inherited|captured)$/.test(command.stdout) || isKnownUnread(unit, body.node);
}

const stopsReading = ([program, ...args]: readonly string[]) =>
  program === "head" || (program === "sed" && args.some((word) => /[\d/;{]\s*[qQ]\s*(?:[;}]|$)/.test(word)));

/** With pipefail, these would fail the pipeline although the check passed. */
function stageRefusal({ stages }: Pipeline, check: Command): Refusal | undefined {
  const others = stages.filter((stage) => !contains(stage, check)).map(programArgvOf);
  const early = others.find(stopsReading)?.[0];
  if (early) {
    const detail = `${early} closes the pipe early, so with pipefail a passing check could fail. Use tail.`;
    return refuse("head-kills-check", detail);
  }
  // A stage before the check is killed if the check ends without reading all of it.
  const isFed = stages.findIndex((stage) => contains(stage, check)) > 0;
  const failing = others.find((argv) => isFed || !isFilter(argv));
  if (!failing) return undefined;
  const detail = `With pipefail, ${failing[0] ?? "another stage"} could fail the pipeline although the check passed.`;
  return refuse("stage-may-fail", detail);
}

function remedies(body: ToolBody, shell: Shell, pipeline: Pipeline, check: Command): Remedy[] {
  const title = "Start with set -o pipefail";
  const changes = startWith(body, "set -o pipefail");
  const effect = "Every pipeline in the body fails if any of its commands does.";
  const refusal = stageRefusal(pipeline, check);
  if (refusal) return [refusal];
  if (body.language === "sh") {
    return [
      refuse("needs-bash", "This script runs under sh, and dash stops at set -o pipefail."),
      ...bodySuggestion(body, "Run it under bash, with set -o pipefail", effect, changes, [
        setProperty(body.node.declaration, "language", "bash"),
      ]),
    ];
  }
  const isAllSeen =
    shell.unknown.length === 0 &&
    !shell.commands.some(runsUnseenCode) &&
    !referencesOf(body.text).some(({ raw }) => raw);
  if (isAllSeen && shell.nodes.every((node) => node.kind !== "pipeline" || node === pipeline)) {
    return [commandFix(body, title, changes)];
  }
  return [
    refuse("other-pipeline", "pipefail would also change the status of the body's other pipelines."),
    ...bodySuggestion(body, title, effect, changes),
  ];
}
