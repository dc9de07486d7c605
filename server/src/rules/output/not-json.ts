import { type Call, callsOf, importsOf } from "../../embedded/script/facts";
import { type Script, scriptOf } from "../../embedded/script/script";
import { closerOf, symbolOf } from "../../embedded/script/tokens";
import { innerProgramsOf } from "../../embedded/shell/inner-programs";
import { splitJsonWordsOf } from "../../embedded/shell/json-words";
import type { Shell } from "../../embedded/shell/shell";
import type { Command, Statement } from "../../embedded/shell/tree";
import { gitCommandOf } from "../../flow/tools/commands";
import { type Emitter, emittersOf } from "../../flow/tools/emitters";
import { programArgvOf } from "../../flow/tools/status";
import type { ToolBody } from "../../model/bodies";
import { isJson } from "../../model/values/json-data";
import { refuse, type Remedy } from "../../text/remedy";
import { lastAtMost } from "../../text/search";
import type { Span } from "../../text/span";
import { excerpt } from "../../text/words";
import { bodySuggestion, putAt } from "../edits/body";
import { singleQuoted } from "../edits/quotes";
import { commandTool, scriptTool } from "../examples";
import { HEADINGS } from "../headings";
import { defineRule, type Report } from "../rule";
import {
  heardEmittersOf,
  isFailureMessage,
  printsInParts,
  promisedFields,
  promisingShell,
  withOutput,
} from "./printing";

const example = (tool: string) => withOutput("sha: string", tool);

export const notJson = defineRule({
  id: "output/not-json",
  severity: "error",
  certainty: "decided",
  summary: "A tool declares an output, and prints something that is not a JSON object.",
  why: "The engine fails the node. Before November 2026 it went on, with every declared field empty.",
  mend:
    "Print one JSON object, with `printf`, `jq -n`, `json.dumps` or `JSON.stringify`; or drop `output:`. Where the " +
    "shell only takes the quotes off plain JSON, the safe fix puts it in single quotes.",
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
    const shell = promisingShell(unit, body);
    if (shell) return checkShell(body, shell, report);
    if ((body.language === "python" || body.language === "javascript") && promisedFields(unit, body)) {
      const script = scriptOf(body.text, body.language);
      checkScript(script, report, (object) => serialised(body, script, object));
    }
  },
});

const FAILS = "so the engine fails the node";
const NEEDS_AUTHOR = refuse("needs-values", "Only you know which value belongs in each field.");

function checkShell(body: ToolBody, shell: Shell, report: Report): void {
  const emitters = heardEmittersOf(shell);
  const last = emittersOf(shell).some((emitter) => emitter.isJson)
    ? undefined
    : lastCommandOf(shell.root.statements.at(-1));
  const plain = emitters.find(({ command }) => command === last);
  const name = plain && !isFailureMessage(plain) && plainTextName(plain);
  if (name) {
    const message = `This body ends by printing the plain text of ${name}, not the JSON object that its output: declares, ${FAILS}.`;
    report({ at: body.text.site(plain.command), message, remedies: () => [NEEDS_AUTHOR] });
  }

  for (const { command, printed } of malformedObjectsIn(shell)) {
    const [, only, ...others] = command.words;
    report({
      at: body.text.site(command),
      message: `This prints ${excerpt(printed?.text.text.trim() ?? "")}, which is not JSON, ${FAILS}.`,
      remedies: () => [singleQuoted(body, others.length === 0 ? only : undefined)],
    });
  }

  for (const program of innerProgramsOf(shell)) {
    if (program.language === "shell" || !emitters.some(({ command }) => command === program.command)) continue;
    checkScript(scriptOf(program, program.language), report, () => []);
  }
}

function lastCommandOf(statement: Statement | undefined): Command | undefined {
  if (statement?.kind === "and-or") return lastCommandOf(statement.operands.at(-1));
  if (statement?.kind === "group" || statement?.kind === "subshell")
    return lastCommandOf(statement.body.statements.at(-1));
  if (statement?.kind === "pipeline") return lastCommandOf(statement.stages.at(-1));
  return statement?.kind === "command" ? statement : undefined;
}

