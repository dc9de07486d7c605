import { type Site, sourceOf, spanning } from "../../text/site";
import type { Edge, NodeDeclaration, NodeKind, Property } from "../ast";
import { type Block, type Spec, takesEdges } from "../block";
import { checkEmptyBody, checkEmptyProperty } from "../faults/empty-bodies";
import { alignment, marginOf } from "../faults/indentation";
import { LANGUAGE, lineSpec } from "../language";
import { bodyOf, type ParseNode } from "../tree/parse-node";
import { failValueBelow, failWithoutColon, finishProperty } from "../faults/property-faults";
import { readDashes } from "./read-dashes";
import { readEdges, readWith } from "./read-edges";
import { readConstraints, readDefault, readPortType } from "./read-type";
import { expectName, readKey, readValue, readWord, VALUES } from "./read-values";
import { isDue, Parts, type Reading } from "./reading";
import { shown, strayText } from "../faults/stray-text";

/** What the lines of a block hold. */
export interface Members {
  readonly properties: Property[];
  readonly edges: Edge[];
  readonly nodes: NodeDeclaration[];
}

const GROUP_KINDS = ["agent", "judge", "router", "human", "tool", "compute"];

const NO_ITEMS: readonly ParseNode[] = [];

/** The end of the last member, or `otherwise`. */
function lastSite({ properties, edges, nodes }: Members, otherwise: Site): Site {
  const sites = [properties.at(-1)?.site, edges.at(-1)?.site, nodes.at(-1)?.site];
  return sites.reduce<Site>((last, site) => (site && site.end > last.end ? site : last), otherwise);
}

/** Whether a line is neither `key:`, an edge nor anything else that a block could hold. */
export const isNonsense = (line: ParseNode): boolean =>
  line.type === "bad_line" || (line.type === "property" && line.children[1]?.type !== ":");

/** Reads lines that stand at one level. What the last one owes is left in `reading`. */
export function readLines(reading: Reading, lines: readonly ParseNode[], block: Block): Members {
  const into: Members = { properties: [], edges: [], nodes: [] };
  const misaligned = alignment(block.level);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as ParseNode;
    const { owed, spills } = reading;
    if (owed && isDue(owed, reading.source({ start: owed.at.end, end: line.start }))) reading.faults.push(owed);
    const makesNoSense = isNonsense(line);
    const isOutOfPlace = makesNoSense || line.type === "item" || (line.type === "edge" && !takesEdges(block));
    if (spills && isOutOfPlace) reading.silence(line.end);
    // The engine stops at a tab, and what follows one may have been meant for a string.
    if (makesNoSense && sourceOf(marginOf(reading.site(line))).includes("\t")) reading.silence(line.end);
    reading.owed = undefined;
    reading.spills = isOutOfPlace;

    const previous = lines[index - 1];
    const startsLine = !previous || reading.source({ start: previous.end, end: line.start }).includes("\n");
    const fault = startsLine ? misaligned(reading.site(line)) : undefined;
    if (fault) reading.report(fault);

    const first = index + 1;
    if (isBareKey(line)) while (lines[index + 1]?.type === "item") index++;
    readLine(reading, line, index < first ? NO_ITEMS : lines.slice(first, index + 1), block, into);
  }
  return into;
}

const isBareKey = (line: ParseNode) => line.type === "property" && line.children.at(-1)?.type === ":";

function readBody(reading: Reading, body: ParseNode | undefined, block: Block): Members {
  const members = readLines(reading, body?.children ?? [], block);
  reading.owed = undefined;
  return members;
}

function expectedIn({ kind }: Block): string {
  if (kind === "group") return "a node or an edge";
  return kind === "workflow" ? "`key: value` or an edge" : "`key: value`";
}

function readLine(reading: Reading, line: ParseNode, items: readonly ParseNode[], block: Block, into: Members): void {
  const errors = reading.errors;
  const first = line.children[0] ?? line;
  if (line.type === "declaration" && block.kind === "group") {
    const node = readGroupNode(reading, line, block);
    if (node) into.nodes.push(node);
    return;
  }
  if (isIndentedHeader(reading, line)) {
    reading.unread = true;
    const message = `A declaration starts in column 1${block.kind === "group" ? ": a group holds only nodes and edges" : ""}.`;
    reading.fail("E001", message, first);
  } else if (line.type === "edge") {
    if (takesEdges(block)) for (const edge of readEdges(reading, line)) into.edges.push(edge);
    else
      reading.fail("E001", "An edge belongs in a workflow or a group.", {
        start: line.start,
        end: line.children[1]?.end ?? line.end,
      });
  } else if (line.type === "item") {
    reading.fail("E001", `Expected ${expectedIn(block)}: a \`-\` item belongs under the key of a list.`, first);
  } else if (line.type === "bad_line" || (block.kind === "group" && !isNonsense(line))) {
    reading.report(strayText(reading.site(first), expectedIn(block), "E001"));
  } else {
    const property =
      line.type === "property" ? readProperty(reading, line, items, block) : readWithProperty(reading, line);
    if (property) into.properties.push(property);
    if (property && ownsBody(line, lineSpec(block.kind, property.key.text))) return;
  }
  const body = bodyOf(line);
  if (!body) return;
  if (reading.errors === errors) readOverIndented(reading, body, block, into);
  reading.spills = true;
}

