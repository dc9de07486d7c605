import { firstFreeLineOf, pythonImportsOf } from "../../embedded/python/imports";
import { splitJsonWordsOf } from "../../embedded/shell/json-words";
import { shellOf } from "../../embedded/shell/shell";
import type { Exit, Print } from "../../embedded/summary/summary";
import { sketchOf, textPartsOf } from "../../embedded/summary/values/texts";
import { siteOf, typeOf } from "../../embedded/summary/values/values";
import type { ToolBody } from "../../model/bodies";
import { refuse, type Remedy } from "../../text/remedy";
import { sliceOf } from "../../text/span";
import { excerpt } from "../../text/words";
import { bodySuggestion, putAt } from "../edits/body";
import { changesIn, shellCommandAt } from "../edits/located";
import { singleQuoted } from "../edits/quotes";
import { commandTool, scriptTool } from "../examples";
import type { Finding } from "../finding";
import { HEADINGS } from "../headings";
import type { Unit } from "../../model/unit";
import { answerAfterCommit } from "./commit-answer";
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

const example = (tool: string) => withOutput("sha: string", tool);

export const notJson = defineRule({
  id: "output/not-json",
  severity: "error",
  certainty: "decided",
  summary: "A tool declares an output, and prints something that is not a JSON object.",
  why: "The engine fails the node. Before November 2026 it went on, with every declared field empty.",
  mend:
    "Print one JSON object, with `printf`, `jq -n`, `json.dumps` or `JSON.stringify`; or drop `output:`. Where the " +
    "shell only takes the quotes off plain JSON, the safe fix puts it in single quotes. After a `git commit`, a suggestion prints the answer.",
  upstreamHeading: HEADINGS.output,
  examples: () => ({
    flagged: [
      example(commandTool("git rev-parse HEAD")),
      example(commandTool('echo {"sha":"abc"}')),
      example(scriptTool("js", "console.log({ sha: 'abc' })")),
    ],
    quiet: [
      example(commandTool(`printf '{"sha":"%s"}' "$(git rev-parse HEAD)"`)),
      example(commandTool("./report --json")),
      example(scriptTool("py", "import sys\nprint({'step': 1}, file=sys.stderr)")),
      commandTool("git rev-parse HEAD"),
    ],
  }),
  checkBody(body, report, unit) {
    const exits = answeringExitsOf(unit, body);
    const hasAnswer = exits.some(({ prints }) => prints.some(mayBeAnswer));
    const faults = exits.flatMap((exit) => faultOf(unit, body, exit, hasAnswer) ?? []);
    for (const { print, finding } of onePerPlace(faults, (fault) => placeOfPrint(fault.print))) {
      report({ at: siteOf(placeOfPrint(print)), ...finding });
    }
  },
});

const FAILS = "so the engine fails the node";
const NEEDS_AUTHOR = refuse("needs-values", "Only you know which value belongs in each field.");

function faultOf(
  unit: Unit,
  body: ToolBody,
  { prints, output }: Exit,
  hasAnswer: boolean,
): { print: Print; finding: Omit<Finding, "at"> } | undefined {
  if (output.kind === "object" || output.kind === "blank") return undefined;
  const answers = prints.filter(mayBeAnswer);
  const print = answers.at(-1) ?? prints.at(-1);
  if (!print || isFailureMessage(body, print)) return undefined;
  const fault = (message: string, remedies: () => Remedy[] = () => [NEEDS_AUTHOR]) => ({
    print,
    finding: { message: `${message}, ${FAILS}.`, remedies },
  });
  const [first] = textPartsOf(print.value);
  const type = first?.kind === "encoded" ? typeOf(first.value) : undefined;
  if (first?.kind === "encoded" && first.format === "display" && type === "object") {
    return output.kind === "other"
      ? fault("This prints the object in its language's own notation, not as JSON", () => serialised(body, print))
      : undefined;
  }
  if (answers.length === 0) {
    const talk = print.command && !hasAnswer ? talkOf(print.command) : undefined;
    const name =
      talk && !talk.mayBeJson
        ? talk.name
        : output.kind === "other" && isPlainText(print)
          ? printerAt(print.at)
          : undefined;
    return name === undefined
      ? undefined
      : fault(
          `This body ends by printing the plain text of ${name}, not the JSON object that its output: declares`,
          () => [NEEDS_AUTHOR, ...answerAfterCommit(unit, body, print)],
        );
  }
  if (output.kind !== "other" || prints.some((other) => !answers.includes(other) && isPlainText(other)))
    return undefined;
  if (answers.length > 1) return output.at === print.at ? fault("This prints a second JSON object") : undefined;
  if (type) return fault(`This prints a JSON ${type === "integer" ? "number" : type}, not an object`);
  const command = shellCommandAt(body, print.at);
  if (command && splitJsonWordsOf(shellOf(body.text)).some((split) => split.command === command)) return undefined;
  const [, only, ...others] = command?.words ?? [];
  return fault(`This prints ${excerpt(sketchOf(print.value, "…").trim())}, which is not JSON`, () => [
    singleQuoted(body, others.length === 0 ? only : undefined),
  ]);
}

function serialised(body: ToolBody, { at }: Print): Remedy[] {
  const callee = printerAt(at);
  const writer = callee === "print" ? "json.dumps" : "JSON.stringify";
  const code = { text: at.text, gaps: [] };
  const imports =
    callee === "print" && !pythonImportsOf(code).includes("json")
      ? [putAt(firstFreeLineOf(code), "import json\n")]
      : [];
  const isPlain = /^(?:print|console\.log)\((?:\w+|\{.*\})\)$/s.test(sliceOf(at.text.text, at));
  const changes = [...imports, putAt(at.start + callee.length + 1, `${writer}(`), putAt(at.end - 1, ")")];
  return [
    refuse("may-not-serialise", "The object may hold values that JSON cannot."),
    ...bodySuggestion(
      body,
      `Print it with ${writer}`,
      "The object is printed as JSON.",
      isPlain ? changesIn(body, at.text, changes) : undefined,
    ),
  ];
}
