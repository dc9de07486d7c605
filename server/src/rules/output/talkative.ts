import { piecesOf } from "../../embedded/shell/tree";
import type { Command } from "../../embedded/summary/summary";
import { type Argv, gitCommandOf } from "../../flow/heuristics/commands";
import { argvOfCommand } from "../../flow/tools/runs";

// What programs print on stdout. Of a program that is not listed we know nothing.

const ALWAYS =
  /^(?:(?:npm|pnpm|yarn) (?:install|ci|test|run)|pip3? install|(?:go|cargo) test|pytest|make|wc|date|pwd)(?= |$)/;
const ALWAYS_GIT =
  /^(?:commit|merge|pull|stash(?! (?:list|show|create)\b)|cherry-pick|revert|rebase|reset(?=.* --hard)|init|status$|rev-parse(?!.* --verify)|describe)(?= |$)/;
const OFTEN = /^(?:ls|curl(?!.* (?:-[a-zA-Z]*[oO]|--output|--remote-name)))(?= |$)/;
const OFTEN_GIT =
  /^(?:clean|checkout(?!.* -[bB-] )|switch(?!.* -[cC] )|reset|status|diff|ls-files|branch(?!.* [^-]))(?= |$)/;

const QUIET_FLAG = /^-[a-zA-Z]*q\S*$|^(?:--quiet|--abort|--quit|clear|store)$/;
const SILENT_FLAG = /^-[a-zA-Z]*s\S*$|^(?:--silent|(?:--loglevel=)?silent)$/;
const CHANGES_OUTPUT = /^--?[\w-]*(?:format|pretty|json|output|exit-code|check$)|\{|^\+\0/;

/** A variable that is named for options may hold the quiet one. */
const takesUnseenOptions = ({ syntax }: Command) =>
  syntax?.command.words
    .flatMap(piecesOf)
    .some(
      (piece) => piece.kind === "parameter" && /(?:^|_)(?:\w*flags?|opts?|options|args|quiet)(?:_|$)/i.test(piece.name),
    );

export interface Talk {
  /** Such as `git commit`. */
  readonly name: string;
  /** Otherwise it prints only when it has something to say. */
  readonly isSure: boolean;
  /** What it prints may be the JSON itself. */
  readonly mayBeJson: boolean;
}

export function talkOf(command: Command): Talk | undefined {
  const started = argvOfCommand(command);
  const argv: Argv = /^python[\d.]*$/.test(started[0] ?? "") && started[1] === "-m" ? started.slice(2) : started;
  const [line, git] = [argv.join(" "), gitCommandOf(argv).join(" ")];
  const isSilenced = (word: string) =>
    QUIET_FLAG.test(word) || (!/^(?:curl|git|ls|date)$/.test(argv[0] ?? "") && SILENT_FLAG.test(word));
  if (argv.some(isSilenced) || takesUnseenOptions(command)) return undefined;
  const mayBeJson =
    /^(?:curl|make|(?:npm|pnpm|yarn) run)\b/.test(line) || argv.some((word) => CHANGES_OUTPUT.test(word));
  for (const [own, ofGit, isSure] of [
    [ALWAYS, ALWAYS_GIT, true],
    [OFTEN, OFTEN_GIT, false],
  ] as const) {
    const name = git ? ofGit.exec(git)?.[0].replace(/^/, "git ") : own.exec(line)?.[0];
    if (name) return { name, isSure, mayBeJson };
  }
  return undefined;
}
