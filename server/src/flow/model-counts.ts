import { query } from "../incremental/query";
import type { BotEdge, BotNode } from "../model/graph";
import { inNodes } from "../model/lists";
import { isAgentOrJudge } from "../model/nodes";
import { promptsOf } from "../model/prompts";
import { nodeOf } from "../model/signature";
import type { Slot } from "../model/types";
import type { Unit } from "../model/unit";
import { getOrAdd } from "../text/collections";
import { lazy } from "../text/lazy";
import type { MappedText } from "../text/mapped-text";
import type { Span } from "../text/span";
import { isWhollyKnown } from "./certainty";
import { conditionsOf } from "./guards";
import { landingAfter, writerBefore } from "./landing";
import { isNodeOrigin } from "./origins";
import { isNegative, promptLinesOf } from "./prompt-lines";
import { isReadByTool, originsGivenTo } from "./read-fields";
import { isWriter, outputFieldsOf, scanningTools } from "./roles";
import { type PromptScan, scanInLine } from "./scans";

const COUNT_PHRASE =
  /\b(?:count|number of|how many)(?:\s+\S+){0,2}?\s+(?:files|imports|occurrences|matches|references|usages|call sites)\b/i;
const MAY_ASK = /grep |rg |find |count|number of|how many/i;
const NEARBY_LINES = 3;

/** A line of a prompt that asks for a search or a count. */
interface Request {
  readonly prompt: MappedText;
  readonly span: Span;
  readonly scan?: PromptScan;
  /** Those of the line and of the lines near it. */
  readonly words: ReadonlySet<string>;
}

const requestsIn = query((prompt: MappedText): readonly Request[] =>
  (MAY_ASK.test(prompt.text) ? promptLinesOf(prompt) : []).flatMap((line, index, lines) => {
    if (!MAY_ASK.test(line.text) || isNegative(line)) return [];
    const scan = scanInLine(line);
    const phrase = COUNT_PHRASE.exec(line.text);
    const start = line.start + (phrase?.index ?? 0);
    const span = scan ?? (phrase && { start, end: start + phrase[0].length });
    if (!span) return [];
    const nearby = lines.slice(Math.max(0, index - NEARBY_LINES), index + NEARBY_LINES + 1);
    return [{ prompt, span, scan, words: new Set(nearby.flatMap(({ text }) => text.match(/[\p{L}\p{N}_]+/gu) ?? [])) }];
  }),
);

/** A search or a count that a model is asked for, and on whose answer the work lands. */
export interface ModelCount extends Request {
  readonly field: Slot;
  readonly edge: BotEdge;
}

/** For each node and field (`undefined` for its whole output), an edge to a landing point that a model decides on it. */
function decidingFieldsOf(unit: Unit): Map<string, Map<string | undefined, BotEdge>> {
  const deciding = new Map<string, Map<string | undefined, BotEdge>>();
  const judges = new Set<string>();
  for (const [edge, { origins }] of conditionsOf(unit)) {
    if (!landingAfter(unit, edge) || origins.some(({ kind }) => kind === "human")) continue;
    const models = origins.filter(isNodeOrigin).filter(({ kind }) => kind === "model");
    const given = models.flatMap(({ node }) => (judges.has(node.name) ? [] : originsGivenTo(unit, nodeOf(unit, node))));
    for (const { node } of models) judges.add(node.name);
    for (const { node, field } of [...models, ...given.filter(isNodeOrigin)]) {
      const byField = getOrAdd(deciding, node.name, () => new Map());
      if (!byField.has(field)) byField.set(field, edge);
    }
  }
  return deciding;
}

const hasToolScan = (unit: Unit) => scanningTools(unit).some((tool) => writerBefore(unit, tool));

/** Each request that names a number or a bool of its node's output, with that field. */
const askedCounts = inNodes((node, unit) => {
  const fields = isAgentOrJudge(node)
    ? outputFieldsOf(unit, node).filter(({ type }) => type === "int" || type === "bool")
    : [];
  if (fields.length === 0) return [];
  const requests = promptsOf(unit, node).flatMap(({ pieces }) => pieces.flatMap(requestsIn));
  return requests.flatMap((request) =>
    fields.filter(({ name }) => request.words.has(name)).map((field) => ({ node, request, field })),
  );
});

/** By the model that is asked. There are none if a tool searches the work too. */
export const modelCountsOf = query((unit: Unit): ReadonlyMap<BotNode, readonly ModelCount[]> => {
  const counts = new Map<BotNode, ModelCount[]>();
  const deciding = lazy(() => (isWhollyKnown(unit) && !hasToolScan(unit) ? decidingFieldsOf(unit) : undefined));
  for (const { node, request, field } of askedCounts(unit)) {
    const edges = deciding()?.get(node.name);
    const edge = edges?.get(field.name) ?? edges?.get(undefined);
    if (!edge || !(isWriter(unit, node) || writerBefore(unit, node)) || isReadByTool(unit, node, field.name)) continue;
    getOrAdd(counts, node, () => []).push({ ...request, field, edge });
  }
  return counts;
});
