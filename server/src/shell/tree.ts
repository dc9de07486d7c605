import { type CommandExpansionPart, forEachChild, type Script, type SyntaxNode, type Word } from "unbash";
import type { Span } from "../text/span";

export interface Positioned {
  readonly pos: number;
  readonly end: number;
}

export const spanOf = ({ pos, end }: Positioned): Span => ({ start: pos, end });

/** unbash counts one character too many after a backslash that ends the text. */
export const spanWithin = ({ length }: string, { start, end }: Span): Span => ({
  start: Math.min(start, length),
  end: Math.min(end, length),
});

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  forEachChild(node, (child) => children.push(child));
  return children;
}

/** Visits parents first, left to right, without recursion. Returning false leaves out a node's children. */
export function walk(root: SyntaxNode, visit: (node: SyntaxNode, parent?: SyntaxNode) => boolean): void {
  const pending: [SyntaxNode, SyntaxNode?][] = [[root]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent] = next;
    if (!visit(node, parent)) continue;
    for (const child of childrenOf(node).reverse()) pending.push([child, node]);
  }
}

export const isBackquoted = (node: SyntaxNode): node is CommandExpansionPart & { text: `\`${string}` } =>
  node.type === "CommandExpansion" && node.text.startsWith("`");

/** The script between backquotes, which a shell unescapes and then parses on its own. */
export const backquotedText = (node: CommandExpansionPart): string => node.script?.source ?? node.text.slice(1, -1);

/** The file of bash's `$(<file)`. */
export function fileReadBy({ commands }: Script): Word | undefined {
  const command = commands.length === 1 ? commands[0]?.command : undefined;
  const only =
    command?.type === "Command" && !command.name && command.prefix.length === 1 ? command.prefix[0] : undefined;
  return only?.type === "Redirect" && only.operator === "<" ? only.target : undefined;
}

export const isName = (text: string): boolean => /^[A-Za-z_]\w*$/.test(text);

/** The builtins whose errors end a POSIX shell, and whose prefix assignments stay. */
export const isSpecialBuiltin = (name: string): boolean =>
  /^(?:[:.]|break|continue|eval|exec|exit|export|local|readonly|return|set|shift|times|trap|unset)$/.test(name);
