import { insertAfter, insertBefore, replace } from "../text/edits";
import { safeFix, suggestion } from "../text/remedy";
import { lineStartOf, type Site, siteIn, sourceOf, spanning } from "../text/site";
import type { Constraint, Edge, Key, ListValue, NodeDeclaration, NodeKind, Property, SyntaxFault, Value } from "./ast";
import { type EntrySpec, kindSpec, LANGUAGE, lineSpec, type PropertySpec } from "./language";
import { MAX_LEVELS } from "./limits";
import { bodyOf, type ParseNode } from "./parse-node";
import { readEdges, readWith } from "./read-edges";
import {
  expectName,
  expectValue,
  readKey,
  readSeparated,
  readValue,
  readWord,
  requireLiteral,
  VALUES,
} from "./read-values";
import { isDue, Parts, type Reading } from "./reading";
import { shown, strayText } from "./stray-text";

/** What the lines of a block hold. */
export interface Members {
  readonly properties: Property[];
  readonly edges: Edge[];
  readonly nodes: NodeDeclaration[];
}

/** The block whose lines are being read. */
export interface Block {
  /** As in `properties.json`. Empty below a key that it does not know. */
  readonly kind: string;
  readonly level: number;
}

const GROUP_KINDS = ["agent", "judge", "router", "human", "tool", "compute"];

export const noMembers = (): Members => ({ properties: [], edges: [], nodes: [] });

/** The end of the last member, or `otherwise`. */
export function lastSite({ properties, edges, nodes }: Members, otherwise: Site): Site {
  const sites = [properties.at(-1)?.site, edges.at(-1)?.site, nodes.at(-1)?.site];
  return sites.reduce<Site>((last, site) => (site && site.end > last.end ? site : last), otherwise);
}

/** What stands before a site on its line. */
export const marginOf = (site: Site): Site => siteIn(site.anchor, lineStartOf(site).start, site.start);

/** Checks each line of a block in turn against the first. A run of lines that are off alike is one fault. */
export function alignment(level: number): (line: Site) => SyntaxFault | undefined {
  let expected: number | undefined;
  let previous: number | undefined;
  return (line) => {
    const margin = marginOf(line);
    // Tabs and their like have a fault of their own.
    if (/[^ ]/.test(sourceOf(margin))) return undefined;
    const width = margin.end - margin.start;
    const isKnown = width === (expected ??= width) || width === previous;
    previous = width;
    if (isKnown) return undefined;
    if (level >= MAX_LEVELS && width > expected) {
      return { code: "E003", message: `Blocks may be nested at most ${MAX_LEVELS} deep.`, at: margin };
    }
    const fix = suggestion("Line it up", "The line joins the block above it.", [replace(margin, " ".repeat(expected))]);
    const remedies = sourceOf(line).includes("\n") ? [] : [fix];
    if (width > 0) {
      const message = `This line is indented by ${width}, which matches no open block; the one above uses ${expected}.`;
      return { code: "E003", message, at: margin, remedies };
    }
    const at = siteIn(line.anchor, line.start, line.start + Math.max(1, sourceOf(line).search(/[\s:]|$/)));
    return {
      code: "E001",
      message: "This line starts no declaration, and is not indented into the one above.",
      at,
      remedies,
    };
  };
}

/** Whether a line is neither `key:`, an edge nor anything else that a block could hold. */
export const isNonsense = (line: ParseNode): boolean =>
  line.type === "bad_line" || (line.type === "property" && line.children[1]?.type !== ":");

/** Reads lines that stand at one level. What the last one owes is left in `reading`. */
export function readLines(reading: Reading, lines: readonly ParseNode[], block: Block, into = noMembers()): Members {
  const misaligned = alignment(block.level);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as ParseNode;
    const { owed, spills } = reading;
    if (owed && isDue(owed, reading.source({ start: owed.at.end, end: line.start }))) reading.faults.push(owed);
    if (spills && (isNonsense(line) || line.type === "item")) reading.silence(line.end);
    // The engine stops at a tab, and what follows one may have been meant for a string.
    if (isNonsense(line) && sourceOf(marginOf(reading.site(line))).includes("\t")) reading.silence(line.end);
    reading.owed = undefined;
    reading.spills = isNonsense(line) || line.type === "item";

    const previous = lines[index - 1];
    const startsLine = !previous || reading.source({ start: previous.end, end: line.start }).includes("\n");
    const fault = startsLine ? misaligned(reading.site(line)) : undefined;
    if (fault) reading.report(fault);

    const first = index + 1;
    if (isBareKey(line)) while (lines[index + 1]?.type === "item") index++;
    readLine(reading, line, lines.slice(first, index + 1), block, into);
  }
  return into;
}

const isBareKey = (line: ParseNode) => line.type === "property" && line.children.at(-1)?.type === ":";

