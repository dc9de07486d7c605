import { importsOf, stringListsOf, stringsOf, symbolsMatching } from "../../embedded/script/facts";
import { type Script, scriptOf } from "../../embedded/script/script";
import { nestingOf, type StringToken, symbolOf } from "../../embedded/script/tokens";
import { type InnerProgram, innerProgramsOf } from "../../embedded/shell/inner-programs";
import { UNKNOWN, unwrap } from "../../embedded/shell/invocation";
import { type Shell, shellOf } from "../../embedded/shell/shell";
import type { Command } from "../../embedded/shell/tree";
import { query } from "../../incremental/query";
import type { ToolBody } from "../../model/bodies";
import { lastAtMost } from "../../text/search";
import type { Site } from "../../text/site";
import type { Argv } from "./commands";
import { canFailShell, failingExitsOf, programArgvOf } from "./status";

/** A body, or a program that it hands to an interpreter. */
export type BodyProgram = ({ readonly shell: Shell } | { readonly script: Script }) & {
  /** Absent for the body itself. */
  readonly startedBy?: { readonly program: BodyProgram; readonly inner: InnerProgram };
};

/** A command that a body runs. */
export interface Run {
  readonly argv: Argv;
  readonly site: Site;
  readonly program: BodyProgram;
  /** Absent in Python and JavaScript. */
  readonly command?: Command;
}

const DEEPEST_PROGRAM = 3;

function withInnerPrograms(program: BodyProgram, depth: number): BodyProgram[] {
  if (!("shell" in program) || depth === DEEPEST_PROGRAM) return [program];
  const inners = innerProgramsOf(program.shell).flatMap((inner) => {
    const code = inner.language === "shell" ? { shell: shellOf(inner) } : { script: scriptOf(inner, inner.language) };
    return withInnerPrograms({ ...code, startedBy: { program, inner } }, depth + 1);
  });
  return [program, ...inners];
}

/** The body first. */
export const programsOf = query(({ language, text }: ToolBody): readonly BodyProgram[] =>
  withInnerPrograms(
    language === "python" || language === "javascript"
      ? { script: scriptOf(text, language) }
      : { shell: shellOf(text) },
    0,
  ),
);

const MOST_WORDS = 16;
const LONGEST_COMMAND = 200;

/** The items of the list that a string opens, with `UNKNOWN` for each that is not a string. */
function listFrom({ tokens }: Script, first: StringToken): string[] {
  const argv: string[] = [];
  let depth = 0;
  let item: string | undefined;
  const from = lastAtMost(tokens, first.start, ({ start }) => start);
  for (const token of tokens.slice(from, from + MOST_WORDS * 4)) {
    const symbol = symbolOf(token);
    if (symbol === "[" && argv.length === 1 && item === undefined) continue;
    depth += nestingOf(token);
    if (depth < 0) break;
    if (depth === 0 && symbol === ",") {
      argv.push(item ?? UNKNOWN);
      item = undefined;
    } else item = item === undefined && token.kind === "string" ? token.text : UNKNOWN;
  }
  return item === undefined ? argv : [...argv, item];
}

