import { query } from "../../incremental/query";
import type { MappedText } from "../../text/mapped-text";
import type { Span } from "../../text/span";
import { type Code, codeOf, type Source, spanAt } from "../code";
import { CommandReader } from "./command-reader";
import { outlineOf } from "./outline";
import { Scanner } from "./scanner";
import { listOf } from "./statements";
import { readTokens } from "./tokens";
import { childrenOf, type Command, descendantsOf, type List, type ShellNode } from "./tree";

/** What a shell text contains, whatever its holes hold. */
export interface Shell {
  readonly text: MappedText;
  readonly root: List;
  /** Every node outside the unknown regions, each parent before its children. */
  readonly nodes: readonly ShellNode[];
  /** Every simple command among `nodes`, those of substitutions and functions included. */
  readonly commands: readonly Command[];
  /** Each from its `#` to the end of its line. */
  readonly comments: readonly Span[];
  /** What could not be read, in order. It is no proof of a syntax error: say nothing about it. */
  readonly unknown: readonly Span[];
}

function parse(code: Code): Shell {
  const scanner = new Scanner(code);
  const readList = (): List => {
    const start = scanner.at;
    return listOf(outlineOf(readTokens(scanner, commands, scanner.text[start - 1] === "(")), start);
  };
  const commands = new CommandReader(scanner, readList);
  const root = readList();

  const all = descendantsOf(root);
  for (const node of all) for (const child of childrenOf(node)) (child as { parent?: ShellNode }).parent = node;
  const unknown = merged([...scanner.unknown, ...all.filter((node) => node.kind === "unknown")]);
  const nodes = unknown.length === 0 ? all : all.filter((node) => !spanAt(unknown, node.start));
  const { comments } = scanner;
  return { text: code.text, root, nodes, commands: nodes.filter((node) => node.kind === "command"), comments, unknown };
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) result[result.length - 1] = { start: last.start, end: Math.max(last.end, end) };
    else result.push({ start, end });
  }
  return result;
}

const parseOnce = query(parse);

/** Reads a body, or the program of `sh -c`, as bash reads it. */
export const shellOf = (source: Source): Shell => parseOnce(codeOf(source));
