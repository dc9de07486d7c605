import type { GroupParameter, Reference } from "../../syntax/strings/template";
import type { Span } from "../../text/span";

// A shell text as a small immutable tree. Offsets are in that text.

interface Node extends Span {
  /** Absent only on the root list. */
  readonly parent?: ShellNode;
}

/** Plain characters. They are quoted only if the parent is. */
export interface Literal extends Node {
  readonly kind: "literal";
  readonly value: string;
}

/** A backslash and what it protects. The value of a line continuation is empty. */
export interface Escape extends Node {
  readonly kind: "escape";
  readonly value: string;
}

/** `'…'` or `"…"`, quotes included. */
export interface Quoted extends Node {
  readonly kind: "single-quoted" | "double-quoted";
  /** It is `$'…'` or `$"…"`. */
  readonly dollar: boolean;
  readonly parts: readonly Part[];
}

/** `$x`, `${x}`, `${#x}`, `${x[1]%y}`. */
export interface Parameter extends Node {
  readonly kind: "parameter";
  readonly name: string;
  readonly braced: boolean;
  readonly prefix?: "#" | "!";
  /** An array subscript follows the name. */
  readonly indexed: boolean;
  /** Such as `:-`, `##`, `/`, `^^` or the `:` of a slice. */
  readonly operator?: string;
  /** The subscript, then what follows the operator. */
  readonly parts: readonly Part[];
}

export interface Substitution extends Node {
  readonly kind: "substitution";
  readonly opener: "$(" | "`" | "<(" | ">(";
  readonly body: List;
}

/** `$(( … ))`, or the `(( … ))` of a command or a `for`. */
export interface Arithmetic extends Node {
  readonly kind: "arithmetic";
  readonly parts: readonly Part[];
}

/** A reference or a group parameter. With no template, it is an expansion of the shell that started this one. */
export interface Hole extends Node {
  readonly kind: "hole";
  readonly template?: Reference | GroupParameter;
}

export type Part = Literal | Escape | Quoted | Parameter | Substitution | Arithmetic | Hole;

export interface Word extends Node {
  readonly kind: "word";
  readonly parts: readonly Part[];
  /** The text after quote removal, if it holds no expansion or hole. Globs, braces and `~` stay as written. */
  readonly value?: string;
}

export interface Assignment extends Node {
  readonly kind: "assignment";
  readonly name: string;
  /** It is `+=`. */
  readonly append: boolean;
  /** It is `NAME[…]=`. */
  readonly indexed: boolean;
  /** Empty for `X=` and for an array. */
  readonly value: Word;
  /** The words of `X=( … )`. */
  readonly elements?: readonly Word[];
}

/** Its span is that of its body, which lies outside the span of its command. */
export interface Heredoc extends Node {
  readonly kind: "heredoc";
  /** The delimiter is quoted, so the shell expands nothing in the body. */
  readonly quoted: boolean;
  /** Its end line was found. */
  readonly closed: boolean;
  readonly body: Word;
}

export interface Redirection extends Node {
  readonly kind: "redirection";
  /** The `2` of `2>&1`, as written. */
  readonly descriptor?: string;
  readonly operator: "<" | ">" | ">>" | ">|" | "<>" | "<&" | ">&" | "&>" | "&>>" | "<<" | "<<-" | "<<<";
  /** For a heredoc, its delimiter. */
  readonly target: Word;
  readonly heredoc?: Heredoc;
}

/** A statement's span takes in its redirections, but not its `!` or its `&`. */
interface StatementNode extends Node {
  /** A `!` precedes it. Before a pipeline, it is the pipeline that is negated. */
  readonly negated?: boolean;
  /** A `&` follows it. */
  readonly background?: boolean;
  readonly redirections: readonly Redirection[];
}

/** A simple command. `[ … ]` and `[[ … ]]` are commands of that name, and `(( … ))` is one named `((`. */
export interface Command extends StatementNode {
  readonly kind: "command";
  /** The value of the first word, if there is one and it is known. */
  readonly name?: string;
  /** Those before the first word. With no word, they set variables of the shell itself. */
  readonly assignments: readonly Assignment[];
  /** The name, then the arguments. */
  readonly words: readonly Word[];
  /** The `X=1` arguments of `export`, `local`, `declare`, `typeset` and `readonly`. They are not in `words`. */
  readonly declarations: readonly Assignment[];
}

/** Two or more stages. */
export interface Pipeline extends StatementNode {
  readonly kind: "pipeline";
  readonly stages: readonly Statement[];
  readonly operators: readonly ("|" | "|&")[];
}

