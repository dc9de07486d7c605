import { existsSync } from "node:fs";
import { dryRunNode, nodeNamed } from "../dry-run/node/dry-run-node";
import { nodeReportText } from "../dry-run/node/text-report";
import type { Note } from "../dry-run/report";
import type { Styles } from "../dry-run/text-writer";
import { dryRunWorkflow } from "../dry-run/workflow/dry-run-workflow";
import { runToEnd } from "../dry-run/workflow/limits";
import type { WorkflowReport } from "../dry-run/workflow/report";
import { findingsIn, trailText, workflowReportText } from "../dry-run/workflow/text-report";
import { realShellChecker } from "../host/real-shells";
import { absolutePath } from "../host/node-disk";
import { DRY_RUN_CODES } from "../rules/catalogue";
import { visibleLine } from "../text/escape";
import { InputError } from "../text/input-error";
import type { Location } from "../text/site";
import { excerpt } from "../text/words";
import { defineCommand, Exit, type FlagValues } from "./command";
import { botsNamedBy, isFolder, openBot, openWorkspace, shownPath } from "./inputs";
import { annotate } from "./report/github";
import { rangeOf } from "./report/report";
import { type Colour, complain, paintFor, print, printJson, stdout } from "./terminal";
import { readNamedFile, VALUE_FLAGS, valueSources } from "./value-flags";

function terminalStyles(): Styles {
  const paint = paintFor(stdout);
  const style = (colour: Colour) => (text: string) => paint(colour, text);
  return {
    heading: style("bold"),
    faint: style("dim"),
    error: style("red"),
    warning: style("yellow"),
    info: style("cyan"),
  };
}

const FLAGS = {
  node: { value: "NAME", help: "Resolve this node, instead of walking the workflow" },
  ...VALUE_FLAGS,
  witness: { help: "With --node: try each hole with awkward values, and report those that break the body" },
  fixtures: { value: "FILE", help: "Recorded outputs of nodes, or a saved path, as JSON or YAML" },
  path: { value: "NUMBER", help: "Print only this path of the report, as a fixtures file that replays it" },
  strict: { help: "Exit with 1 if the two passes fail; with --node, on a warning too" },
  "strict-search": { help: "As --strict, and also if the search finds a fault" },
  verbose: { help: "List every path and note, and not only the faults" },
  format: { choices: ["text", "json", "github"], help: "How to print the report" },
} as const;

type Flags = FlagValues<typeof FLAGS>;
type Bot = Awaited<ReturnType<typeof openBot>>;

const checkerAndPlace = ({ snapshot, unit }: Bot) => ({
  checker: realShellChecker({ untrusted: [unit.folder] }),
  place: (location: Location) => ({ path: shownPath(location.path), range: rangeOf(snapshot, location) }),
});

async function runNode(bot: Bot, name: string, flags: Flags): Promise<Exit> {
  const stranger =
    (["fixtures", "path", "strict-search", "verbose"] as const).find((flag) => flags[flag]) ??
    (flags.format === "github" && "format github");
  if (stranger) throw new InputError(`--${stranger} is for the whole workflow, and does not go with --node.`);
  const node = nodeNamed(bot.unit, name);
  const report = dryRunNode(bot.unit, node, {
    ...(await valueSources(flags, bot, node)),
    witness: flags.witness,
    ...checkerAndPlace(bot),
  });
  if (flags.format === "json") printJson(report);
  else print(nodeReportText(report, terminalStyles()));
  const fails = ({ severity }: Note) => severity === "error" || (flags.strict && severity === "warning");
  return report.notes.some(fails) ? Exit.found : Exit.ok;
}

async function runWorkflow(bot: Bot, flags: Flags): Promise<Exit> {
  const { snapshot, unit } = bot;
  if (flags.witness) throw new InputError("--witness is for one node: name it with --node NAME.");
  if (flags.fixtures === "-" && flags.values === "-")
    throw new InputError("Only one flag can read the standard input.");
  const sources = await valueSources(flags, bot);
  const fixtures = flags.fixtures === undefined ? undefined : await readNamedFile(snapshot, flags.fixtures);
  const { report } = runToEnd(dryRunWorkflow(snapshot, unit, { sources, fixtures, ...checkerAndPlace(bot) }));
  if (flags.path !== undefined && !report.errors) print(savedPath(report, flags.path));
  else if (flags.format === "json") printJson(report);
  else if (flags.format === "github") annotateReport(report);
  else print(workflowReportText(report, terminalStyles(), flags));
  const fails = flags["strict-search"] ? report.failing || report.search?.failing : flags.strict && report.failing;
  return report.errors || fails ? Exit.found : Exit.ok;
}

function annotateReport(report: WorkflowReport): void {
  for (const error of report.errors ?? []) annotate("error", error.code, error, error.message);
  for (const finding of findingsIn(report)) {
    const { kind, node, detail, doubt, shortest, trail } = finding;
    const { severity } = DRY_RUN_CODES[`dry-run/${kind}`];
    const lines = [`${node}: ${detail}`, doubt, trailText(shortest?.trail ?? trail)].filter(Boolean);
    if (severity !== "hint") annotate(doubt ? "info" : severity, `dry-run/${kind}`, finding, lines.join("\n"));
  }
}

async function runEach(operands: readonly string[], flags: Flags): Promise<Exit> {
  const stranger =
    (["node", "fixtures", "path", "values"] as const).find((flag) => flags[flag] !== undefined) ??
    (flags.format === "json" && "format json");
  if (stranger) throw new InputError(`--${stranger} is for one bot. Name one .bot file.`);
  const workspace = await openWorkspace();
  const walked = new Set<string>();
  let status: Exit = Exit.ok;
  for (const path of botsNamedBy(workspace.snapshot(), operands)) {
    const snapshot = workspace.separateSnapshot();
    const unit = snapshot.unitOf(path);
    if (unit && (!unit.workflow || walked.has(unit.main.path))) continue;
    try {
      if (!unit) throw new InputError("It cannot be read as a bot.");
      walked.add(unit.main.path);
      if (flags.format === "text") print(`${walked.size > 1 ? "\n" : ""}${visibleLine(shownPath(unit.main.path))}\n`);
      if ((await runWorkflow({ snapshot, unit, path }, flags)) !== Exit.ok && status === Exit.ok) status = Exit.found;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      complain(`${shownPath(path)}: ${error.message}`);
      status = Exit.couldNotRun;
    }
  }
  if (walked.size === 0) throw new InputError("No bot with a workflow was found.");
  return status;
}

function savedPath({ paths }: WorkflowReport, number: string): string {
  const path = paths[Number(number) - 1];
  if (!path) throw new InputError(`--path is a number from 1 to ${paths.length}, not "${excerpt(number)}".`);
  return path.fixtures;
}

export const command = defineCommand({
  operands: "PATH…",
  flags: FLAGS,
  examples: [
    "botwright dry-run release.bot --strict",
    "botwright dry-run release.bot --fixtures recorded.yaml --var tag=v1.2",
    "botwright dry-run release.bot --node publish --var tag=v1.2",
    "botwright dry-run release.bot --node publish --values values.yaml --witness",
  ],

  async run(operands, flags) {
    const [first = ""] = operands;
    if (operands.length > 1 || (isFolder(first) && !existsSync(absolutePath(first, "main.bot"))))
      return runEach(operands, flags);
    const bot = await openBot(operands);
    return flags.node === undefined ? runWorkflow(bot, flags) : runNode(bot, flags.node, flags);
  },
});
