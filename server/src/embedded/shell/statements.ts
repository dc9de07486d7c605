import type { Span } from "../../text/span";
import type { Compound, Item } from "./outline";
import { DEEPEST_NESTING } from "./scanner";
import { ARM_TERMINATORS, type ShellToken } from "./tokens";
import type { CaseArm, List, Statement } from "./tree";

const isToken = (item: Item | undefined): item is ShellToken => item !== undefined && "symbol" in item;

const symbolOf = (item: Item | undefined) => (isToken(item) ? item.symbol : "");

/** The first token of an item, or with -1 its last. */
function edgeOf(item: Item | undefined, side: 0 | -1): ShellToken | undefined {
  while (item && !isToken(item)) item = item.items.at(side);
  return item;
}

function spanOf(items: readonly Item[]): Span {
  const start = edgeOf(items[0], 0)?.start ?? 0;
  return { start, end: edgeOf(items.at(-1), -1)?.end ?? start };
}

const unknown = (items: readonly Item[]): Statement => ({ kind: "unknown", ...spanOf(items), redirections: [] });

/** Cuts at the tokens with these symbols. There is one run more than there are separators. */
function split<Symbol extends string>(items: readonly Item[], symbols: readonly Symbol[]) {
  const runs: Item[][] = [[]];
  const separators: (ShellToken & { symbol: Symbol })[] = [];
  for (const item of items) {
    if (symbols.includes(symbolOf(item) as Symbol)) {
      separators.push(item as ShellToken & { symbol: Symbol });
      runs.push([]);
    } else runs.at(-1)?.push(item);
  }
  return { runs, separators, symbols: separators.map((token) => token.symbol) };
}

/** The statements of an outline. `at` is where an empty list stands. */
export function listOf(items: readonly Item[], at: number, depth = 0): List {
  // A loose keyword belongs to a compound command that could not be read, which may reach to the end.
  const loose = items.findIndex((item) => isToken(item) && !/^(?:command|[\n;&|]|&&|\|[|&])$/.test(item.symbol));
  const readable = loose < 0 ? items.length : items.slice(0, loose).findLastIndex(isTerminator) + 1;
  const { runs, separators, symbols } = split(items.slice(0, readable), TERMINATORS);
  const statements = runs.flatMap((run, index): Statement[] => {
    if (run.length === 0) return index < separators.length ? [unknown(separators.slice(index, index + 1))] : [];
    const statement = andOrOf(run, depth);
    return [symbols[index] === "&" ? { ...statement, background: true } : statement];
  });
  if (loose >= 0) statements.push(unknown(items.slice(readable)));
  return { kind: "list", start: statements[0]?.start ?? at, end: statements.at(-1)?.end ?? at, statements };
}

const TERMINATORS = ["\n", ";", "&"];

const isTerminator = (item: Item) => TERMINATORS.includes(symbolOf(item));

function andOrOf(items: readonly Item[], depth: number): Statement {
  const { runs, symbols: operators } = split(items, ["&&", "||"] as const);
  if (runs.length === 1) return pipelineOf(items, depth);
  if (runs.some((run) => run.length === 0)) return unknown(items);
  const operands = runs.map((run) => pipelineOf(run, depth));
  return { kind: "and-or", ...spanOf(items), operands, operators, redirections: [] };
}

function pipelineOf(items: readonly Item[], depth: number): Statement {
  const { runs, symbols: operators } = split(items, ["|", "|&"] as const);
  if (runs.some((run) => run.length !== 1)) return unknown(items);
  const stages = runs.flat().map((item) => stageOf(item, depth));
  const statement: Statement =
    stages.length === 1 && stages[0]
      ? stages[0]
      : { kind: "pipeline", ...spanOf(items), stages, operators, redirections: [] };
  return edgeOf(items[0], 0)?.negated ? { ...statement, negated: true } : statement;
}

function stageOf(item: Item, depth: number): Statement {
  if (isToken(item)) return item.command ?? unknown([item]);
  return (depth < DEEPEST_NESTING ? compoundOf(item, depth + 1) : undefined) ?? unknown([item]);
}

function compoundOf({ items }: Compound, depth: number): Statement | undefined {
  const [opener, second] = items;
  const closer = items.at(-1);
  if (!isToken(opener) || !second) return undefined;
  const common = { ...spanOf(items), redirections: (isToken(closer) && closer.redirections) || [] };
  const { subject, words = [] } = opener;
  if (opener.symbol === "function") {
    if (subject?.value === undefined || items.length > 2) return undefined;
    const keyword = opener.start < subject.start;
    return { kind: "function", ...common, name: subject.value, keyword, body: stageOf(second, depth) };
  }

  const inside = items.slice(1, -1);
  if (opener.symbol === "case") {
    const arms = symbolOf(closer) === "esac" ? armsOf(inside, depth) : undefined;
    return subject && arms && { kind: "case", ...common, subject, arms };
  }
  const { runs, separators, symbols } = split(inside, ["then", "elif", "else", "do"]);
  const lists = runs.map((run, index) => listOf(run, (separators[index - 1] ?? opener).end, depth));
  const [first, body] = [lists[0], lists.at(-1)] as [List, List];
  const shape = [opener.symbol, ...symbols, symbolOf(closer)].join(" ");
  if (shape === "( )") return { kind: "subshell", ...common, body };
  if (shape === "{ }") return { kind: "group", ...common, body };
  if (shape === "for do done" && runs[0]?.length === 0)
    return { kind: "for", ...common, variable: subject, words, body };
  if (/^(?:while|until) do done$/.test(shape)) {
    return { kind: "while", ...common, until: opener.symbol === "until", condition: first, body };
  }
  if (!/^if then(?: elif then)*(?: else)? fi$/.test(shape)) return undefined;
  const conditions = lists.filter((_, index) => symbols[index] === "then");
  return { kind: "if", ...common, conditions, branches: lists.filter((_, index) => symbols[index] !== "then") };
}

function armsOf(items: readonly Item[], depth: number): CaseArm[] | undefined {
  const { runs, symbols } = split(items, ARM_TERMINATORS);
  const arms: CaseArm[] = [];
  for (const [index, run] of runs.entries()) {
    const [head, ...rest] = run;
    if (!head) continue;
    if (!isToken(head) || head.symbol !== "pattern") return undefined;
    const body = listOf(rest, head.end, depth);
    arms.push({ kind: "case-arm", ...spanOf(run), patterns: head.words ?? [], body, terminator: symbols[index] });
  }
  return arms;
}