/** Two or more operands. `operators[i]` stands between operands `i` and `i + 1`. */
export interface AndOr extends StatementNode {
  readonly kind: "and-or";
  readonly operands: readonly Statement[];
  readonly operators: readonly ("&&" | "||")[];
}

/** `( … )` or `{ …; }`. */
export interface Block extends StatementNode {
  readonly kind: "subshell" | "group";
  readonly body: List;
}

export interface If extends StatementNode {
  readonly kind: "if";
  /** Of the `if`, then of each `elif`. */
  readonly conditions: readonly List[];
  /** One for each condition, and one more if there is an `else`. */
  readonly branches: readonly List[];
}

export interface While extends StatementNode {
  readonly kind: "while";
  readonly until: boolean;
  readonly condition: List;
  readonly body: List;
}

/** `for` or `select`. `for (( … ))` has no variable, and its header is its one word. */
export interface For extends StatementNode {
  readonly kind: "for";
  readonly variable?: Word;
  readonly words: readonly Word[];
  readonly body: List;
}

export interface CaseArm extends Node {
  readonly kind: "case-arm";
  readonly patterns: readonly Word[];
  readonly body: List;
  readonly terminator?: ";;" | ";&" | ";;&";
}

export interface Case extends StatementNode {
  readonly kind: "case";
  readonly subject: Word;
  readonly arms: readonly CaseArm[];
}

export interface FunctionDefinition extends StatementNode {
  readonly kind: "function";
  readonly name: string;
  /** It starts with the word `function`. */
  readonly keyword: boolean;
  readonly body: Statement;
}

/** Text that could not be read. It may do anything. */
export interface Unknown extends StatementNode {
  readonly kind: "unknown";
}

export type Statement = Command | Pipeline | AndOr | Block | If | While | For | Case | FunctionDefinition | Unknown;

export interface List extends Node {
  readonly kind: "list";
  readonly statements: readonly Statement[];
}

export type ShellNode = List | Statement | CaseArm | Assignment | Redirection | Heredoc | Word | Part;

const byStart = (a: Span, b: Span) => a.start - b.start;

/** In the order of the text, except that a heredoc comes with its redirection. */
export function childrenOf(node: ShellNode): readonly ShellNode[] {
  switch (node.kind) {
    case "list":
      return node.statements;
    case "command":
      return [...node.assignments, ...node.words, ...node.declarations, ...node.redirections].sort(byStart);
    case "pipeline":
      return node.stages;
    case "and-or":
      return node.operands;
    case "subshell":
    case "group":
    case "function":
      return [node.body, ...node.redirections];
    case "if":
      return [...node.conditions, ...node.branches, ...node.redirections].sort(byStart);
    case "while":
      return [node.condition, node.body, ...node.redirections];
    case "for":
      return [...(node.variable ? [node.variable] : []), ...node.words, node.body, ...node.redirections];
    case "case":
      return [node.subject, ...node.arms, ...node.redirections];
    case "case-arm":
      return [...node.patterns, node.body];
    case "assignment":
      return [node.value, ...(node.elements ?? [])];
    case "redirection":
      return node.heredoc ? [node.target, node.heredoc] : [node.target];
    case "heredoc":
    case "substitution":
      return [node.body];
    default:
      return "parts" in node ? node.parts : [];
  }
}

/** The node and everything in it, each parent before its children. */
export function descendantsOf(root: ShellNode): ShellNode[] {
  const found: ShellNode[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    found.push(node);
    const children = childrenOf(node);
    for (let index = children.length - 1; index >= 0; index--) pending.push(children[index] as ShellNode);
  }
  return found;
}

/** From the parent up to the root. */
export function ancestorsOf(node: ShellNode): ShellNode[] {
  const found: ShellNode[] = [];
  for (let at = node.parent; at; at = at.parent) found.push(at);
  return found;
}

export const isQuoted = (node: ShellNode): node is Quoted =>
  node.kind === "single-quoted" || node.kind === "double-quoted";

export type Piece = Exclude<Part, Quoted>;

/** The parts of a word with its quotes removed. A piece's parent tells whether it was quoted. */
export const piecesOf = (holder: { readonly parts: readonly Part[] }): readonly Piece[] =>
  holder.parts.some(isQuoted)
    ? holder.parts.flatMap((part) => (isQuoted(part) ? piecesOf(part) : part))
    : (holder.parts as readonly Piece[]);

export const isText = (node: ShellNode): node is Literal | Escape => node.kind === "literal" || node.kind === "escape";

/** A word's text after quote removal, with `placeholder` for each expansion and hole. */
export const textOf = (word: Word, placeholder: string): string =>
  piecesOf(word)
    .map((piece) => (isText(piece) ? piece.value : placeholder))
    .join("");