function isIndentedHeader(reading: Reading, line: ParseNode): boolean {
  const [first, second, third] = line.children;
  if (line.type === "declaration") return third?.type === ":";
  if (!first || second?.type !== "unexpected" || !LANGUAGE.topLevel.includes(reading.source(first))) return false;
  return /^[\p{L}\p{Nd}_]+\s*(?:[:(]|as\s)/u.test(reading.source(second));
}

/** Lines below one that opens no block are read as its neighbours, as far as they make sense there. */
function readOverIndented(reading: Reading, body: ParseNode, block: Block, into: Members): void {
  const margin = marginOf(reading.site(body.children[0] ?? body));
  if (/^ +$/.test(sourceOf(margin)))
    reading.fail("E003", "This line is indented, but the one above opens no block.", margin);
  reading.silence(body.end);
  const { properties, edges, nodes } = readBody(reading, body, { ...block, level: block.level + 1 });
  for (const property of properties) if (lineSpec(block.kind, property.key.text)) into.properties.push(property);
  for (const edge of edges) into.edges.push(edge);
  for (const node of nodes) into.nodes.push(node);
}

/** After a value, only an attachment, a secret or a port has a body. A key that we do not know may have anything. */
function ownsBody(line: ParseNode, spec: Spec): boolean {
  if (line.type !== "property") return false;
  return !spec || !VALUES.includes(line.children[2]?.type ?? "") || ("syntax" in spec && spec.block !== undefined);
}

function readWithProperty(reading: Reading, line: ParseNode): Property | undefined {
  const errors = reading.errors;
  const parts = new Parts(reading, line);
  const node = parts.take() ?? line;
  const clause = readWith(reading, node);
  parts.finish();
  if (!clause) return undefined;
  const key = { text: "with", quoted: false, site: reading.site(node.children[0] ?? node) };
  const broken = reading.errors > errors;
  return { kind: "property", key, value: clause.map, constraints: [], body: [], broken, site: clause.site };
}

function readProperty(
  reading: Reading,
  line: ParseNode,
  items: readonly ParseNode[],
  block: Block,
): Property | undefined {
  const errors = reading.errors;
  const parts = new Parts(reading, line);
  const key = readKey(reading, parts.take() ?? line);
  if (!parts.take(":")) {
    failWithoutColon(reading, parts, key, block);
    return undefined;
  }

  const spec = lineSpec(block.kind, key.text);
  const node = parts.takeOneOf(VALUES);
  let value = node && readValue(reading, node);
  if (block.kind === "contract.ports" && value?.kind === "word") value = readPortType(reading, parts, value);
  const constraints = readConstraints(reading, parts, block);
  const fallback = readDefault(reading, parts, block);
  let last = fallback?.site ?? constraints.at(-1)?.site ?? value?.site ?? reading.site(parts.last);
  finishProperty(reading, parts, value, spec);

  const below = ownsBody(line, spec) && (reading.errors === errors || spec?.block) ? bodyOf(line) : undefined;
  const dashes = !value && below?.children[0]?.type === "item" ? below.children : items;
  const level = block.level + 1;
  let body: Property[] = [];
  if (dashes.length > 0) value = readDashes(reading, dashes, dashes === items, level);
  else if (below && spec && !spec.block && below.children.every(isNonsense)) failValueBelow(reading, parts.site);
  else if (below) body = readBody(reading, below, { kind: spec?.block ?? "", level }).properties;
  else if (!value && spec && reading.errors === errors) checkEmptyProperty(reading, parts.site, spec, block);
  if (dashes.length > 0 && value) last = value.site;

  const site = spanning(key.site, body.at(-1)?.site ?? last);
  return { kind: "property", key, value, constraints, default: fallback, body, broken: reading.errors > errors, site };
}

function readGroupNode(reading: Reading, line: ParseNode, { level }: Block): NodeDeclaration | undefined {
  const errors = reading.errors;
  const parts = new Parts(reading, line);
  const keyword = readWord(reading, parts.take() ?? line);
  if (!GROUP_KINDS.includes(keyword.text)) {
    reading.fail(
      "E001",
      `A group may not hold ${shown(keyword.text)}: declare this node at the top level.`,
      keyword.site,
    );
  }
  const name = expectName(reading, parts, `a name after ${shown(keyword.text)}`);
  const body = readHeaderEnd(reading, parts, line, { kind: keyword.text, level: level + 1 });
  const broken = reading.errors > errors;
  return (
    name && { kind: keyword.text as NodeKind, keyword, name, properties: body.properties, broken, site: body.site }
  );
}

/** Reads the `:` that ends a header, and gives the header's site. */
export function finishHeader(reading: Reading, parts: Parts): Site {
  const hasColon = parts.take(":") ?? parts.expect(`\`:\` after ${shown(sourceOf(parts.site))}`, ":");
  if (!hasColon && parts.next) reading.unread = true;
  parts.finish("the end of the line (the body starts on the next)");
  return parts.site;
}

/** Reads the rest of a declaration: the `:` of its header, and its body. The site covers all of it. */
export function readHeaderEnd(reading: Reading, parts: Parts, node: ParseNode, block: Block): Members & { site: Site } {
  const errors = reading.errors;
  const header = finishHeader(reading, parts);
  const body = bodyOf(node);
  const members = readBody(reading, body, block);
  if (!body && reading.errors === errors) checkEmptyBody(reading, header, block.kind);
  return { ...members, site: spanning(header, lastSite(members, header)) };
}
