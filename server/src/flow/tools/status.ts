import { argvOf, invocationOf, unwrap } from "../../embedded/shell/invocation";
import type { Shell } from "../../embedded/shell/shell";
import {
  ancestorsOf,
  type AndOr,
  type Command,
  descendantsOf,
  type List,
  piecesOf,
  type ShellNode,
  type Statement,
} from "../../embedded/shell/tree";
import { isForked } from "../../embedded/shell/variables";
import { query } from "../../incremental/query";
import { getOrAdd, groupBy } from "../../text/collections";
import { lastAtMost } from "../../text/search";
import { type Argv, isGrep } from "./commands";

// What becomes of an exit status in a shell text.

/** The arguments from the program on, past wrappers such as `env`. Empty for anything but a known command. */
export const programArgvOf = query((node: ShellNode): Argv => {
  if (node.kind !== "command") return [];
  const found = unwrap(argvOf(node));
  return found ? [found.program, ...argvOf(node).slice(found.index + 1)] : [];
});

const positionsIn = query((list: List) => new Map(list.statements.map((statement, index) => [statement, index])));

/** The next statement of its list, or the one before. */
export function siblingOf(node: ShellNode, step: 1 | -1): Statement | undefined {
  if (node.parent?.kind !== "list") return undefined;
  const index = positionsIn(node.parent).get(node as Statement);
  return index === undefined ? undefined : node.parent.statements[index + step];
}

const HARMLESS_SIGNAL = /^-?(?:0|l|(?:SIG)?(?:CONT|STOP|TSTP|CHLD|WINCH|URG))$/i;

const killsOwnShell = ({ name, words }: Command) =>
  name === "kill" &&
  words.flatMap(piecesOf).some((piece) => piece.kind === "parameter" && piece.name === "$") &&
  !words.some(({ value = "" }) => HARMLESS_SIGNAL.test(value));

/** Any `exit` but `exit 0`, and `kill $$`. A bare `exit` hands on the status before it. */
export const isFailingExit = (node: ShellNode): boolean =>
  node.kind === "command" && ((node.name === "exit" && node.words[1]?.value !== "0") || killsOwnShell(node));

export const failingExitsOf = query((shell: Shell): readonly Command[] => shell.commands.filter(isFailingExit));

/** The pipeline of which a command is a stage, or else the command. */
export const pipelineOf = (command: Command): Statement =>
  command.parent?.kind === "pipeline" ? command.parent : command;

export const isNegated = (node: ShellNode): boolean => "negated" in node && node.negated === true;

export const isBackground = (node: ShellNode): boolean => "background" in node && node.background === true;

/** `true`, `:`, `exit 0`, `echo` or `printf`. */
export function alwaysSucceeds(node: ShellNode): boolean {
  if (node.kind !== "command" || node.negated) return false;
  return /^(?:true|:|echo|printf)$/.test(node.name ?? "") || (node.name === "exit" && !isFailingExit(node));
}

/** Where `set -e` is turned on and off. A trap on ERR counts as on, since it may well exit. */
const errexitSwitchesOf = query((shell: Shell) =>
  shell.commands.flatMap((command) => {
    const argv = argvOf(command);
    if (command.name === "trap" && argv.includes("ERR")) return [{ at: command.start, on: true }];
    if (command.name !== "set") return [];
    const flag = argv.findLast((word, index) => /^[-+][a-zA-Z]*e/.test(word) || argv[index + 1] === "errexit");
    return flag === undefined ? [] : [{ at: command.start, on: flag.startsWith("-") }];
  }),
);

export const usesErrexit = (shell: Shell): boolean => errexitSwitchesOf(shell).some(({ on }) => on);

/** `set -e` is on where the node stands. A function may be called from anywhere. */
export function isUnderErrexit(shell: Shell, node: ShellNode): boolean {
  const switches = errexitSwitchesOf(shell);
  const last = switches[lastAtMost(switches, node.start, ({ at }) => at)];
  return last ? last.on : usesErrexit(shell) && ancestorsOf(node).some(({ kind }) => kind === "function");
}

export const keepsPipeStatus = query((shell: Shell): boolean => /pipefail|PIPESTATUS/.test(shell.text.text));

const readsStatus = query((statement: Statement) =>
  descendantsOf(statement).some((node) => node.kind === "parameter" && /^(?:\?|PIPESTATUS)$/.test(node.name)),
);

/** The next statement reads `$?`. */
export function isStatusReadAfter(node: ShellNode): boolean {
  const next = siblingOf(node, 1);
  return next !== undefined && readsStatus(next);
}

/** For each operand, the one that runs next if it fails: the first that follows a `||`. */
const rescuesIn = query(({ operands, operators }: AndOr) => {
  const rescues = new Map<ShellNode, Statement | undefined>();
  let rescue: Statement | undefined;
  for (let index = operands.length - 1; index >= 0; index--) {
    if (operators[index] === "||") rescue = operands[index + 1];
    rescues.set(operands[index] as Statement, rescue);
  }
  return rescues;
});

export const rescueOf = (node: ShellNode): Statement | undefined =>
  node.parent?.kind === "and-or" ? rescuesIn(node.parent).get(node) : undefined;

export const isCondition = (list: ShellNode) =>
  (list.parent?.kind === "while" && list.parent.condition === list) ||
  (list.parent?.kind === "if" && list.parent.conditions.some((condition) => condition === list));

