import { argvOf, unwrap } from "../../embedded/shell/invocation";
import {
  ancestorsOf,
  type AndOr,
  type Command,
  type List,
  piecesOf,
  type ShellNode,
  type Statement,
} from "../../embedded/shell/tree";
import { query } from "../../incremental/query";
import { type Argv } from "../heuristics/commands";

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
