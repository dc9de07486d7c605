import { dryRunNode, nodeNamed } from "../dry-run/node/dry-run-node";
import { nodeReportText } from "../dry-run/node/text-report";
import type { Note } from "../dry-run/report";
import type { Styles } from "../dry-run/text-writer";
import { dryRunWorkflow } from "../dry-run/workflow/dry-run-workflow";
import { runToEnd } from "../dry-run/workflow/limits";
import type { WorkflowReport } from "../dry-run/workflow/report";
import { workflowReportText } from "../dry-run/workflow/text-report";
import { realShellChecker } from "../host/real-shells";
import { InputError } from "../text/input-error";
import type { Location } from "../text/site";
import { excerpt } from "../text/words";
import { defineCommand, Exit, type FlagValues } from "./command";
import { openBot, shownPath } from "./inputs";
import { rangeOf } from "./report/report";
import { type Colour, paintFor, print, printJson, stdout } from "./terminal";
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
  format: { choices: ["text", "json"], help: "How to print the report" },
} as const;

type Flags = FlagValues<typeof FLAGS>;
type Bot = Awaited<ReturnType<typeof openBot>>;

const checkerAndPlace = ({ snapshot, unit }: Bot) => ({
  checker: realShellChecker({ untrusted: [unit.folder] }),
  place: (location: Location) => ({ path: shownPath(location.path), range: rangeOf(snapshot, location) }),
});

async function runNode(bot: Bot, name: string, flags: Flags): Promise<Exit> {
  const stranger = (["fixtures", "path", "strict-search"] as const).find((flag) => flags[flag]);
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
  else print(workflowReportText(report, terminalStyles()));
  const fails = flags["strict-search"] ? report.failing || report.search?.failing : flags.strict && report.failing;
  return report.errors || fails ? Exit.found : Exit.ok;
}

function savedPath({ paths }: WorkflowReport, number: string): string {
  const path = paths[Number(number) - 1];
  if (!path) throw new InputError(`--path is a number from 1 to ${paths.length}, not "${excerpt(number)}".`);
  return path.fixtures;
}

export const command = defineCommand({
  operands: "FILE",
  flags: FLAGS,
  examples: [
    "botwright dry-run release.bot --strict",
    "botwright dry-run release.bot --fixtures recorded.yaml --var tag=v1.2",
    "botwright dry-run release.bot --node publish --var tag=v1.2",
    "botwright dry-run release.bot --node publish --values values.yaml --witness",
  ],

  async run(operands, flags) {
    const bot = await openBot(operands);
    return flags.node === undefined ? runWorkflow(bot, flags) : runNode(bot, flags.node, flags);
  },
});