/** The node that ends with this one's status, with nothing run or tested in between. */
function statusCarrierOf(node: ShellNode): ShellNode | undefined {
  const { parent } = node;
  if (!parent || isBackground(node) || isNegated(node)) return undefined;
  if (parent.kind === "list") return parent.statements.at(-1) === node ? parent : undefined;
  if (parent.kind === "and-or") return parent.operands.at(-1) === node ? parent : undefined;
  if (parent.kind === "pipeline") return parent.stages.at(-1) === node ? parent : undefined;
  if (node.kind === "substitution") {
    const holder = ancestorsOf(node).find(({ kind }) => kind === "command" || kind === "list");
    return holder?.kind === "command" && holder.words.length === 0 ? holder : undefined;
  }
  return parent.kind === "function" || isCondition(node) ? undefined : parent;
}

/** The node, and outwards all that end with its status. The last one's place says what becomes of it. */
function carriersOf(node: ShellNode): ShellNode[] {
  const carriers = [node];
  for (let carrier = statusCarrierOf(node); carrier; carrier = statusCarrierOf(carrier)) carriers.push(carrier);
  return carriers;
}

export const lastCarrierOf = (node: ShellNode): ShellNode => carriersOf(node).at(-1) ?? node;

/** `if`, `while`, `!`, `&&`, `||` or a following `$?` looks at its status. `|| true` does not. */
export function isTested(node: ShellNode): boolean {
  const carrier = lastCarrierOf(node);
  if (isCondition(carrier) || isStatusReadAfter(carrier) || isNegated(carrier)) return true;
  if (carrier.parent?.kind !== "and-or") return false;
  const rescue = rescueOf(carrier);
  const { operands } = carrier.parent;
  const next = operands[lastAtMost(operands, carrier.start, ({ start }) => start) + 1];
  return rescue !== next || rescue?.kind !== "command" || !/^(?:true|:)$/.test(rescue.name ?? "");
}

const callsByName = query((shell: Shell) => groupBy(shell.commands, ({ name }) => name));

export const isTestCommand = (node: ShellNode) =>
  /^(?:\[\[?|\(\(|test|false|return)$/.test(programArgvOf(node)[0] ?? "");

/** The offset of the last place where the text can decide to fail. One in a function may be reached from anywhere. */
const lastChanceToFail = query((shell: Shell): number => {
  const deciding = shell.commands.filter(
    (command) => isFailingExit(command) || (isTestCommand(command) && !lastCarrierOf(command).parent),
  );
  const inFunction = deciding.some((command) => ancestorsOf(command).some(({ kind }) => kind === "function"));
  const underErrexit = shell.commands.findLast((c) => isTestCommand(c) && !isTested(c) && isUnderErrexit(shell, c));
  return inFunction ? Infinity : Math.max(deciding.at(-1)?.start ?? -1, underErrexit?.start ?? -1);
});

const onlyAssigns = (node: ShellNode) => node.kind === "command" && node.words.length === 0;

/** The nodes whose own failure follows from this one's, or `true` if the whole text can then fail. */
function consequencesOf(shell: Shell, node: ShellNode, stopsHere: boolean): readonly ShellNode[] | true {
  const { parent } = node;
  if (!parent) return true;
  if (lastChanceToFail(shell) >= node.end && isTested(node)) return true;
  if (isBackground(node)) return callsByName(shell).has("wait") || [];
  if (parent.kind === "function") return callsByName(shell).get(parent.name) ?? [];
  if (parent.kind === "pipeline") {
    const last = parent.stages.at(-1) ?? node;
    return last === node || keepsPipeStatus(shell) || isGrep(programArgvOf(last)) ? [parent] : [];
  }
  if (parent.kind === "and-or") {
    const rescue = rescueOf(node);
    if (!rescue) return [parent];
    const ending = rescue.kind === "group" || rescue.kind === "subshell" ? rescue.body.statements.at(-1) : rescue;
    return !ending || alwaysSucceeds(ending) || onlyAssigns(ending) ? [] : [rescue];
  }
  if (parent.kind === "list") {
    const next = siblingOf(node, 1);
    return !next || stopsHere ? [parent] : (isFailingExit(next) && programArgvOf(next).length === 1) || [];
  }
  const carrier = statusCarrierOf(node);
  return carrier ? [carrier] : [];
}

/** `set -e` lets a failure before `&&` pass, and so does each block around it, up to the end of its process or function. */
function staysExempt(failed: ShellNode, next: ShellNode, wasExempt: boolean): boolean {
  if (next.kind === "and-or" && next === failed.parent) return wasExempt || next.operands.at(-1) !== failed;
  return wasExempt && next === failed.parent && !isForked(next);
}

/** A failure that is still being handed on after this many nodes is taken to get through. */
const LONGEST_TRAIL = 100;

/**
 * A failure of this node can make the shell exit non-zero. Where its status is tested and the text can still decide to
 * fail, that is taken to follow. `errexit` is for a shell started with `-e`.
 */
export function canFailShell(shell: Shell, node: ShellNode, errexit = false): boolean {
  const failing = new Map([[node, false]]);
  for (const [failed, exempt] of failing) {
    const consequences = consequencesOf(shell, failed, !exempt && (errexit || isUnderErrexit(shell, failed)));
    if (consequences === true || failing.size > LONGEST_TRAIL) return true;
    for (const next of consequences) getOrAdd(failing, next, () => staysExempt(failed, next, exempt));
  }
  return false;
}

/** The last statement, if it makes the text succeed whatever came before. */
export function forcedSuccessOf(shell: Shell): Statement | undefined {
  const last = shell.root.statements.at(-1);
  if (!last || shell.unknown.length > 0 || usesErrexit(shell) || failingExitsOf(shell).length > 0) return undefined;
  if (shell.commands.some((command) => invocationOf(command)?.wrappers.includes("exec"))) return undefined;
  const ending = last.kind === "and-or" && last.operators.at(-1) === "||" ? last.operands.at(-1) : last;
  return ending && alwaysSucceeds(ending) ? last : undefined;
}
