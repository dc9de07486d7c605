import type { Shell } from "../../embedded/shell/shell";
import type { ShellNode } from "../../embedded/shell/tree";

/** The tree takes some text that bash does not. All of that has one of these in it. */
function isDoubtful(node: ShellNode): boolean {
  switch (node.kind) {
    case "list":
      return node.statements.length === 0 && node.parent !== undefined && node.parent.kind !== "case-arm";
    case "command":
      return /^(?:\[\[|\]\]|\(\(|in|coproc)$/.test(node.name ?? "");
    case "literal":
      if (node.parent?.kind === "parameter") return node.value.includes("'");
      return node.parent?.kind === "word" && node.parent.parent?.kind !== "heredoc" && /[([]./.test(node.value);
    case "assignment":
      return node.elements !== undefined || node.indexed;
    case "parameter":
      return node.name === "" || (node.operator === undefined && node.parts.length > 0);
    case "heredoc":
      return !node.closed;
    case "for":
      return node.variable === undefined;
    default:
      return node.kind === "function" || node.kind === "arithmetic";
  }
}

/** A `!` or `time` after a pipe or with no command to apply to, and the old `$[…]`. The tree shows none of them. */
const ODD_TEXT = /\|&?\s*(?:!|time\b)|(?:!|\btime)[ \t]*(?:$|[;&|)}\n#]|(?:then|elif|else|fi|do|done|esac)\b)|\$\[/;

/** Whether a text has only everyday, well-formed constructs, which spares most bodies a second parser. */
export const isPlain = ({ text, unknown, nodes }: Shell): boolean =>
  unknown.length === 0 && !nodes.some(isDoubtful) && !ODD_TEXT.test(text.text);
