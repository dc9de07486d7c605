import type { Span } from "../../text/span";
import { withTree } from "./grammars";
import { copyNode, parsable, type ParseNode } from "./parse-node";

/** A token of code. A quoted or raw string is one, and so is the text of a block or prompt, with its indentation. */
export interface SourceToken extends Span {
  /** As in grammars/bot. */
  readonly type: string;
  /** How many blocks hold it, counting the braces of a `with` and the text of a block or prompt. */
  readonly level: number;
  readonly startsDeclaration: boolean;
  /** For a brace of a `with`. */
  readonly isWithBrace: boolean;
}

const NOT_DECLARATIONS = ["profile", "import"];
const NESTED = ["body", "text", "prompt_text"];

export function tokensOf(text: string): SourceToken[] {
  const tokens: SourceToken[] = [];
  const visit = (node: ParseNode, outer: number, startsDeclaration: boolean, inWith: boolean, isWithBrace = false) => {
    const { type, start, end, children } = node;
    const level = outer + Number(NESTED.includes(type));
    if (children.length === 0) tokens.push({ type, start, end, level, startsDeclaration, isWithBrace });
    children.forEach((child, index) => {
      const isBrace = inWith && (child.type === "{" || child.type === "}");
      const opensWith = type === "with_clause" && child.type === "map";
      visit(child, level + Number(inWith && !isBrace), startsDeclaration && index === 0, opensWith, isBrace);
    });
  };
  withTree("bot", parsable(text), (root) => {
    for (const node of root.children) {
      if (node.type !== "comment") visit(copyNode(node), 0, !NOT_DECLARATIONS.includes(node.type), false);
    }
  });
  return tokens;
}
