import type { Shell } from "../../embedded/shell/shell";
import { ancestorsOf, type Command, type Parameter, type ShellNode, type Word } from "../../embedded/shell/tree";
import { sliceOf, type Span } from "../../text/span";

/** Something that only bash has, and what dash makes of it. */
export interface Bashism extends Span {
  readonly what: string;
  readonly effect: "stops" | "fails" | "misreads";
}

const BUILTINS = ["[[", "source", "declare", "typeset", "shopt", "mapfile", "readarray", "pushd", "popd", "let"];

const at = ({ start, end }: Span, what: string, effect: Bashism["effect"]): Bashism => ({ start, end, what, effect });
const opening = ({ start }: Span, length: number): Span => ({ start, end: start + length });

const pipefailIn = ({ name, words }: Command) =>
  name === "set" ? words.find(({ value }) => value === "pipefail") : undefined;

/** `(set -o pipefail) 2>/dev/null && set -o pipefail` is the portable way to ask for it. */
const triesPipefail = (shell: Shell) =>
  shell.commands.some((command) => {
    const alone = command.parent?.kind === "list" && command.parent.statements.length === 1;
    return alone && pipefailIn(command) && ancestorsOf(command)[1]?.kind === "subshell";
  });

function inCommand(shell: Shell, command: Command): Bashism | undefined {
  const { name = "", words } = command;
  const [first = command] = words;
  // `((a b))` is no arithmetic, but two subshells, in both shells.
  if (name === "((")
    return /\w\s+\w|;/.test(sliceOf(shell.text.text, command)) ? undefined : at(command, "(( ))", "fails");
  if (BUILTINS.includes(name) && !shell.nodes.some((node) => node.kind === "function" && node.name === name)) {
    return at(first, name === "[[" ? "[[ ]]" : name, "fails");
  }
  const equals =
    name === "[" || name === "test" ? words.find((word) => sliceOf(shell.text.text, word) === "==") : undefined;
  if (equals && words[words.indexOf(equals) - 1]?.value !== "=") return at(equals, "== in a test", "fails");
  const pipefail = pipefailIn(command);
  return pipefail && !triesPipefail(shell) ? at(pipefail, "pipefail", "stops") : undefined;
}

function inParameter(parameter: Parameter): Bashism | undefined {
  const { name, prefix, indexed, operator = "" } = parameter;
  // The engine replaces `${localEnv:NAME}` in a `post_create:`.
  if (/^(?:local|container)Env$/.test(name)) return undefined;
  if (prefix === "!") return at(parameter, "${!name}", "stops");
  if (indexed) return at(parameter, "arrays", "stops");
  return /^(?::$|[/^,@])/.test(operator) ? at(parameter, `\${name${operator}…}`, "stops") : undefined;
}

const TAKES_PATHS = /^(?:mkdir|rmdir|rm|cp|mv|ln|touch|chmod|ls|cat)$/;

/** A range, or a list in a path. Other lists may be meant as they stand, for `jq`, `curl` or `prettier` say. */
function inWord(word: Word): Bashism | undefined {
  const isExpanded = word.parent?.kind === "for" || (word.parent?.kind === "command" && word.parent.name !== "[[");
  const isPath = word.parent?.kind !== "command" || TAKES_PATHS.test(word.parent.name ?? "");
  for (const part of isExpanded ? word.parts : []) {
    if (part.kind !== "literal" || !part.value.includes("{")) continue;
    const list = isPath && part.value.includes("/") ? /\{[\w.-]*(?:,[\w.-]*)+\}/.exec(part.value) : null;
    const found = /\{(?:-?\d+\.\.-?\d+|[a-zA-Z]\.\.[a-zA-Z])(?:\.\.-?\d+)?\}/.exec(part.value) ?? list;
    if (found)
      return at(opening({ ...part, start: part.start + found.index }, found[0].length), "brace expansion", "misreads");
  }
  return undefined;
}

function bashismAt(shell: Shell, node: ShellNode): Bashism | undefined {
  switch (node.kind) {
    case "command":
      return inCommand(shell, node);
    case "parameter":
      return inParameter(node);
    case "word":
      return inWord(node);
    case "assignment":
      if (node.elements) return at(node, "arrays", "stops");
      return node.append || node.indexed ? at(node, node.append ? "+=" : "arrays", "fails") : undefined;
    case "redirection":
      if (node.operator === "<<<") return at(node, "<<<", "stops");
      return node.operator.startsWith("&>") ? at(node, node.operator, "misreads") : undefined;
    case "substitution":
      return /^[<>]/.test(node.opener) ? at(node, `${node.opener} )`, "stops") : undefined;
    case "single-quoted":
      return node.dollar ? at(node, "$'…'", "misreads") : undefined;
    case "function":
      return node.keyword ? at(opening(node, "function".length), "function keyword", "stops") : undefined;
    case "for":
      return node.variable ? undefined : at(node.words[0] ?? node, "for (( ))", "stops");
    case "pipeline":
      return node.operators.includes("|&") ? at(node, "|&", "stops") : undefined;
    default:
      return undefined;
  }
}

/** The first in the text. There is none in a script that finds out which shell it is in, or hands itself to bash. */
export function firstBashismIn(shell: Shell): Bashism | undefined {
  if (/\$\{?BASH(?:_VERSION)?\b|\bexec\s+\S*bash\b.*\$0/.test(shell.text.text)) return undefined;
  return shell.nodes.flatMap((node) => bashismAt(shell, node) ?? []).sort((a, b) => a.start - b.start)[0];
}
