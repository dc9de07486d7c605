import type { Property } from "../syntax/ast";
import { type Expression, expressionOf } from "../syntax/expressions/expression";
import { linesOf, mappedTextOf, propertyOf, textAt } from "../syntax/properties";
import type { BotNode } from "./graph";

/** What a node does when its model cannot be reached. */
export interface Fallback {
  readonly line: Property;
  /** It ends the node with an empty output, and calls no model. */
  readonly skips: boolean;
  /** Over the vars. Where it is false, the engine leaves the fallback out. */
  readonly condition?: Expression;
}

export const fallbacksOf = (node: BotNode): Fallback[] =>
  linesOf(propertyOf(node, "fallbacks")).map((line) => {
    const when = mappedTextOf(propertyOf(line, "when")?.value);
    return { line, skips: textAt(line, "action") === "skip", condition: when && expressionOf(when).expression };
  });
