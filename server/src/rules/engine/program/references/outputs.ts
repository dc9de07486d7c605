import { checkedReads, checkedReadsOf, isWellFormed } from "../../../../model/checked-reads";
import { knowsAllArtifacts, knowsAllEdges, knowsAllNodes } from "../../../../model/gaps";
import { type BotNode, isEndNode, isIteration } from "../../../../model/graph";
import { nodeNamesWithin } from "../../../../model/nodes";
import type { Passage } from "../../../../model/passages";
import { canReach, isPredecessor } from "../../../../model/reachability";
import { type Read, readsOf, siteOfRead } from "../../../../model/reads";
import { nodeNamedBy, nodeNameIn, publishersOf } from "../../../../model/resolve";
import { fieldsAddedBy, routerModeOf } from "../../../../model/routers";
import type { Unit } from "../../../../model/unit";
import { textAt } from "../../../../syntax/properties";
import { groupBy } from "../../../../text/collections";
import { count } from "../../../../text/words";
import type { Finding } from "../../../finding";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { dropParts, rewrite } from "../expressions/rewrite";
import { unreachableParts } from "../graph/unreachable";
import { aboutOf, partOfRead } from "./checked-reads";
import {
  doubtfulSourceReads,
  type FieldRead,
  isInjected,
  isVouchedFor,
  missingField,
  notPassedOn,
  schemalessOutputs,
} from "./output-fields";

const readerOf = ({ passage: { node, edge } }: Read): string => node?.name ?? edge?.from ?? "";

/** On an edge, the reader is its source, which has just run. */
function canRunBefore(unit: Unit, producer: string, read: Read): boolean {
  const reader = readerOf(read);
  if (!knowsAllEdges(unit) || !unit.nodes.has(reader)) return true;
  return (producer === reader && read.passage.edge !== undefined) || isPredecessor(unit, producer, reader);
}

function unknownNode(unit: Unit, read: Read): Finding {
  const about = aboutOf(read.passage);
  const [first = "", second] = read.path;
  const isMember = second !== undefined && unit.instances.some(({ prefix }) => prefix === first);
  const name = isMember ? `${first}.${second}` : first;
  const at = isMember ? siteOfRead(read, 0, 1) : partOfRead(read, 0);
  const known = nodeNamesWithin(unit, about?.instance?.group);
  return unknownName({ at, name, known, message: `No node is named ${name}, so there is no such output.`, about });
}

/** The engine vouches for a router's item only in the node that the router starts. */
const readsOwnItem = (unit: Unit, read: Read, router: BotNode, field: string) =>
  routerModeOf(router) === "fan_out_each" &&
  fieldsAddedBy(router).includes(field) &&
  (!knowsAllEdges(unit) || unit.outgoing(router.name).some((edge) => edge.to === readerOf(read) && !isIteration(edge)));

interface EarlyRead {
  readonly read: Read;
  readonly producer: string;
}

function whyTooEarly(unit: Unit, producer: string, reader: string): string {
  if (producer === reader && unit.outgoing(reader).some(({ to }) => canReach(unit, to, reader))) {
    return `The engine lets a node read its own output only if a loop edge ends at it. ${reader} runs again, but no edge with "as NAME(N)" points at it.`;
  }
  const reason =
    producer === reader ? `No loop leads back to ${reader}` : `No edges lead from ${producer} to ${reader}`;
  return `${reason}, so the output of ${producer} does not exist yet when this is read.`;
}

/** One lost edge makes every later read too early, so those of an unreachable part are reported as one. */
function reportEarlyReads(unit: Unit, early: readonly EarlyRead[], report: EngineReport<"C036">): void {
  const parts = unreachableParts(unit);
  const causeOf = (entry: EarlyRead) => parts.get(readerOf(entry.read)) ?? parts.get(entry.producer) ?? entry;
  for (const [{ read, producer }, ...rest] of groupBy(early, causeOf).values()) {
    const reader = readerOf(read);
    const more =
      rest.length > 0 ? ` The same goes for ${count(rest.length, "more reference")} in this unreachable part.` : "";
    const declared = unit.nodes.get(producer)?.declaration.name.site;
    report("C036", {
      at: siteOfRead(read),
      message: whyTooEarly(unit, producer, reader) + more,
      related: declared && [{ at: declared, label: "the value comes from here" }],
      about: aboutOf(read.passage),
    });
  }
}

/** A read of no node, of one that cannot have run, or of a field that no schema vouches for. */
type Doubt = { readonly read: Read } | EarlyRead | FieldRead;

