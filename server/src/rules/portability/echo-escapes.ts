import { type Shell, shellOf } from "../../embedded/shell/shell";
import { fillersOf, pipelinesIn } from "../../embedded/shell/sources";
import { isQuoted, isText, piecesOf, type Statement, textOf, type Word } from "../../embedded/shell/tree";
import { destinationOf } from "../../flow/tools/emitters";
import { programArgvOf } from "../../flow/tools/status";
import type { Body } from "../../model/bodies";
import { isJson } from "../../model/values/json-data";
import { refuse, type Remedy } from "../../text/remedy";
import { bodySuggestion, commandFix, put, putAt } from "../edits/body";
import { scriptTool } from "../examples";
import { defineRule, type Report } from "../rule";

export const echoEscapes = defineRule({
  id: "portability/echo-escapes",
  severity: "warning",
  certainty: "decided",
  summary: "An `sh` script gives `echo` a backslash escape, JSON, or `-e`.",
  why: "dash's `echo` turns `\\n` into a line end, which corrupts JSON, and it prints `-e` as text. bash's does neither.",
  mend: "Use `printf`. The safe fix writes `printf '%s\\n'` where the only argument is quoted JSON, printed as the tool's output or piped to `jq`.",
  upstreamHeading: "Shell portability for tool nodes",
  examples: () => ({
    flagged: [scriptTool("sh", 'J=$(jq -c . result.json)\necho "$J"'), scriptTool("sh", "echo -e 'a\\tb' > row.tsv")],
    quiet: [
      scriptTool("sh", "J=$(jq -c . result.json)\nprintf '%s\\n' \"$J\""),
      scriptTool("bash", "echo -e 'a\\tb' > row.tsv"),
      scriptTool("sh", 'echo "$(jq -r .name a.json) has $(jq length a.json)"'),
    ],
  }),
  checkBody: check,
  checkSetup: check,
});

const hasEscape = (word: Word) => /\\[ntc]/.test(textOf(word, " "));

/** Raw output is no JSON, and a count holds no backslash. */
function printsJson(stage: Statement | undefined): boolean {
  const [program, ...args] = stage ? programArgvOf(stage) : [];
  return program === "jq" && !args.some((arg) => /^-[a-zA-Z]*[rj]|^--(?:raw|join)-output|\blength\s*$/.test(arg));
}

const isFromJq = (shell: Shell, word: Word) =>
  piecesOf(word)
    .flatMap((piece) => fillersOf(shell, piece))
    .flatMap(pipelinesIn)
    .some((stages) => printsJson(stages.at(-1)));

function check(body: Body, report: Report): void {
  if (body.language !== "sh") return;
  const shell = shellOf(body.text);
  for (const command of shell.commands) {
    const [echo, ...args] = command.name === "echo" ? command.words : [];
    const message = echo && problemWith(shell, args);
    if (message) report({ at: body.text.site(echo), message, remedies: () => remediesFor(body, shell, echo, args) });
  }
}

const isEscapeFlag = (word: Word | undefined) => /^-n?en?$/.test(word?.value ?? "");

function problemWith(shell: Shell, args: readonly Word[]): string | undefined {
  if (isEscapeFlag(args[0])) return `dash's echo has no options but -n, so it prints "${args[0]?.value}" as text.`;
  if (args.some(hasEscape))
    return "dash's echo reads the backslash escapes here, and bash's prints them as they stand.";
  if (!args.some((word) => isFromJq(shell, word))) return undefined;
  return "dash's echo turns each \\n in this JSON into a line end, which corrupts it.";
}

/** Anywhere else, such as in a file, the line ends that dash makes may be wanted. */
function isReadAsJson(shell: Shell, { parent: command }: Word): boolean {
  if (!command) return false;
  const stages = command.parent?.kind === "pipeline" ? command.parent.stages : [];
  const next = stages[stages.findIndex((stage) => stage === command) + 1];
  const destination = destinationOf(shell, command);
  return destination === "stdout" || (destination === "pipe" && next !== undefined && programArgvOf(next)[0] === "jq");
}

function remediesFor(body: Body, shell: Shell, echo: Word, args: readonly Word[]): Remedy[] {
  const flag = isEscapeFlag(args[0]) ? args[0] : undefined;
  const [only, ...others] = flag ? args.slice(1) : args;
  const isOneQuotedWord = only !== undefined && others.length === 0 && only.parts.every(isQuoted);
  const printf = (format: string) => [put(echo, "printf"), flag ? put(flag, format) : putAt(echo.end, ` ${format}`)];
  if (isOneQuotedWord && !flag) {
    const pieces = piecesOf(only);
    // A doubled backslash was written for dash to halve.
    const isPlainJson = (text: string) => isJson(text) && !text.includes("\\\\");
    const holdsJson = pieces.every(isText)
      ? isPlainJson(textOf(only, ""))
      : pieces.length === 1 && isFromJq(shell, only);
    if (holdsJson && isReadAsJson(shell, echo))
      return [commandFix(body, "Print it with printf '%s\\n'", printf("'%s\\n'"))];
  }
  const format = flag?.value?.includes("n") ? "'%b'" : "'%b\\n'";
  return [
    refuse(
      "escapes-may-be-meant",
      "This is not one quoted JSON value for the engine or jq, so its escapes may be meant as escapes.",
    ),
    ...bodySuggestion(
      body,
      `Print it with printf ${format}`,
      "Every shell then reads the escapes.",
      isOneQuotedWord ? printf(format) : undefined,
    ),
  ];
}
