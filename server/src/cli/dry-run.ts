import { dryRunNode, nodeNamed } from "../dry-run/node/dry-run-node";
import { nodeReportText, type Styles } from "../dry-run/node/text-report";
import type { Note } from "../dry-run/report";
import { realShellChecker } from "../host/real-shells";
import { InputError } from "../text/input-error";
import { defineCommand, Exit } from "./command";
import { openBot, shownPath } from "./inputs";
import { rangeOf } from "./report/report";
import { type Colour, paintFor, print, printJson } from "./terminal";
import { VALUE_FLAGS, valueSources } from "./value-flags";

function terminalStyles(): Styles {
  const paint = paintFor(process.stdout);
  const style = (colour: Colour) => (text: string) => paint(colour, text);
  return {
    heading: style("bold"),
    faint: style("dim"),
    error: style("red"),
    warning: style("yellow"),
    info: style("cyan"),
  };
}

export const command = defineCommand({
  operands: "FILE",
  flags: {
    node: { value: "NAME", help: "The node to resolve" },
    ...VALUE_FLAGS,
    witness: { help: "Try each hole with awkward values, and report those that break the body" },
    strict: { help: "Exit with 1 on a warning too" },
    format: { choices: ["text", "json"], help: "How to print the report" },
  },
  examples: [
    "botwright dry-run release.bot --node publish --var tag=v1.2",
    "botwright dry-run release.bot --node publish --values values.yaml --witness",
  ],

  async run(operands, flags) {
    const bot = await openBot(operands);
    const { snapshot, unit } = bot;
    if (flags.node === undefined) throw new InputError("Name the node to resolve with --node NAME.");
    const node = nodeNamed(unit, flags.node);
    const report = dryRunNode(unit, node, {
      ...(await valueSources(flags, bot, node)),
      witness: flags.witness,
      checker: realShellChecker({ untrusted: [unit.folder] }),
      place: (location) => ({ path: shownPath(location.path), range: rangeOf(snapshot, location) }),
    });
    if (flags.format === "json") printJson(report);
    else print(nodeReportText(report, terminalStyles()));
    const fails = ({ severity }: Note) => severity === "error" || (flags.strict && severity === "warning");
    return report.notes.some(fails) ? Exit.found : Exit.ok;
  },
});