function doubtAbout(unit: Unit, read: Read): Doubt | undefined {
  const { name, parts: index } = nodeNameIn(unit, read.passage, read.path);
  const field = read.path[index];
  if (field !== undefined && isVouchedFor(unit, name, field) && canRunBefore(unit, name, read)) return undefined;
  const node = unit.nodes.get(name);
  const producer = node?.name ?? read.path[0] ?? "";
  if (!node && !isEndNode(producer)) return { read };
  if (!canRunBefore(unit, producer, read)) return { read, producer };
  if (!node || field === undefined || field === "history" || isInjected(field)) return undefined;
  return readsOwnItem(unit, read, node, field) ? undefined : { read, node, field, index };
}

/** Gives the doubtful reads of fields whose node exists and can have run. */
function checkNodes(unit: Unit, early: EarlyRead[], report: EngineReport<"C029">): FieldRead[] {
  const fieldReads: FieldRead[] = [];
  for (const read of checkedReads(unit, "outputs")) {
    const doubt = doubtAbout(unit, read);
    if (!doubt) continue;
    if ("field" in doubt) fieldReads.push(doubt);
    else if ("producer" in doubt) early.push(doubt);
    else if (knowsAllNodes(unit)) report("C029", unknownNode(unit, read));
  }
  return fieldReads;
}

function checkFields(unit: Unit, named: readonly FieldRead[], report: EngineReport<"C031" | "C032">): void {
  for (const read of named) {
    const finding = missingField(unit, read);
    if (finding) report("C031", finding);
  }
  const mapped = doubtfulSourceReads(unit);
  for (const read of mapped) {
    const finding = notPassedOn(unit, read);
    if (finding) report("C032", finding);
  }
  const reads = [...named, ...mapped.filter(({ node }) => node.kind !== "router")];
  for (const finding of schemalessOutputs(unit, reads)) report("C032", finding);
}

function checkArtifacts(unit: Unit, early: EarlyRead[], report: EngineReport<"C035">): void {
  const known = publishersOf(unit);
  for (const read of knowsAllArtifacts(unit) ? checkedReads(unit, "artifacts") : []) {
    const [name = ""] = read.path;
    const publishers = known.get(name) ?? [];
    const [first] = publishers;
    if (!first) {
      const message = `No node has publish: ${name}, so there is no such artifact.`;
      report("C035", unknownName({ at: partOfRead(read, 0), name, known, message, about: aboutOf(read.passage) }));
    } else if (!publishers.some((node) => canRunBefore(unit, node.name, read)))
      early.push({ read, producer: first.name });
  }
}

const isLoopEnd = (unit: Unit, node: string) =>
  [...unit.incoming(node), ...unit.outgoing(node)].some(({ syntax }) => syntax.loop);

function checkHistories(unit: Unit, passage: Passage, report: EngineReport<"C017">): void {
  if (passage.place !== "prompt" && !(passage.edge && passage.field === "with")) return;
  for (const read of checkedReadsOf(passage)) {
    const { namespace, path } = read;
    if (namespace !== "outputs" || path.at(-1) !== "history" || !knowsAllEdges(unit)) continue;
    const { node, parts } = nodeNamedBy(unit, passage, path);
    if (!node || path.length !== parts + 1 || isLoopEnd(unit, node.name)) continue;
    report("C017", {
      at: siteOfRead(read),
      message: `${path.slice(0, parts).join(".")} has no history: only a node at either end of a loop edge keeps one.`,
      about: aboutOf(passage),
      remedies: () => rewrite(passage, "Remove .history", "It reads the latest output alone.", dropParts(read, parts)),
    });
  }
}

function checkReviewUrl(unit: Unit, passage: Passage, report: EngineReport<"C101">): void {
  const { field, node, text } = passage;
  if (field !== "review_url" || textAt(node, "interaction") !== "review") return;
  for (const read of knowsAllNodes(unit) && isWellFormed(text) ? readsOf(passage) : []) {
    if (read.namespace !== "outputs" || nodeNamedBy(unit, passage, read.path).node) continue;
    report("C101", unknownNode(unit, read));
  }
}

export const outputs = defineEngineCheck({
  codes: {
    C017: error("`outputs.N.history` names a node that is at neither end of a loop edge."),
    C029: error("`outputs.N` names no node."),
    C031: error("`outputs.N.f` names a field that the node's output schema lacks."),
    C032: warning("A field is read from a node that has no output schema."),
    C035: error("`artifacts.x` names something that no node publishes."),
    C036: error("An output or artifact is read where its node cannot have run yet."),
    C101: warning("A review gate's `review_url` reads the output of no node."),
  },
  checkPassage(passage, report, unit) {
    checkHistories(unit, passage, report);
    checkReviewUrl(unit, passage, report);
  },
  check(unit, report) {
    const early: EarlyRead[] = [];
    checkFields(unit, checkNodes(unit, early, report), report);
    checkArtifacts(unit, early, report);
    reportEarlyReads(unit, early, report);
  },
});
