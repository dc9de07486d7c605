import { UNKNOWN } from "../embedded/shell/invocation";
import { type Command, textOf } from "../embedded/shell/tree";
import type { Span } from "../text/span";
import { isGrep, isScan } from "./heuristics/commands";
import type { PromptLine } from "./prompt-lines";

export interface ScanWord extends Span {
  /** With its quotes removed. */
  readonly text: string;
}

/** A search of the files, then the commands that its output is piped through. Offsets are in the body or the prompt. */
export interface Scan extends Span {
  readonly stages: readonly (readonly ScanWord[])[];
}

const argvOf = (stage: readonly ScanWord[]) => stage.map(({ text }) => text);

export function scanOfCommand(command: Command): Scan {
  const pipeline = command.parent?.kind === "pipeline" ? command.parent.stages : [command];
  const stages = pipeline
    .slice(pipeline.indexOf(command))
    .map((stage) => (stage.kind === "command" ? stage.words : []))
    .map((words) => words.map((word) => ({ start: word.start, end: word.end, text: textOf(word, UNKNOWN) })));
  return { start: command.start, end: pipeline.at(-1)?.end ?? command.end, stages };
}

export interface PromptScan extends Scan {
  /** Backticks say where it ends. Otherwise its last words may be prose. */
  readonly fenced: boolean;
}

const LONGEST_SCAN = 500;
const PROSE_WORD = /(?:"[^"]*"|'[^']*'|[^\s|)\\]|\\\S)+|\|/g;

function readProse(line: PromptLine, from: number, fenced: boolean): PromptScan | undefined {
  const text = /^[^`]*/.exec(line.text.slice(from, from + LONGEST_SCAN))?.[0] ?? "";
  const stages: ScanWord[][] = [[]];
  const start = line.start + from;
  for (const { 0: word, index } of text.matchAll(PROSE_WORD)) {
    const unquoted = word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
    if (word === "|") stages.push([]);
    else stages.at(-1)?.push({ text: unquoted, start: start + index, end: start + index + word.length });
  }
  const [search = []] = stages;
  const argv = argvOf(search);
  const operand = search.slice(argv[0] === "git" ? 2 : 1).find((word) => !word.text.startsWith("-"));
  if (!operand || !isScan(argv)) return undefined;
  const isQuoted = argv[0] !== "find" && /["']/.test(line.text[operand.start - line.start] ?? "");
  return fenced || isQuoted ? { start, end: stages.flat().at(-1)?.end ?? start, stages, fenced } : undefined;
}

/** The first search that a line of a prompt spells out. */
export function scanInLine(line: PromptLine): PromptScan | undefined {
  let fenced = false;
  for (const { 0: word, index } of line.text.matchAll(/`|(?<![\w./-])(?:git grep|[ef]?grep|rg|find)(?= )/g)) {
    const scan = word === "`" ? undefined : readProse(line, index, fenced);
    if (scan) return scan;
    if (word === "`") fenced = !fenced;
  }
  return undefined;
}

/** A folder that a scan leaves out. */
export interface Skip {
  readonly folder: string;
  /** What to cut from the text so that the scan takes it in, where that is plain. */
  readonly cut?: Span;
}

/** Nobody would move source code there, or it is a file. */
const HARMLESS_FOLDER =
  /[.*\0${]|^(?:|node_modules|dist|build|target|venv|__pycache__|[A-Z]\w*file|README|CHANGELOG|LICENSE|NOTICE)$/;

const firstNameOf = (path: string) => path.replace(/^(?:\^|\\?\.\/|\*+\/|\/)+/, "").split("/")[0] ?? "";

/** The paths that the word at an index leaves out, and how many words that takes. */
function exclusionAt(argv: readonly string[], index: number): { paths: string; words: number } | undefined {
  const [word = "", next = "", third = ""] = argv.slice(index, index + 3);
  const joined = /^(?:--exclude-dir=|(?:-g|--glob=)!)(.+)/.exec(word)?.[1];
  const pathspec = argv.includes("git") ? /^:(?:[!^]|\(exclude\))(.+)/.exec(word)?.[1] : undefined;
  if (joined ?? pathspec) return { paths: joined ?? pathspec ?? "", words: 1 };
  if (word === "--exclude-dir") return { paths: next, words: 2 };
  if (/^(?:-g|--glob)$/.test(word) && next.startsWith("!")) return { paths: next.slice(1), words: 2 };
  if (/^(?:-not|!)$/.test(word) && next === "-path") return { paths: third, words: 3 };
  return word === "-path" && third === "-prune" ? { paths: next, words: 0 } : undefined;
}

function skipsByOption(search: readonly ScanWord[]): Skip[] {
  const argv = argvOf(search);
  return search.flatMap((_, index) => {
    const { paths, words = 0 } = exclusionAt(argv, index) ?? {};
    const folders = paths?.replace(/^\{(.*)\}$/, "$1").split(",") ?? [];
    const [before, last] = [search[index - 1], search[index + words - 1]];
    const cut = before && last && words > 0 && folders.length === 1 ? { start: before.end, end: last.end } : undefined;
    return folders.map((path) => ({ folder: firstNameOf(path), cut }));
  });
}

function skipsByFilter(stage: readonly ScanWord[], previous: readonly ScanWord[] | undefined): Skip[] {
  const argv = argvOf(stage);
  if (!isGrep(argv) || !argv.some((word) => /^(?:-[a-zA-Z]*v[a-zA-Z]*|--invert-match)$/.test(word))) return [];
  const operands = stage.slice(1).filter(({ text }) => !text.startsWith("-"));
  const patterns = argv.includes("-e") ? operands : operands.slice(0, 1);
  const paths = patterns.flatMap(({ text }) => text.replace(/[()]/g, "").split(/\\?\|/));
  const [before, last] = [previous?.at(-1), patterns.at(-1)];
  const onlyFilters = paths.length === 1 && !argv.some((word) => /^-[a-zA-Z]*[cq]/.test(word));
  const cut = before && last && onlyFilters ? { start: before.end, end: last.end } : undefined;
  return paths
    .filter((path) => /vendor|third_party|[\w-]\//.test(path))
    .map((path) => ({ folder: firstNameOf(path), cut }));
}

export function skipsOf({ stages }: Scan): Skip[] {
  return stages
    .flatMap((stage, index) => (index === 0 ? skipsByOption(stage) : skipsByFilter(stage, stages[index - 1])))
    .filter(({ folder }) => !HARMLESS_FOLDER.test(folder));
}