export function readBody(reading: Reading, body: ParseNode | undefined, block: Block): Members {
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
    if (block.kind === "workflow" || block.kind === "group")
      for (const edge of readEdges(reading, line)) into.edges.push(edge);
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
  if (body && reading.errors === errors) readOverIndented(reading, body, block, into);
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

type Spec = PropertySpec | EntrySpec | undefined;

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
  if (!parts.take(":")) return failWithoutColon(reading, parts, key, block);

  const spec = lineSpec(block.kind, key.text);
  const node = parts.take(...VALUES);
  let value = node && readValue(reading, node);
  const constraints = readConstraints(reading, parts, block);
  const fallback = readDefault(reading, parts, block);
  let last = fallback?.site ?? constraints.at(-1)?.site ?? value?.site ?? reading.site(parts.last);
  finishProperty(reading, parts, value, spec);

  const below = ownsBody(line, spec) && (reading.errors === errors || spec?.block) ? bodyOf(line) : undefined;
  const dashes = !value && below?.children[0]?.type === "item" ? below.children : items;
  const level = block.level + 1;
  let body: Property[] = [];
  if (dashes.length > 0) value = readDashes(reading, dashes, dashes === items, level);
  else if (below) body = readBody(reading, below, { kind: spec?.block ?? "", level }).properties;
  else if (!value && spec && reading.errors === errors) checkEmpty(reading, parts.site, key, spec, block);
  if (dashes.length > 0 && value) last = value.site;

  const site = spanning(key.site, body.at(-1)?.site ?? last);
  return { kind: "property", key, value, constraints, default: fallback, body, broken: reading.errors > errors, site };
}

function failWithoutColon(reading: Reading, parts: Parts, key: Key, block: Block): undefined {
  const { next } = parts;
  const takesEdges = block.kind === "workflow" || block.kind === "group";
  const isKnown = lineSpec(block.kind, key.text) !== undefined;
  const what = `${takesEdges && !isKnown ? (block.kind === "group" ? "`->`" : "`:` or `->`") : "`:`"} after ${shown(key.text)}`;
  if (!next) {
    reading.fail("E002", `Expected ${what}, but the line ends.`, key.site);
    return undefined;
  }
  const fault = strayText(reading.site(next), what, "E002");
  const equals = reading.source(next).startsWith("=")
    ? reading.site({ start: key.site.end, end: next.start + 1 })
    : undefined;
  const edit = equals ? replace(equals, ":") : insertAfter(key.site, ":");
  const fix = suggestion("Write `:` after the key", "What follows becomes its value.", [edit]);
  reading.report(isKnown && fault.code === "E002" ? { ...fault, remedies: [fix] } : fault);
  return undefined;
}

