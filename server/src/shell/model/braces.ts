import { type Atom, merged } from "./atoms";
import { Budget } from "./budget";

/** bash's brace expansion. Undefined when the word has none. */
export function expandBraces(atoms: readonly Atom[], budget: Budget): Atom[][] | undefined {
  if (!atoms.some((atom) => typeof atom === "string" && atom.includes("{"))) return undefined;
  const tokens = tokensOf(atoms);
  return firstBraces(tokens, budget) && expand(tokens, budget).map(merged);
}

export const hasBraceExpansion = (atoms: readonly Atom[], budget = new Budget()): boolean =>
  firstBraces(tokensOf(atoms), budget) !== undefined;

const tokensOf = (atoms: readonly Atom[]): Atom[] =>
  atoms.flatMap<Atom>((atom) => {
    if (typeof atom !== "string") return [atom];
    return (atom.match(/[{},]|(?:\\.?|[^\\{},])+/gs) ?? [])
      .map((token) => token.replaceAll("\\\n", ""))
      .filter(Boolean);
  });

interface Braces {
  readonly open: number;
  readonly close: number;
  /** Empty for a sequence. */
  readonly commas: readonly number[];
}

function firstBraces(tokens: readonly Atom[], budget: Budget): Braces | undefined {
  for (let open = tokens.indexOf("{"); open >= 0; open = tokens.indexOf("{", open + 1)) {
    if (open === 0 && tokens[1] === "}") continue;
    if (tokens[open + 2] === "}" && sequenceOf(tokens[open + 1])) return { open, close: open + 2, commas: [] };
    const commas: number[] = [];
    for (let at = open + 1, depth = 0; at < tokens.length; at++) {
      budget.scan(1);
      if (tokens[at] === "{") depth++;
      else if (tokens[at] === "," && depth === 0) commas.push(at);
      else if (tokens[at] === "}" && depth > 0) depth--;
      else if (tokens[at] === "}" && commas.length > 0) return { open, close: at, commas };
      else if (tokens[at] === "}" && looksLikeSequence(tokens.slice(open + 1, at))) break;
    }
  }
  return undefined;
}

const looksLikeSequence = (tokens: readonly Atom[]): boolean =>
  tokens.some((token) => typeof token === "string" && /\.\../s.test(token));

function expand(tokens: readonly Atom[], budget: Budget): Atom[][] {
  const braces = firstBraces(tokens, budget);
  if (!braces) return [[...tokens]];
  const { open, close, commas } = braces;
  const part = (start: number, end?: number) => budget.nested(() => expand(tokens.slice(start, end), budget));
  const sequence = commas.length === 0 ? sequenceOf(tokens[open + 1]) : undefined;
  const middles = sequence
    ? membersOf(sequence, budget).map((member) => [member])
    : [open, ...commas].flatMap((before, index) => part(before + 1, commas[index] ?? close));
  const ends = part(close + 1);
  budget.words(middles.length * ends.length);
  budget.scan(middles.length * ends.length * tokens.length);
  return middles.flatMap((middle) => ends.map((end) => [...tokens.slice(0, open), ...middle, ...end]));
}

function sequenceOf(token: Atom | undefined): { from: string; to: string; step: bigint } | undefined {
  if (typeof token !== "string") return undefined;
  const match = /^(?:([-+]?\d{1,18})\.\.([-+]?\d{1,18})|([a-z])\.\.([a-z]))(?:\.\.[-+]?(\d{1,18}))?$/i.exec(token);
  if (!match) return undefined;
  return { from: match[1] ?? match[3] ?? "", to: match[2] ?? match[4] ?? "", step: BigInt(match[5] ?? 1) || 1n };
}

function membersOf({ from, to, step }: { from: string; to: string; step: bigint }, budget: Budget): string[] {
  const letters = /[a-z]/i.test(from);
  const [first, last] = [from, to].map((end) => BigInt(letters ? end.charCodeAt(0) : end)) as [bigint, bigint];
  const stride = first <= last ? step : -step;
  const length = Number((last - first) / stride) + 1;
  budget.words(length);
  const width = [from, to].some((end) => /^-?0\d/.test(end)) ? Math.max(from.length, to.length) : 0;
  return Array.from({ length }, (_, index) => {
    const member = first + BigInt(index) * stride;
    if (letters) return String.fromCharCode(Number(member)).replace("\\", "\\\\");
    return member < 0n ? `-${String(-member).padStart(width - 1, "0")}` : String(member).padStart(width, "0");
  });
}
