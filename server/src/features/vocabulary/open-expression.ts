import { ExpressionFault, type ExpressionToken, tokenAt } from "../../syntax/expressions/lexer";
import type { Place } from "./place";

/** A bracket that is still open at the cursor. */
export interface OpenBracket {
  /** The function whose arguments it holds. */
  readonly call?: string;
  argument: number;
  /** Those of a lambda in the present argument. */
  parameters: readonly string[];
}

/** The part of an expression that lies before the cursor. */
export interface OpenExpression {
  readonly tokens: readonly ExpressionToken[];
  /** Outermost first. */
  readonly brackets: readonly OpenBracket[];
  /** The text of a string that is still open. */
  readonly openString?: string;
}

function parametersBefore(tokens: readonly ExpressionToken[]): string[] {
  const from = tokens.at(-1)?.text === ")" ? tokens.findLastIndex(({ text }) => text === "(") : -1;
  return tokens.slice(from).flatMap(({ kind, text }) => (kind === "name" ? [text] : []));
}

/** `end` is the offset in the file up to which it is read. */
export function openExpressionAt({ file, string }: Place, end: number): OpenExpression {
  const written = file.text.slice(string?.start ?? end, end);
  const source = string?.form === "quoted" ? written.replace(/\\[nt]/g, " ").replaceAll('\\"', '"') : written;
  const tokens: ExpressionToken[] = [];
  const brackets: OpenBracket[] = [];
  try {
    for (let token = tokenAt(source, 0); token.kind !== "end"; token = tokenAt(source, token.end)) {
      const symbol = token.kind === "symbol" ? token.text : "";
      const [previous, bracket] = [tokens.at(-1), brackets.at(-1)];
      if (symbol === "(" || symbol === "[" || symbol === "{") {
        const call = symbol === "(" && previous?.kind === "name" ? previous.text : undefined;
        brackets.push({ call, argument: 0, parameters: [] });
      } else if (symbol === ")" || symbol === "]" || symbol === "}") brackets.pop();
      else if (bracket && symbol === ",") [bracket.argument, bracket.parameters] = [bracket.argument + 1, []];
      else if (bracket && symbol === "=>") bracket.parameters = parametersBefore(tokens);
      tokens.push(token);
    }
    return { tokens, brackets };
  } catch (fault) {
    if (!(fault instanceof ExpressionFault)) throw fault;
    const rest = source.slice(fault.error.start);
    return /^["']/.test(rest) ? { tokens, brackets, openString: rest.slice(1) } : { tokens: [], brackets };
  }
}