/** Text that runs on after a first word is most often a string without its quotes. */
function finishProperty(reading: Reading, parts: Parts, value: Value | undefined, spec: Spec): void {
  const { next } = parts;
  if (!next) return;
  const fault = strayText(reading.site(next), value ? "the end of the line" : "a value", "E001");
  const start = value?.site.start ?? next.start;
  const text = reading.source({ start, end: next.end }).split(/\s#/, 1)[0]?.trimEnd() ?? "";
  const takesText = !spec || !("type" in spec) || /^(string|enum-or-env|prompt-ref|scalar)/.test(spec.type);
  const isBare = !value || ((value.kind === "word" || value.kind === "number") && parts.last.start === start);
  if (fault.remedies || !takesText || !isBare || /^[>|]|["\\`]/.test(text) || (spec && "types" in spec)) {
    reading.report(fault);
    return;
  }
  const at = reading.site({ start, end: start + text.length });
  const fix = suggestion("Put it in quotes", "The value is this text.", [replace(at, `"${text}"`)]);
  reading.fail("E001", `${shown(text)} needs quotes: a bare value is one name or one unsigned number.`, at, fix);
}

function readConstraints(reading: Reading, line: Parts, { kind }: Block): Constraint[] {
  const allowed = kind === "vars" ? ["enum", "matching"] : kind === "schema" ? ["enum"] : [];
  const constraints: Constraint[] = [];
  for (let node = line.take("constraint"); node; node = line.take("constraint")) {
    const parts = new Parts(reading, node);
    const bracket = parts.take() ?? node;
    if (kind !== "" && allowed.length === 0)
      reading.fail("E001", "Expected the end of the line, but found `[`.", bracket);
    const what = allowed.map((name) => `\`${name}\``).join(" or ") || "a name";
    const keyword = expectName(reading, parts, `${what} after \`[\` (\`string[]\` holds no space)`);
    if (!keyword) continue;
    if (kind !== "" && !allowed.includes(keyword.text)) {
      reading.fail("E002", `Expected ${what}, but found ${shown(keyword.text)}.`, keyword.site);
    } else if (constraints.some((other) => other.keyword.text === keyword.text)) {
      reading.fail("E001", `A type takes one ${shown(keyword.text)}, and this is its second.`, keyword.site);
    }
    if (!parts.expect(`\`:\` after ${shown(keyword.text)}`, ":")) continue;
    const values = readSeparated(reading, parts, "]", () => readConstraintValue(reading, parts));
    if (values.length === 0) reading.fail("E002", `Expected a string after ${shown(`${keyword.text}:`)}.`, node);
    if (keyword.text === "matching" && values[1]) reading.fail("E002", "`matching` takes one pattern.", values[1].site);
    if (constraints.length < 2) constraints.push({ keyword, values, site: reading.site(node) });
  }
  return constraints;
}

function readConstraintValue(reading: Reading, parts: Parts): Value | undefined {
  const value = expectValue(reading, parts, "a string");
  if (value?.kind === "word" || value?.kind === "number") {
    const fix = safeFix("Put it in quotes", [replace(value.site, `"${value.text}"`)]);
    reading.fail("E002", `Expected a string, but ${shown(value.text)} has no quotes.`, value.site, fix);
  }
  return value;
}

function readDefault(reading: Reading, parts: Parts, { kind }: Block): Value | undefined {
  const equals = parts.take("=");
  if (!equals) return undefined;
  if (kind !== "vars" && kind !== "") reading.fail("E001", "Only a var takes a default after `=`.", equals);
  const value = expectValue(reading, parts, "a default after `=`");
  requireLiteral(reading, value, "A default");
  return value;
}

function readDashes(reading: Reading, lines: readonly ParseNode[], isLevelWithKey: boolean, level: number): ListValue {
  const first = lines[0] as ParseNode;
  if (isLevelWithKey) {
    const fix = safeFix(
      "Indent the items",
      lines.map((line) => insertBefore(reading.site(line), "  ")),
    );
    reading.fail("E002", "The items of a list must be indented further than its key.", first.children[0] ?? first, fix);
  }
  const misaligned = alignment(level);
  const items: Value[] = [];
  for (const line of lines) {
    const fault = misaligned(reading.site(line));
    if (fault) reading.report(fault);
    const parts = new Parts(reading, line);
    const dash = parts.expect("`-` and the next item of the list", "-");
    if (dash && parts.next?.start === dash.end)
      reading.fail("E001", "Expected a space after the `-` of an item.", dash);
    const value = dash && expectValue(reading, parts, "an item after `-`");
    if (value) items.push(value);
    parts.finish("the end of the item (more than a name needs quotes)");
    const [nested] = bodyOf(line)?.children ?? [];
    if (nested) reading.fail("E003", "An item of a list has no lines below it.", marginOf(reading.site(nested)));
  }
  return {
    kind: "list",
    style: "dashes",
    items,
    site: spanning(reading.site(first), items.at(-1)?.site ?? reading.site(first)),
  };
}

/** `key:` with nothing after or below it. */
function checkEmpty(reading: Reading, site: Site, key: Key, spec: PropertySpec | EntrySpec, { kind }: Block): void {
  const needsType = kind === "attachments" || kind === "contract.ports";
  const block = spec.block === undefined || needsType ? undefined : kindSpec(spec.block);
  if (!block) reading.fail("E002", `Expected a value after ${shown(`${key.text}:`)}, but the line ends.`, site);
  else if (!block.mayBeEmpty) failEmpty(reading, site);
  else if (block.role !== "entry") oweBlankLine(reading, site);
}

export function failEmpty(reading: Reading, header: Site): void {
  reading.fail("E002", `Expected indented lines below ${shown(sourceOf(header))}, which may not be empty.`, header);
}

/** The engine tells an empty body from one that lacks its indentation by a blank line. */
export function oweBlankLine(reading: Reading, header: Site): void {
  const rest = /^[^\r\n]*/.exec(header.anchor.text.slice(header.end))?.[0] ?? "";
  const edit = insertAfter(siteIn(header.anchor, header.end, header.end + rest.length), "\n");
  reading.owed = {
    code: "E002",
    message: `Expected indented lines below ${shown(sourceOf(header))}, or a blank line if it is meant to be empty.`,
    at: header,
    remedies: [suggestion("Add a blank line", "It stays empty, and the next line is not part of it.", [edit])],
    unlessBlankLine: true,
  };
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
  const hasColon = parts.expect(`\`:\` after ${shown(sourceOf(parts.site))}`, ":");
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
  if (!body && reading.errors === errors) {
    if (kindSpec(block.kind)?.mayBeEmpty) oweBlankLine(reading, header);
    else failEmpty(reading, header);
  }
  return { ...members, site: spanning(header, lastSite(members, header)) };
}