const PLAIN = /^(?:wc|ls|date|pwd|pytest|(?:go|cargo|npm) test)(?= |$)/;
const PLAIN_GIT = /^(?:rev-parse|status|diff|commit|ls-files|describe|branch)$/;
const CHANGES_OUTPUT = /^--?[\w-]*(?:format|pretty|json|quiet|silent|output|exit-code|check$)|^-[a-zA-Z]*q|\{|^\+\0/;

function plainTextName({ command, printed }: Emitter): string | undefined {
  const argv = programArgvOf(command);
  // A hole may hold the object, and a bracket or a quote may go on with one that another program began.
  if (printed) return /^(?!null\s*$|\[iterion\])[^\0\]}",:]/.test(printed.text.text.trim()) ? argv[0] : undefined;
  if (argv.some((arg) => CHANGES_OUTPUT.test(arg))) return undefined;
  const [git = "", ...operands] = gitCommandOf(argv);
  // With an operand, `git branch` makes or deletes one.
  if (git === "branch" && operands.some((operand) => !operand.startsWith("-"))) return undefined;
  return PLAIN_GIT.test(git) ? `git ${git}` : PLAIN.exec(argv.join(" "))?.[0];
}

const malformedObjectsIn = (shell: Shell): readonly Emitter[] =>
  (printsInParts(shell) ? [] : heardEmittersOf(shell)).filter(({ command, printed, isJson: opensObject }) => {
    if (!printed || !opensObject || printed.holes.length > 0 || isJson(printed.text.text)) return false;
    // Any escape that is left but \" is one that the shells read in their own ways.
    return !/\\[^"]/.test(printed.text.text) && !splitJsonWordsOf(shell).some((split) => split.command === command);
  });

const FAILING_END = /^;?(?:(?:sys\.|process\.)?exit|raiseSystemExit)\([1-9]/;

/** Each object literal that is the only argument of `print` or `console.log`. An empty one prints as JSON. */
function printedObjectsIn(script: Script): readonly { call: Span; object: Span }[] {
  const { tokens } = script;
  const printer = script.language === "python" ? "print" : "console.log";
  const printsObject = ({ callee, first }: Call) => callee === printer && symbolOf(first) === "{";
  return callsOf(script, /\b(?:print|log)\b/g)
    .filter(printsObject)
    .flatMap((call) => {
      const first = lastAtMost(tokens, call.end - 1, ({ start }) => start) + 1;
      const last = closerOf(tokens, first);
      const [open, close, paren] = [tokens[first], tokens[last], tokens[last + 1]];
      if (!open || !close || !paren || symbolOf(paren) !== ")" || last === first + 1) return [];
      const following = tokens
        .slice(last + 2, last + 9)
        .map(symbolOf)
        .join("");
      if (FAILING_END.test(following)) return [];
      return [{ call: { start: call.start, end: paren.end }, object: { start: open.start, end: close.end } }];
    });
}

function checkScript(script: Script, report: Report, suggestions: (object: Span) => Remedy[]): void {
  const language = script.language === "python" ? "Python" : "Node";
  for (const { call, object } of printedObjectsIn(script)) {
    report({
      at: script.text.site(call),
      message: `${language} prints this object in its own notation, not as JSON, ${FAILS}.`,
      remedies: () => [
        refuse("may-not-serialise", "The object may hold values that JSON cannot."),
        ...suggestions(object),
      ],
    });
  }
}

function serialised(body: ToolBody, script: Script, { start, end }: Span): Remedy[] {
  const writer = script.language === "python" ? "json.dumps" : "JSON.stringify";
  const lacksImport = script.language === "python" && !importsOf(script).some(({ module }) => module === "json");
  const changes = [...(lacksImport ? [putAt(0, "import json\n")] : []), putAt(start, `${writer}(`), putAt(end, ")")];
  return bodySuggestion(body, `Print it with ${writer}`, "The object is printed as JSON.", changes);
}
