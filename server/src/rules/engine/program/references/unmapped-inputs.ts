import { toolBodiesOf } from "../../../../model/bodies";
import { checkedReads } from "../../../../model/checked-reads";
import { knowsAllEdges } from "../../../../model/gaps";
import type { BotEdge, BotNode } from "../../../../model/graph";
import { mappedKeysOf } from "../../../../model/inputs";
import { nameWithin } from "../../../../model/nodes";
import { type Read, siteOfRead } from "../../../../model/reads";
import { fieldOf } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import { getOrAdd } from "../../../../text/collections";
import type { Edit } from "../../../../text/edits";
import { type Remedy, suggestion } from "../../../../text/remedy";
import { didYouMean, listOf, nearest } from "../../../../text/words";
import { addMapping } from "../../../edits/properties";
import { partsOf, rewriteEdge } from "../../../edits/routing";
import type { Finding } from "../../../finding";
import { isInComment } from "../../../references";
import { respell } from "../../../unknown-name";
import { readVarInstead } from "../expressions/rewrite";
import { arrowOf } from "../graph/edge-remedies";
import { partOfRead } from "./checked-reads";
import { isInjected } from "./output-fields";

/** A field of a node's input that the node reads, and that no edge into it maps. */
export interface UnmappedInput {
  readonly node: BotNode;
  readonly field: string;
  /** The read to mark: the first that matters, or else the first. */
  readonly read: Read;
  readonly otherReads: readonly Read[];
  /** Every read lies in a comment of a body, where the value makes no difference. */
  readonly onlyInComments: boolean;
}

const MOST_EDGES_SHOWN = 5;
const MOST_NAMES_COMPARED = 200;

const isCommentedOut = (node: BotNode, read: Read): boolean =>
  toolBodiesOf(node).some((body) => body.text === read.passage.text && isInComment(body, read));

function isUnmapped(unit: Unit, read: Read): boolean {
  const { node, place, field: holder } = read.passage;
  const field = read.path[0] ?? "";
  if (!node || place === "mapping" || holder === "interaction_prompt" || isInjected(field)) return false;
  if (mappedKeysOf(unit, node.name).has(field)) return false;
  return node.name !== unit.entry && unit.incoming(node.name).length > 0;
}

export function unmappedInputs(unit: Unit): readonly UnmappedInput[] {
  // With a misspelt entry, any node may be the one that gets the launch values.
  if (!knowsAllEdges(unit) || !unit.nodes.has(unit.entry ?? "")) return [];
  const byNode = new Map<BotNode, Map<string, Read[]>>();
  for (const read of checkedReads(unit, "input")) {
    if (!isUnmapped(unit, read)) continue;
    const node = read.passage.node as BotNode;
    const [field = ""] = read.path;
    const byField = getOrAdd(byNode, node, () => new Map<string, Read[]>());
    getOrAdd(byField, field, () => []).push(read);
  }
  return [...byNode].flatMap(([node, byField]) =>
    [...byField].flatMap(([field, reads]) => {
      const live = reads.filter((read) => !isCommentedOut(node, read));
      const read = live.find(({ expression }) => !expression?.bare) ?? live[0] ?? reads[0];
      const otherReads = reads.filter((other) => other !== read);
      return read ? [{ node, field, read, otherReads, onlyInComments: live.length === 0 }] : [];
    }),
  );
}

/** The edge's source or the nearest node before it whose output has the field. */
function producerFor(unit: Unit, edge: BotEdge, field: string): BotNode | undefined {
  const queue = new Set([edge.from]);
  for (const name of queue) {
    const node = unit.nodes.get(name);
    if (fieldOf(unit, node, "output", field)) return node;
    for (const { from, syntax } of unit.incoming(name)) if (!syntax.loop) queue.add(from);
  }
  return undefined;
}

/** An edge in the middle of a chain can have no `with` until the chain is split. */
const mapOn = ({ syntax }: BotEdge, key: string, value: string): Edit =>
  syntax.with
    ? addMapping(syntax, key, value)
    : rewriteEdge(syntax, { ...partsOf(syntax), mapping: `with { ${key}: ${value} }` });

function mapIt(unit: Unit, { node, field }: UnmappedInput): Remedy[] {
  const edges = unit.incoming(node.name);
  const supplied = edges.flatMap((edge) => {
    const producer = producerFor(unit, edge, field);
    return producer ? { edge, path: `outputs.${nameWithin(edge.instance, producer)}.${field}` } : [];
  });
  if (supplied.length > 0) {
    const paths = listOf([...new Set(supplied.map(({ path }) => path))]);
    const mappings = supplied.map(({ edge, path }) => mapOn(edge, field, `"{{${path}}}"`));
    return [suggestion(`Map ${field} from ${paths}`, `input.${field} gets that value.`, mappings)];
  }
  const [first] = edges;
  if (!first || unit.vars.has(field)) return [];
  const title = `Add ${field} to the edge from ${first.syntax.from.text}`;
  const edits = [mapOn(first, field, '""')];
  return [suggestion(title, `input.${field} is empty until you fill the mapping in.`, edits)];
}

function consequenceOf({ node, field, read }: UnmappedInput): string {
  const { place, field: holder } = read.passage;
  const source = read.reference?.source ?? `input.${field}`;
  if (node.kind === "human" && (holder === "instructions" || holder === "review_url")) {
    return `the person gets nothing in place of ${source}`;
  }
  if (place === "prompt") return `the model gets the text ${source}`;
  if (holder === "command" || holder === "postcondition") return `the shell gets the text ${source}`;
  return place === "params" ? "the action gets no value for it" : `${source} is always null`;
}

export function unmappedFinding(unit: Unit, input: UnmappedInput): Finding {
  const { node, field, read, otherReads } = input;
  const mapped = mappedKeysOf(unit, node.name);
  const isMisspelt = !fieldOf(unit, node, "input", field) && mapped.size <= MOST_NAMES_COMPARED;
  const meant = isMisspelt ? nearest(field, mapped) : undefined;
  const consequence = input.onlyInComments ? "the engine warns, though only a comment reads it" : consequenceOf(input);
  const edges = unit.incoming(node.name).slice(0, MOST_EDGES_SHOWN);
  return {
    at: siteOfRead(read),
    message: `No edge into ${node.declaration.name.text} maps ${field}, so ${consequence}.${didYouMean(meant)}`,
    note: "Nothing flows along an edge by itself: a node's input is what the edge's with { } builds.",
    related: [
      ...edges.map((edge) => ({ at: arrowOf(edge), label: `this edge does not map ${field}` })),
      ...otherReads.map((other) => ({ at: siteOfRead(other), label: "also read here" })),
    ],
    about: node,
    remedies: () => [
      ...(meant ? [respell(partOfRead(read, 0), meant)] : []),
      ...mapIt(unit, input),
      ...readVarInstead(unit, read),
    ],
  };
}