/** The commands of a string such as `cd web && npm test`. One that reads as a message has none. */
function commandsIn(script: Script, { content, quote, text }: StringToken): string[][] {
  const whole = quote === "`" ? script.masked.slice(content.start, content.start + LONGEST_COMMAND) : text;
  const line = /^[^\n`]*/.exec(whole.slice(0, LONGEST_COMMAND))?.[0] ?? "";
  if (!/^[\w./-]+ /.test(line) || /\b(?:failed|fails|exited|returned|succeeded|timed out)\b/.test(line)) return [];
  const commands = /^(?:git|cd) /.test(line) ? line.split(/&&|;/) : [line];
  return commands.map((command) => command.trim().split(/\s+/));
}

/** It is handed to something that prints it or fails with it. */
function isShown({ tokens }: Script, { start }: StringToken): boolean {
  const index = lastAtMost(tokens, start, (token) => token.start);
  const callee = symbolOf(tokens[index - 1]) === "(" ? symbolOf(tokens[index - 2]) : "";
  return /^(?:print|write|log|info|warn|warning|error|exit|fail|die|SystemExit|Exception|\w*Error)$/.test(callee);
}

const startsProcesses = (script: Script) =>
  importsOf(script).some(({ module }) => /^(?:subprocess|(?:node:)?child_process|execa|zx)$/.test(module)) ||
  symbolsMatching(script, /\b(?:system|popen|execSync|spawnSync|Bun|Deno)\b/g).length > 0;

function runsOfScript(program: BodyProgram, script: Script): Run[] {
  if (!startsProcesses(script)) return [];
  const run = (token: StringToken, words: readonly string[]): Run[] => {
    const found = unwrap(words);
    if (!found) return [];
    return [{ argv: [found.program, ...words.slice(found.index + 1)], site: script.text.site(token), program }];
  };
  return [
    ...stringListsOf(script).flatMap(([first]) =>
      first && !/\s/.test(first.text) ? run(first, listFrom(script, first)) : [],
    ),
    ...stringsOf(script)
      .filter((token) => !isShown(script, token))
      .flatMap((token) => commandsIn(script, token).flatMap((words) => run(token, words))),
  ];
}

/** Every command of a body whose program is known, those of inner programs included. */
export const runsOf = query((body: ToolBody): readonly Run[] =>
  programsOf(body).flatMap((program) => {
    if ("script" in program) return runsOfScript(program, program.script);
    return program.shell.commands.flatMap((command) => {
      const argv = programArgvOf(command);
      return argv.length === 0 ? [] : [{ argv, site: program.shell.text.site(command), program, command }];
    });
  }),
);

const MAY_FAIL =
  /\b(?:_?exit|SystemExit|exitCode|raise|throw|check|assert|check_call|check_output|execSync|execFileSync)\b/g;

/** It ends itself with a status that need not be 0, or lets a failed command's error through. */
const scriptCanFail = query((script: Script): boolean => {
  const { tokens } = script;
  const catches = symbolsMatching(script, /\btry\b/g).length > 0;
  return symbolsMatching(script, MAY_FAIL).some(({ symbol, index }) => {
    const [next, value] = [symbolOf(tokens[index + 1]), symbolOf(tokens[index + 2])];
    if (/^(?:exit|_exit|SystemExit)$/.test(symbol))
      return next === "(" && !/^0?\)/.test(value + symbolOf(tokens[index + 3]));
    if (symbol === "exitCode") return next === "=" && value !== "0";
    if (symbol === "raise" || symbol === "throw") return next !== "SystemExit";
    if (symbol === "check") return !catches && next === "=" && value === "True";
    return !catches;
  });
});

const startedWithErrexit = ({ startedBy }: BodyProgram) =>
  startedBy?.inner.options.some((option) => /^-[a-zA-Z]*e/.test(option)) ?? false;

/** A failure of this command of a program can make the whole body fail. In a script, commands are not told apart. */
export function canFailBody(program: BodyProgram, command?: Command): boolean {
  const fails =
    "script" in program
      ? scriptCanFail(program.script)
      : command !== undefined && canFailShell(program.shell, command, startedWithErrexit(program));
  return fails && reachesBody(program);
}

const reachesBody = ({ startedBy }: BodyProgram) =>
  !startedBy || canFailBody(startedBy.program, startedBy.inner.command);

/** The body has a non-zero `exit` or its like. */
export const exitsNonZero = query((body: ToolBody): boolean =>
  programsOf(body).some((program) =>
    "script" in program ? canFailBody(program) : failingExitsOf(program.shell).length > 0 && reachesBody(program),
  ),
);

/** Part of the body could not be read, and may do anything. */
export const isPartlyUnread = (body: ToolBody): boolean =>
  programsOf(body).some((program) =>
    "script" in program ? program.script.stoppedAt !== undefined : program.shell.unknown.length > 0,
  );
