import type { Shell } from "../../embedded/shell/shell";
import { ancestorsOf, type Command, piecesOf, type ShellNode } from "../../embedded/shell/tree";
import { areRivals } from "../../embedded/shell/variables";
import { gitCommandOf } from "../../flow/tools/commands";
import { type Emitter, execRedirectionOf } from "../../flow/tools/emitters";
import { isFailingExit, programArgvOf } from "../../flow/tools/status";
import type { ToolBody } from "../../model/bodies";
import { refuse, type Remedy } from "../../text/remedy";
import { lastAtMost } from "../../text/search";
import { contains } from "../../text/span";
import { commandFix, bodySuggestion, putAt } from "../edits/body";
import { commandTool } from "../examples";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { followsOr, heardEmittersOf, isFailureMessage, printsInParts, promisingShell, withOutput } from "./printing";

const example = (body: string) => withOutput("saved: bool", commandTool(`${body}\necho '{"saved":true}'`));

export const stdoutNoise = defineRule({
  id: "output/stdout-noise",
  severity: "error",
  certainty: "decided",
  summary: "A command prints text before the tool's JSON.",
  why: "The engine parses the whole of stdout as one JSON object. One line of anything else fails the node.",
  mend: "Send that text to stderr, which is logged. The safe fix adds `>&2`, unless the command already has a redirection.",
  upstreamHeading: HEADINGS.output,
  examples: () => ({
    flagged: [example("git commit -am update"), example("echo saving")],
    quiet: [
      example("git commit -am update >&2"),
      example("git commit -qam update"),
      example("echo '[iterion] attachment=report.md'"),
      example("if [ ! -d src ]; then echo missing; exit 1; fi"),
    ],
  }),
  checkBody(body, report, unit) {
    const shell = promisingShell(unit, body);
    for (const { noise, json, name } of shell ? noiseIn(shell) : []) {
      report({
        at: body.text.site(noise),
        message: `${name} prints to stdout before the JSON, so the engine cannot parse the output and fails the node.`,
        related: [{ at: body.text.site(json), label: "the JSON is printed here" }],
        remedies: () => toStderr(body, noise),
      });
    }
  },
});

const TALKATIVE = /^(?:(?:npm|pnpm|yarn) (?:install|ci|test|run)|pip3? install|(?:go|cargo) test|pytest|make)(?= |$)/;
const TALKATIVE_GIT =
  /^(?:commit|merge|pull|stash(?! (?:list|show|create)\b)|cherry-pick|revert|rebase|reset(?=.* --hard))(?= |$)/;
const QUIET_FLAG = /^-[a-zA-Z]*[qs]\S*$|^(?:--quiet|--silent|(?:--loglevel=)?silent)$/;
/** These give the command nothing to say. */
const SILENT_USE = /^(?:--abort|--quit|clear|store)$/;

/** A variable that is named for options may hold the quiet one. */
const takesUnseenOptions = ({ words }: Command) =>
  words
    .flatMap(piecesOf)
    .some(
      (piece) => piece.kind === "parameter" && /(?:^|_)(?:\w*flags?|opts?|options|args|quiet)(?:_|$)/i.test(piece.name),
    );

function noisyName({ command, printed }: Emitter): string | undefined {
  const started = programArgvOf(command);
  const argv = /^python[\d.]*$/.test(started[0] ?? "") && started[1] === "-m" ? started.slice(2) : started;
  if (printed) return /^[\p{L}=#*-]/u.test(printed.text.text.trimStart()) ? argv[0] : undefined;
  if (argv.some((arg) => QUIET_FLAG.test(arg) || SILENT_USE.test(arg)) || takesUnseenOptions(command)) return undefined;
  const git = TALKATIVE_GIT.exec(gitCommandOf(argv).join(" "))?.[0];
  return git ? `git ${git}` : TALKATIVE.exec(argv.join(" "))?.[0];
}

/** `exit`, and the functions that end with it. */
function exitNamesOf(shell: Shell): ReadonlySet<string | undefined> {
  const exiting = shell.nodes.flatMap((node) => {
    const last = node.kind === "function" && node.body.kind === "group" ? node.body.body.statements.at(-1) : undefined;
    return node.kind === "function" && last?.kind === "command" && last.name === "exit" ? node.name : [];
  });
  return new Set(["exit", ...exiting]);
}

const isExit = (exitNames: ReadonlySet<string | undefined>, node: ShellNode | undefined) =>
  node?.kind === "command" &&
  (exitNames.has(node.name) || isFailingExit(node) || (node.name === "exec" && node.words.length > 1));

/** The innermost block around a command that ends in `exit`: nothing outside it runs afterwards. */
const exitedBlockOf = (exitNames: ReadonlySet<string | undefined>, command: Command) =>
  ancestorsOf(command).find(
    (node) =>
      (node.kind === "list" && isExit(exitNames, node.statements.at(-1))) ||
      (node.kind === "and-or" && isExit(exitNames, node.operands.at(-1)) && node.operators.at(-1) === "&&"),
  );

/** Past this many JSON emitters in rival branches, the search for one that follows gives up. */
const MOST_TRIED = 50;

function noiseIn(shell: Shell) {
  if (execRedirectionOf(shell) || printsInParts(shell)) return [];
  const emitters = heardEmittersOf(shell);
  const jsons = emitters.filter(({ isJson }) => isJson).map(({ command }) => command);
  const exitNames = exitNamesOf(shell);
  return emitters.flatMap((emitter) => {
    const noise = emitter.command;
    const name = noisyName(emitter);
    if (!name || isFailureMessage(emitter)) return [];
    const block = exitedBlockOf(exitNames, noise);
    const next = lastAtMost(jsons, noise.start, ({ start }) => start) + 1;
    const isAlternative = (json: Command) =>
      areRivals(noise, json) || (emitter.printed && json.parent === noise.parent && followsOr(json));
    const json = jsons
      .slice(next, next + MOST_TRIED)
      .find((later) => !isAlternative(later) && (!block || contains(block, later)));
    return json ? [{ noise, json, name }] : [];
  });
}

function toStderr(body: ToolBody, { words, redirections, end }: Command): Remedy[] {
  const title = "Send it to stderr";
  const afterWords = words.at(-1)?.end ?? end;
  const change = [putAt(afterWords, " >&2")];
  if (redirections.length === 0) return [commandFix(body, title, change)];
  return [
    refuse("has-redirection", "The command already has a redirection, and their order decides where each stream goes."),
    ...bodySuggestion(
      body,
      title,
      "What it prints is logged, and is no longer output.",
      redirections.every(({ start }) => start >= afterWords) ? change : undefined,
    ),
  ];
}
