import { runsUnseenCode } from "../../embedded/shell/consumers";
import type { Shell } from "../../embedded/shell/shell";
import type { Command, Pipeline } from "../../embedded/shell/tree";
import { isKnownUnread } from "../../flow/read-fields";
import { isFilter } from "../../flow/tools/commands";
import { destinationOf } from "../../flow/tools/emitters";
import {
  isTested,
  isUnderErrexit,
  keepsPipeStatus,
  lastCarrierOf,
  programArgvOf,
  rescueOf,
} from "../../flow/tools/status";
import { checksOf, hasPostcondition, shellOfBody } from "../../flow/tools/tool";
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
    const shell = shellOfBody(body);
    if (!shell || keepsPipeStatus(shell)) return;
    for (const { name, command, program } of checksOf(body)) {
      const pipeline = command && !program.startedBy ? pipelineFedBy(command) : undefined;
      const filter = programArgvOf(pipeline?.stages.at(-1) ?? shell.root);
      if (
        !command ||
        !pipeline ||
        !isFilter(filter) ||
        decidesStatus(filter) ||
        !isStatusUsed(unit, body, shell, pipeline)
      )
        continue;
      report({
        at: body.text.site(command),
        message: `If ${name} fails, this pipeline still succeeds, because it has the status of ${filter[0]}.`,
        remedies: () => remedies(body, shell, pipeline, command),
      });
    }
  },
});

/** The pipeline in which the check, or a block that ends with it, is not the last stage. */
function pipelineFedBy(command: Command): Pipeline | undefined {
  const { parent } = lastCarrierOf(command);
  return parent?.kind === "pipeline" ? parent : undefined;
}

/** An `awk` program can read the log and fail. */
const decidesStatus = ([program, ...args]: readonly string[]) =>
  program === "awk" && args.some((word) => /\bexit\b/.test(word));

function isStatusUsed(unit: Unit, body: ToolBody, shell: Shell, pipeline: Pipeline): boolean {
  if (isTested(pipeline)) return true;
  const carrier = lastCarrierOf(pipeline);
  const endsBody = !carrier.parent || (isUnderErrexit(shell, pipeline) && !rescueOf(carrier));
  if (!endsBody || body.field === "postcondition") return endsBody;
  if (hasPostcondition(body.node)) return false;
  // A log that a later node reads has to arrive when the check fails.
  const mayBeLog =
    !carrier.parent || /^(?:stdout|captured)$/.test(destinationOf(shell, pipeline.stages.at(-1) ?? pipeline));
  return !mayBeLog || isKnownUnread(unit, body.node);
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
  const failing = others.find((argv) => isFed || (!isFilter(argv) && argv[0] !== "uniq"));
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
