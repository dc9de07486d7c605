import { runsUnseenCode } from "../../embedded/shell/consumers";
import { argvOf } from "../../embedded/shell/invocation";
import type { Shell } from "../../embedded/shell/shell";
import { ancestorsOf, descendantsOf, type ShellNode } from "../../embedded/shell/tree";
import { areRivals, lastWriteBefore, type Write, writesOf } from "../../embedded/shell/variables";
import { query } from "../../incremental/query";
import { getOrAdd, groupBy } from "../../text/collections";
import { lastAtMost } from "../../text/search";
import { contains } from "../../text/span";

/** A variable is set in a process of its own, and the text then reads the value that it had before. */
export interface LostAssignment {
  readonly write: Write;
  /** The subshell or the stage of a pipeline. */
  readonly scope: ShellNode;
  readonly read: ShellNode;
}

/** By name, in the order of the text. Arithmetic names a variable without a `$`. */
const readsOf = query((shell: Shell) => {
  const reads = new Map<string, ShellNode[]>();
  for (const node of shell.nodes.toSorted((a, b) => a.start - b.start)) {
    const isArithmetic = node.kind === "literal" && node.parent?.kind === "arithmetic";
    const names = node.kind === "parameter" ? [node.name] : isArithmetic ? node.value.match(/[A-Za-z_]\w*/g) : [];
    for (const name of names ?? []) getOrAdd(reads, name, () => []).push(node);
  }
  return reads;
});

/** Variables that other commands or functions see, so that setting one for a while has an effect. */
const sharedNamesOf = query((shell: Shell) => {
  const exported = shell.commands
    .filter(({ name }) => name === "export")
    .flatMap(({ words, declarations }) => [
      ...words.map(({ value }) => value),
      ...declarations.map(({ name }) => name),
    ]);
  return new Set(["IFS", "PATH", "HOME", "LANG", "LC_ALL", ...exported]);
});

/** Code that we cannot see may read any of its variables. */
const sharesAll = query((scope: ShellNode) =>
  descendantsOf(scope).some(
    (node) => node.kind === "command" && (runsUnseenCode(node) || /^set -[a-z]*a/.test(argvOf(node).join(" "))),
  ),
);

/** Builtins that take a variable by name, and whose writes `writesOf` does not list. */
const SETS_BY_NAME = /^(?:printf|mapfile|readarray|getopts|unset|wait)$/;

const namingCommandsOf = query((shell: Shell) => {
  const commands = shell.commands.filter(({ name }) => SETS_BY_NAME.test(name ?? ""));
  return groupBy(
    commands.flatMap(({ words }) => words.slice(1)),
    ({ value }) => value,
  );
});

const functionAround = (node: ShellNode) => ancestorsOf(node).find(({ kind }) => kind === "function");

const readingFunctionsOf = query((reads: readonly ShellNode[]) => new Set(reads.map(functionAround)));

function lossOf(shell: Shell, write: Write): LostAssignment | undefined {
  const { name, node, scope } = write;
  if (!scope || (scope.kind !== "subshell" && scope.parent?.kind !== "pipeline")) return undefined;
  if (node.kind === "word" && (node.parent !== scope || scope.kind !== "command")) return undefined;
  if (sharedNamesOf(shell).has(name) || sharesAll(scope)) return undefined;
  const reads = readsOf(shell).get(name) ?? [];
  const read = reads[lastAtMost(reads, write.from - 1, ({ start }) => start) + 1];
  if (!read || contains(scope, read) || areRivals(scope, read)) return undefined;
  // Another function that reads it may be called from within the scope.
  const readers = readingFunctionsOf(reads);
  if (readers.size > 1 || !readers.has(functionAround(scope))) return undefined;
  if (
    namingCommandsOf(shell)
      .get(name)
      ?.some(({ start }) => scope.end <= start && start < read.start)
  )
    return undefined;
  const seen = lastWriteBefore(shell, name, read);
  return seen && seen.from <= scope.start ? { write, scope, read } : undefined;
}

export const lostAssignmentsOf = query((shell: Shell): readonly LostAssignment[] => {
  if (shell.unknown.length > 0 || shell.text.text.includes("lastpipe")) return [];
  return [...writesOf(shell).values()].flat().flatMap((write) => lossOf(shell, write) ?? []);
});
