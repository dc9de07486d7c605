import { firstFreeLineOf, pythonImportsOf } from "../../embedded/python/imports";
import { ancestorsOf } from "../../embedded/shell/tree";
import type { Exit, Print } from "../../embedded/summary/summary";
import { canBoth } from "../../embedded/summary/values/conditions";
import { sketchOf } from "../../embedded/summary/values/texts";
import { siteOf } from "../../embedded/summary/values/values";
import { summaryOf } from "../../flow/tools/summary";
import type { ToolBody } from "../../model/bodies";
import { refuse, type Remedy } from "../../text/remedy";
import { sliceOf } from "../../text/span";
import { bodySuggestion, commandFix, put, putAt } from "../edits/body";
import { changesIn, shellCommandAt } from "../edits/located";
import { commandTool, scriptTool } from "../examples";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { withOutput } from "./printing";
import {
  answeringExitsOf,
  isFailureMessage,
  isPlainText,
  mayBeAnswer,
  onePerPlace,
  placeOfPrint,
  printerAt,
} from "./prints";
import { talkOf } from "./talkative";

const example = (body: string) => withOutput("saved: bool", commandTool(`${body}\necho '{"saved":true}'`));

export const stdoutNoise = defineRule({
  id: "output/stdout-noise",
  severity: "error",
  certainty: "decided",
  summary: "Something prints text beside the tool's JSON.",
  why: "The engine parses the whole of stdout as one JSON object. One line of anything else fails the node. It is a warning where the text may be empty.",
  mend: "Send that text to stderr, which is logged. The safe fix adds `>&2`, unless the command already has a redirection.",
  upstreamHeading: HEADINGS.output,
  examples: () => ({
    flagged: [
      example("git commit -am update"),
      example("echo saving"),
      withOutput("saved: bool", scriptTool("py", "import json\nprint('saving')\nprint(json.dumps({'saved': True}))")),
    ],
    quiet: [
      example("git commit -am update >&2"),
      example("git commit -qam update"),
      example("echo '[iterion] attachment=report.md'"),
      example("if [ ! -d src ]; then echo missing; exit 1; fi"),
    ],
  }),
  checkBody(body, report, unit) {
    const noises = answeringExitsOf(unit, body).flatMap((exit) => noisesOf(body, exit));
    for (const { print, answer, name, isSure } of onePerPlace(noises, (noise) => placeOfPrint(noise.print))) {
      report({
        at: siteOf(placeOfPrint(print)),
        severity: isSure ? undefined : "warning",
        message: isSure
          ? `${name} prints to stdout beside the JSON, so the engine cannot parse the output and fails the node.`
          : `If ${name} prints anything here, the engine cannot parse the JSON beside it and fails the node.`,
        related: [{ at: siteOf(answer.at), label: "the JSON is printed here" }],
        remedies: () => toStderr(body, print),
      });
    }
  },
});

function noisesOf(body: ToolBody, { prints, output }: Exit) {
  const answers = prints.filter(mayBeAnswer);
  // An object that is printed in parts has no one print that is the answer.
  if (
    output.kind === "object"
      ? output.others.length === 0
      : answers.some(({ value }) => !/^\s*(?:\0|\{.*\})\s*$/s.test(sketchOf(value, "\0")))
  )
    return [];
  return prints.flatMap((print) => {
    const answer = answers.find((other) => other !== print && canBoth(other.when, print.when));
    if (!answer || answers.includes(print) || isFailureMessage(body, print)) return [];
    const talk = print.command && talkOf(print.command);
    if (print.command) return talk ? { print, answer, ...talk } : [];
    const isOwn =
      output.kind === "object" &&
      output.others.includes(print) &&
      !summaryOf(body).unread.some(({ at }) => at === print.at);
    const isSure = isPlainText(print);
    return isSure || (isOwn && !shellCommandAt(body, print.at))
      ? { print, answer, name: printerAt(print.at), isSure }
      : [];
  });
}

const LOGGED = "What it prints is logged, and is no longer output.";

/** The edit to a call in Python or JavaScript. */
function loggingInstead({ at, command }: Print) {
  const source = sliceOf(at.text.text, at);
  const callee = printerAt(at);
  const last = at.start + source.replace(/[,\s]*\)$/, "").length;
  if (command) return /^subprocess\.(?:run|call|check_call)$/.test(callee) ? [putAt(last, ", stdout=2")] : undefined;
  if (callee === "print") return /\bfile\s*=|^print\(\)/.test(source) ? undefined : [putAt(last, ", file=sys.stderr")];
  const logging = callee.replace(/^console\.\w+$/, "console.error").replace(".stdout.", ".stderr.");
  return logging === callee ? undefined : [put({ start: at.start, end: at.start + callee.length }, logging)];
}

function toStderr(body: ToolBody, print: Print): Remedy[] {
  const title = "Send it to stderr";
  const { at } = print;
  const command = shellCommandAt(body, at);
  if (!command) {
    const changes = loggingInstead(print);
    const code = { text: at.text, gaps: [] };
    const lacksImport = printerAt(at) === "print" && !pythonImportsOf(code).includes("sys");
    const imports = lacksImport ? [putAt(firstFreeLineOf(code), "import sys\n")] : [];
    return bodySuggestion(body, title, LOGGED, changes && changesIn(body, at.text, [...imports, ...changes]));
  }
  const { words, redirections, end } = command;
  const afterWords = words.at(-1)?.end ?? end;
  const change = [putAt(afterWords, " >&2")];
  const isInFunction = ancestorsOf(command).some(({ kind }) => kind === "function");
  if (isInFunction)
    return [
      refuse("in-function", "Another call of this function may capture what it prints."),
      ...bodySuggestion(body, title, LOGGED, change),
    ];
  if (redirections.length === 0) return [commandFix(body, title, change)];
  return [
    refuse("has-redirection", "The command already has a redirection, and their order decides where each stream goes."),
    ...bodySuggestion(body, title, LOGGED, redirections.every(({ start }) => start >= afterWords) ? change : undefined),
  ];
}
