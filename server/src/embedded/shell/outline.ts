import type { TreeCursor } from "web-tree-sitter";
import { withCursor } from "../../syntax/tree/grammars";
import { TreePool } from "../tree-pool";
import { CLOSERS, type ShellToken } from "./tokens";

// tree-sitter-bash nests statements well and recovers from a half-typed one, but it misreads many valid words,
// heredocs and redirections, often silently. So it is shown a skeleton, in which each of those is masked.

/** A compound command: its keywords, and what stands between them. */
export interface Compound {
  readonly items: Item[];
}

export type Item = ShellToken | Compound;

const MASKS = new Map([
  ["command", "_"],
  ["unknown", "_"],
  ["for", "for _ in _;"],
  ["case", "case _ in"],
  ["pattern", "_)"],
  ["function", "_()"],
  ["\n", ";"],
]);

const COMPOUNDS = new Set([
  "if_statement",
  "while_statement",
  "for_statement",
  "case_statement",
  "function_definition",
  "compound_statement",
  "subshell",
]);

const OPENERS = ["if", "while", "until", "for", "case", "function", "{", "("];
const NEED_TERMINATOR = ["then", "elif", "else", "fi", "do", "done", "}", "esac"];

const pool = new TreePool("bash");

const endsStatement = (token: ShellToken | undefined) =>
  token !== undefined && (token.symbol === "command" || token.symbol === "unknown" || CLOSERS.includes(token.symbol));

/** Nests the tokens of compound commands. One that is never closed stays as loose tokens. */
export function outlineOf(allTokens: readonly ShellToken[]): readonly Item[] {
  const tokens = allTokens.filter((token, index) => token.symbol !== "\n" || endsStatement(allTokens[index - 1]));
  if (!tokens.some((token) => OPENERS.includes(token.symbol))) return tokens;

  let skeleton = "";
  const byOffset = new Map<number, ShellToken>();
  tokens.forEach((token, index) => {
    // The shell takes `fi fi` and `) }`; tree-sitter wants a terminator between them.
    if (NEED_TERMINATOR.includes(token.symbol) && endsStatement(tokens[index - 1])) skeleton += "; ";
    byOffset.set(skeleton.length, token);
    skeleton += `${MASKS.get(token.symbol) ?? token.symbol} `;
  });
  const items = withCursor(pool.parse(skeleton).rootNode, (cursor) => nest(cursor, byOffset));
  // Recovery can hide tokens inside a command. Then none of its nesting is trusted.
  return byOffset.size === 0 ? items : tokens;
}

/**
 * Takes each token that it places out of the map. One walk, with no recursion: each call into wasm costs, and a long
 * `&&` chain is a deep tree.
 */
function nest(cursor: TreeCursor, tokens: Map<number, ShellToken>): Item[] {
  const root: Item[] = [];
  const outer: Item[][] = [];
  for (let items = root; ;) {
    const type = cursor.nodeType;
    if (type !== "command" && cursor.gotoFirstChild()) {
      outer.push(items);
      if (COMPOUNDS.has(type)) {
        const compound: Compound = { items: [] };
        items.push(compound);
        items = compound.items;
      }
      continue;
    }
    const start = cursor.startIndex;
    const token = tokens.get(start);
    if (token) items.push(token);
    tokens.delete(start);
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return root;
      items = outer.pop() ?? root;
    }
  }
}
