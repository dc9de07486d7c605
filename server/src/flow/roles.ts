import { query } from "../incremental/query";
import { orItsDefault } from "../model/settings";
import type { BotNode, Named, Signature } from "../model/graph";
import { nodesWhere } from "../model/lists";
import { agentsAndJudges } from "../model/nodes";
import { promptsOf } from "../model/prompts";
import { fieldsOf, schemaOf, type Slot } from "../model/types";
import type { Unit } from "../model/unit";
import { isTrue, propertyOf, textAt, textsOf } from "../syntax/properties";
import { gates } from "./guards";
import {
  CLI_BACKEND,
  COMMIT_ORDER,
  EDIT_ORDER,
  FILE_WRITER,
  PUBLISH_ORDER,
  REVIEW_ORDER,
  SHELL_TOOL,
  soundsLikeReviewer,
} from "./heuristics/words";
import { isClosedSlot } from "./origins";
import { isReadByTool } from "./read-fields";
import { tells } from "./prompt-lines";
import { search } from "./routes";
import { toolFactsOf } from "./tools/tool";

/** The name as its declaration has it, which is the same for every use of a group. */
export const ownName = (node: BotNode): string => node.declaration.name.text;

/** As `ownName`, for the end of an edge. */
export const ownNameOf = (unit: Unit, name: string): string => unit.signature(name)?.ownName ?? name;

/** As written, or the default of a `${NAME:-default}`. */
export function backendOf(unit: Unit, node: BotNode): string | undefined {
  const backend = textAt(node, "backend") ?? textAt(unit.settings, "default_backend");
  return orItsDefault(backend);
}

/** With no `tools:`, such a backend brings all its own. */
export const isCliBackend = (backend = ""): boolean => CLI_BACKEND.test(backend);

const lists = (node: BotNode, tool: RegExp) => textsOf(propertyOf(node, "tools")).some((name) => tool.test(name));

export const listsWriteTool = (node: BotNode): boolean => lists(node, FILE_WRITER) || lists(node, SHELL_TOOL);

function canWrite(unit: Unit, node: BotNode): boolean {
  if (node.kind !== "agent" || node.declaration.broken || isTrue(node, "readonly")) return false;
  return propertyOf(node, "tools") ? listsWriteTool(node) : isCliBackend(backendOf(unit, node));
}

const isTold = (unit: Unit, node: BotNode, order: RegExp) =>
  promptsOf(unit, node).some(({ pieces }) => pieces.some((piece) => tells(piece, order)));

export const commitsOwnWork = (unit: Unit, node: BotNode): boolean => isTold(unit, node, COMMIT_ORDER);

type Role = "writer" | "reviewer" | "publisher";

/** What an agent that could write is, if it comes after another. */
const laterRoleOf = query((unit: Unit, node: BotNode): Role => {
  if (lists(node, FILE_WRITER) || unit.outgoing(node.name).some(({ to }) => to === node.name)) return "writer";
  const edits = isTold(unit, node, EDIT_ORDER);
  if (isTold(unit, node, PUBLISH_ORDER)) return edits ? "writer" : "publisher";
  const works = (edits && !isTold(unit, node, REVIEW_ORDER)) || commitsOwnWork(unit, node);
  return gates(unit, node) && !works ? "reviewer" : "writer";
});

const capableAgentsOf = query(
  (unit: Unit): ReadonlySet<string> =>
    new Set(agentsAndJudges(unit).flatMap((node) => (canWrite(unit, node) ? node.name : []))),
);

/** Those that a run can get to before any other, less those that only ever come last. */
const firstAgentsOf = query((unit: Unit): ReadonlySet<string> => {
  const capable = capableAgentsOf(unit);
  const entry = unit.entry ?? "";
  const early = capable.has(entry) ? new Map() : search(unit, [entry], { passes: (name) => !capable.has(name) });
  const [later, earlier] = [unit.descendants(capable), unit.ancestors(capable)];
  return new Set(
    [...capable].filter((name) => name === entry || !later.has(name) || (early.has(name) && earlier.has(name))),
  );
});

/** By name. No name decides a role. */
export const rolesOf = query((unit: Unit): ReadonlyMap<string, Role> => {
  const [capable, first] = [capableAgentsOf(unit), firstAgentsOf(unit)];
  const afterWork = unit.descendants(capable);
  const roleOf = (node: BotNode): Role | undefined => {
    if (capable.has(node.name)) return first.has(node.name) ? "writer" : laterRoleOf(unit, node);
    const isHeeded = () =>
      outputFieldsOf(unit, node).some((slot) => isClosedSlot(slot) && isReadByTool(unit, node, slot.name));
    const judgesWork =
      capable.size === 0 ? gates(unit, node) || isHeeded() : gates(unit, node) && afterWork.has(node.name);
    return node.kind === "judge" || judgesWork ? "reviewer" : undefined;
  };
  return new Map(
    agentsAndJudges(unit).flatMap((node) => {
      const role = roleOf(node);
      return role ? [[node.name, role] as const] : [];
    }),
  );
});

/** It is taken for a reviewer or a publisher, though it has the means to change files. */
export const couldWrite = (unit: Unit, name: string): boolean =>
  capableAgentsOf(unit).has(name) && rolesOf(unit).get(name) !== "writer";

export const isWriter = (unit: Unit, { name }: Named): boolean => rolesOf(unit).get(name) === "writer";

export const writerNamesOf = query(
  (unit: Unit): ReadonlySet<string> =>
    new Set([...rolesOf(unit)].flatMap(([name, role]) => (role === "writer" ? name : []))),
);

const byName = (nodes: readonly BotNode[]) => new Map(nodes.map((node) => [node.name, node]));

export const writersOf = query((unit: Unit): ReadonlyMap<string, BotNode> =>
  byName(agentsAndJudges(unit).filter((node) => isWriter(unit, node))),
);

/** A reviewer, or an agent that its author calls one. For suspicions only. */
export const mayReview = (unit: Unit, node: BotNode): boolean =>
  rolesOf(unit).get(node.name) === "reviewer" || (node.kind === "agent" && soundsLikeReviewer(ownName(node)));

export const reviewersOf = query((unit: Unit) => agentsAndJudges(unit).filter((node) => mayReview(unit, node)));

export const scanningTools = nodesWhere((node) => node.kind === "tool" && toolFactsOf(node).scans.length > 0);

const commitTools = nodesWhere((node) => node.kind === "tool" && toolFactsOf(node).commit);

/** The tools that commit, push or merge, or open a pull request. */
export const commitToolsOf = query((unit: Unit): ReadonlyMap<string, BotNode> => byName(commitTools(unit)));

export function outputFieldsOf(unit: Unit, node: BotNode | Signature): Slot[] {
  const schema = schemaOf(unit, node, "output");
  return schema ? [...fieldsOf(schema).values()] : [];
}
