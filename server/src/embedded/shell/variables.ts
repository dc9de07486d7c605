import { query } from "../../incremental/query";
import { groupBy } from "../../text/collections";
import { lastAtMost } from "../../text/search";
import { declaresLocals, READ_VALUED_OPTION } from "./builtins";
import type { Shell } from "./shell";
import { ancestorsOf, type Assignment, type Command, type Parameter, type ShellNode, type Word } from "./tree";

/** A place where the text sets a variable of the shell. `X=1 cmd` is not one. */
export interface Write {
  readonly name: string;
  /** The assignment, or the word that names the variable in a `for` or a `read`. */
  readonly node: Assignment | Word;
  /** The offset from which the variable has the new value. */
  readonly from: number;
  /** The value is lost outside this node. Absent if it lasts to the end of the text. */
  readonly scope?: ShellNode;
}

/** Whether a node runs in a process of its own, so that its assignments are lost to what follows it. */
export const isForked = (node: ShellNode): boolean =>
  node.kind === "subshell" ||
  node.kind === "substitution" ||
  node.parent?.kind === "pipeline" ||
  ("background" in node && node.background === true);

function scopeOf(statement: ShellNode, local: boolean): ShellNode | undefined {
  return [statement, ...ancestorsOf(statement)].find((node) => isForked(node) || (local && node.kind === "function"));
}

/** The operands of `read`, and the name after its `-a`. */
function namesRead({ words }: Command): Word[] {
  const isValue = (index: number) => READ_VALUED_OPTION.test(words[index - 1]?.value ?? "");
  return words.filter((word, index) => index > 0 && /^[A-Za-z_]\w*$/.test(word.value ?? "") && !isValue(index));
}

function writesIn(node: ShellNode): Write[] {
  if (node.kind === "for" && node.variable?.value !== undefined) {
    return [{ name: node.variable.value, node: node.variable, from: node.body.start, scope: scopeOf(node, false) }];
  }
  if (node.kind !== "command") return [];
  const written = node.name === "read" ? namesRead(node) : node.words.length > 0 ? node.declarations : node.assignments;
  return written.map((target) => ({
    name: target.kind === "word" ? (target.value ?? "") : target.name,
    node: target,
    from: node.words.length > 0 ? node.end : target.end,
    scope: scopeOf(node, declaresLocals(node.name)),
  }));
}

/** By name, each in the order in which they take effect. */
export const writesOf = query((shell: Shell): ReadonlyMap<string, readonly Write[]> => {
  const writes = shell.nodes.flatMap(writesIn).sort((a, b) => a.from - b.from);
  return groupBy(writes, ({ name }) => name);
});

/** Whether two nodes stand in different branches of one `if` or arms of one `case`, so that only one of them runs. */
export function areRivals(a: ShellNode, b: ShellNode): boolean {
  const [pathA, pathB] = [a, b].map((node) => [node, ...ancestorsOf(node)].reverse()) as [ShellNode[], ShellNode[]];
  const fork = pathA.findIndex((node, depth) => node !== pathB[depth]);
  const isBranch = (node: ShellNode | undefined) =>
    node?.kind === "case-arm" || (node?.parent?.kind === "if" && !node.parent.conditions.some((list) => list === node));
  return isBranch(pathA[fork]) && isBranch(pathB[fork]);
}

const MOST_WRITES_TRIED = 32;

/** The latest finished write of a variable that a node can see. It may lie in a branch that did not run. */
export function lastWriteBefore(shell: Shell, name: string, reader: ShellNode): Write | undefined {
  const writes = writesOf(shell).get(name) ?? [];
  const last = lastAtMost(writes, reader.start, ({ from }) => from);
  const around = ancestorsOf(reader);
  return writes
    .slice(Math.max(0, last + 1 - MOST_WRITES_TRIED), last + 1)
    .findLast(({ scope, node }) => (!scope || around.includes(scope)) && !areRivals(node, reader));
}

/** The word last assigned to the variable that a parameter reads, if the parameter gives that value unchanged. */
export function assignedValueOf(shell: Shell, parameter: Parameter): Word | undefined {
  if (parameter.prefix || parameter.indexed || !/^(?::?[-=?])?$/.test(parameter.operator ?? "")) return undefined;
  const node = lastWriteBefore(shell, parameter.name, parameter)?.node;
  return node?.kind === "assignment" && !node.elements && !node.indexed ? node.value : undefined;
}

/** The text assigns the name somewhere, as `${NAME:=…}` also does, or reads a file that may. */
export const maySet = (shell: Shell, name: string) =>
  writesOf(shell).has(name) || defaultedNamesOf(shell).has(name) || readsSettings(shell);

const defaultedNamesOf = query(
  ({ nodes }: Shell) =>
    new Set(nodes.flatMap((node) => (node.kind === "parameter" && node.operator?.endsWith("=") ? node.name : []))),
);

const readsSettings = query(({ commands }: Shell) => commands.some(({ name }) => name === "." || name === "source"));
