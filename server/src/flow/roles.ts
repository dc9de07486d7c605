import { query } from "../incremental/query";
import { isNumeric } from "../model/expression-types";
import type { BotNode, Named, Signature } from "../model/graph";
import { nodesWhere } from "../model/lists";
import { agentsAndJudges } from "../model/nodes";
import { promptsOf } from "../model/prompts";
import { fieldsOf, schemaOf, type Slot } from "../model/types";
import type { Unit } from "../model/unit";
import { isTrue, propertyOf, textAt, textsOf } from "../syntax/properties";
import { tellsToCommit } from "./prompt-lines";
import { toolFactsOf } from "./tools/tool";

const REVIEWER_WORD = /^(?:review|reviewer|verify|validate|check|audit|qa|judge|verdict)$/i;
const CHECK_WORD = /^(?:tests?|lint|gate)$/i;
const WRITE_TOOL = /^(?:write_file|file_edit|edit_file|patch|bash|run_command|write|edit)$/i;
const CLI_BACKEND = /^(?:claude_code|codex|pi|kimi|grok|opencode)$/;
const VERDICT_WORDS = new Set(
  `ok pass passed passing approved approve accepted valid verified green clean safe stable success succeeded complete completed
  done converged fixed ready healthy`.split(/\s+/),
);
/** `not_ready` and `needs_approve` say yes to the failing side. */
const INVERTING_WORDS = new Set(["not", "no", "never", "need", "needs"]);

/** The name as its declaration has it, which is the same for every use of a group. */
export const ownName = (node: BotNode): string => node.declaration.name.text;

/** As `ownName`, for the end of an edge. */
export const ownNameOf = (unit: Unit, name: string): string => unit.signature(name)?.ownName ?? name;

const hasWord = (node: BotNode, word: RegExp) =>
  ownName(node)
    .split("_")
    .some((part) => word.test(part));

export const isReviewer = query(
  (node: BotNode): boolean => node.kind === "judge" || (node.kind === "agent" && hasWord(node, REVIEWER_WORD)),
);

export const reviewersOf = nodesWhere(isReviewer);

/** A tool that its author calls a test, a gate or a review. */
export const isNamedAsCheck = query(
  (node: BotNode): boolean => node.kind === "tool" && (hasWord(node, REVIEWER_WORD) || hasWord(node, CHECK_WORD)),
);

/** As written, or the default of a `${NAME:-default}`. */
export function backendOf(unit: Unit, node: BotNode): string | undefined {
  const backend = textAt(node, "backend") ?? textAt(unit.settings, "default_backend");
  return backend?.replace(/^\$\{\w+:-([^}]*)\}$/, "$1");
}

/** With no `tools:`, such a backend brings all its own. */
export const isCliBackend = (backend = ""): boolean => CLI_BACKEND.test(backend);

export const listsWriteTool = query((node: BotNode): boolean =>
  textsOf(propertyOf(node, "tools")).some((tool) => WRITE_TOOL.test(tool)),
);

function writes(unit: Unit, node: BotNode): boolean {
  if (node.kind !== "agent" || node.declaration.broken || isReviewer(node) || isTrue(node, "readonly")) return false;
  return propertyOf(node, "tools") ? listsWriteTool(node) : isCliBackend(backendOf(unit, node));
}

const byName = (nodes: readonly BotNode[]) => new Map(nodes.map((node) => [node.name, node]));

/** The agents that can change the workspace and are not reviewers, by name. */
export const writersOf = query((unit: Unit): ReadonlyMap<string, BotNode> =>
  byName(agentsAndJudges(unit).filter((node) => writes(unit, node))),
);

export const isWriter = (unit: Unit, node: Named): boolean => writersOf(unit).has(node.name);

export const commitsOwnWork = (unit: Unit, node: BotNode): boolean =>
  promptsOf(unit, node).some(({ pieces }) => pieces.some(tellsToCommit));

export const scanningTools = nodesWhere((node) => node.kind === "tool" && toolFactsOf(node).scans.length > 0);

const commitTools = nodesWhere((node) => node.kind === "tool" && toolFactsOf(node).commit);

export const commitToolsOf = query((unit: Unit): ReadonlyMap<string, BotNode> => byName(commitTools(unit)));

/** Where work leaves the run: a commit tool, or `done`. */
export const isLanding = (unit: Unit, name: string): boolean => name === "done" || commitToolsOf(unit).has(name);

/** A bool that says "the work is good". */
export function isVerdictField(slot: Slot | undefined): boolean {
  const words = slot?.type === "bool" ? slot.name.toLowerCase().split("_") : [];
  return VERDICT_WORDS.has(words.at(-1) ?? "") && !INVERTING_WORDS.has(words.at(-2) ?? "");
}

export const isNumberField = (slot: Slot | undefined): boolean => isNumeric(slot?.type);

export function outputFieldsOf(unit: Unit, node: BotNode | Signature): Slot[] {
  const schema = schemaOf(unit, node, "output");
  return schema ? [...fieldsOf(schema).values()] : [];
}

export const verdictFieldsOf = (unit: Unit, node: BotNode): Slot[] => outputFieldsOf(unit, node).filter(isVerdictField);
