import { insertAfter, insertBefore, replace } from "../../text/edits";
import { safeFix, suggestion } from "../../text/remedy";
import { siteIn, spanning } from "../../text/site";
import type { Span } from "../../text/span";
import type { Key, ListValue, MapValue, NumberLiteral, Property, StringLiteral, Value, Word } from "../ast";
import { shown } from "../faults/stray-text";
import { MAX_BRACKETS, MAX_NAME_LENGTH } from "../limits";
import { decodeString, ESCAPES, isClosed } from "../strings/decoder";
import type { ParseNode } from "../tree/parse-node";
import { Parts, type Reading } from "./reading";

export const STRINGS = ["quoted_string", "raw_string"];
export const VALUES = ["name", "number", ...STRINGS, "block_string", "list", "map"];

export function readWord(reading: Reading, node: Span): Word {
  const source = reading.source(node);
  const text = /[ \t]/.test(source) ? source.replace(/[ \t]/g, "") : source;
  if (text.length > MAX_NAME_LENGTH && text.split(".").some((name) => [...name].length > MAX_NAME_LENGTH)) {
    reading.fail("E057", `A name may have at most ${MAX_NAME_LENGTH} characters.`, node);
  }
  return { kind: "word", text: text, site: reading.site(node) };
}

/** The next part, which must be one name with no dots. */
export function expectName(reading: Reading, parts: Parts, what: string, hint = ""): Word | undefined {
  const node = parts.expect(what, "name");
  const word = node && readWord(reading, node);
  if (word && /[.[]/.test(word.text)) {
    reading.fail("E002", `Expected ${what}, but ${shown(word.text)} is not a plain name.${hint}`, word.site);
  }
  return word;
}

export function readNumber(reading: Reading, node: ParseNode): NumberLiteral {
  const text = reading.source(node);
  const unit = text.replace(/^[\d.]+/, "");
  const digits = text.slice(0, text.length - unit.length);
  const integer = !digits.includes(".");
  return { kind: "number", text, value: Number(digits), integer, unit: unit || undefined, site: reading.site(node) };
}

export function readString(reading: Reading, node: ParseNode): StringLiteral {
  if (node.type === "block_string") return readBlock(reading, node);
  const form = node.type === "raw_string" ? "raw" : "quoted";
  const closed = isClosed(reading.source(node));
  const end = closed ? node.end : node.start + reading.source(node).trimEnd().length;
  const literal = decodeString(form, reading.site({ start: node.start, end }), reading.profile);
  if (!closed) failUnclosed(reading, literal);
  else if (form === "quoted" && literal.escapes) checkEscapes(reading, node);
  return literal;
}

function failUnclosed(reading: Reading, { form, site }: StringLiteral): void {
  const source = reading.source(site);
  const close = (quote: string) => suggestion("Close the string", "The string ends here.", [insertAfter(site, quote)]);
  reading.spills = true;
  if (form === "raw") {
    reading.fail(
      "E004",
      "This backtick string is never closed.",
      { start: site.start, end: site.start + 1 },
      close("`"),
    );
    reading.silence(Infinity);
  } else if (/[“”]$/.test(source)) {
    const quote = siteIn(site.anchor, site.end - 1, site.end);
    const fix = safeFix("Use a straight quote", [replace(quote, '"')]);
    reading.fail("E004", 'A curly quote does not close a string: the engine takes only `"`.', quote, fix);
  } else {
    const message = "This string is still open at the end of the line. Text on several lines needs backticks or `|`.";
    reading.fail("E004", message, site, close('"'));
  }
}

/** An unknown escape loses no text, so it breaks nothing. */
function checkEscapes(reading: Reading, node: ParseNode): void {
  const unknown = [...reading.source(node).matchAll(/\\([^])/gu)]
    .filter(([, character = ""]) => !ESCAPES.has(character))
    .map(({ 0: escape, index }) =>
      reading.site({ start: node.start + index, end: node.start + index + escape.length }),
    );
  const [at] = unknown;
  if (!at) return;
  const rule = reading.profile.version === 2 ? "`dsl: 2`" : "`strict-escape`";
  const isContinued = (site: typeof at) => /[\r\n]/.test(reading.source(site));
  const subject = isContinued(at) ? "A backslash at the end of a line" : shown(reading.source(at));
  const edits = unknown.map((site) => insertBefore(site, "\\"));
  reading.faults.push({
    code: "E005",
    message: `${subject} is not an escape: under ${rule} a quoted string takes only \\" \\\\ \\n \\t \\r and \\0.`,
    at,
    remedies: unknown.some(isContinued)
      ? []
      : [suggestion("Double the backslash", "The value keeps the backslash, as in a backtick string.", edits)],
  });
}

function readBlock(reading: Reading, node: ParseNode): StringLiteral {
  const parts = new Parts(reading, node);
  const bar = parts.take() ?? node;
  parts.expect("the end of the line", "text");
  const literal = decodeString("block", reading.site(node), reading.profile);
  if (literal.indent === 0) {
    const message = "No indented text follows this `|`, so the engine takes the rest of the file as its value.";
    reading.runaway ??= { code: "E002", message, at: reading.site(bar) };
  }
  return literal;
}

export function readValue(reading: Reading, node: ParseNode, depth = 1): Value {
  if (node.type === "name") return readWord(reading, node);
  if (node.type === "number") return readNumber(reading, node);
  if (node.type === "list") return readList(reading, node, depth);
  return node.type === "map" ? readMap(reading, node, depth) : readString(reading, node);
}

/** The next part, which must be a value. */
export function expectValue(reading: Reading, parts: Parts, what: string, depth = 1): Value | undefined {
  const { next } = parts;
  if (depth > MAX_BRACKETS && next && /^[[{]/.test(reading.source(next))) {
    const bracket = { start: next.start, end: next.start + 1 };
    reading.fail("E001", `Brackets may be nested at most ${MAX_BRACKETS} deep.`, bracket);
    return undefined;
  }
  const node = parts.expect(what, ...VALUES);
  return node && readValue(reading, node, depth);
}

/** Reports a value that is not a string, a number, `true` or `false`. */
export function requireLiteral(reading: Reading, value: Value | undefined, what: string): void {
  if (!value || value.kind === "string" || (value.kind === "number" && !value.unit)) return;
  if (value.kind === "word" && (value.text === "true" || value.text === "false")) return;
  const source = reading.source(value.site);
  const isText = value.kind === "word" || value.kind === "number";
  const quote = suggestion("Put it in quotes", "The value is this text.", [replace(value.site, `"${source}"`)]);
  const message = `${what} must be a string, a number, \`true\` or \`false\`, but this is ${shown(source)}.`;
  reading.fail("E002", message, value.site, ...(isText ? [quote] : []));
}

/** The elements up to `closer`, with commas between them. The closer is taken too. */
export function readSeparated<Item>(
  reading: Reading,
  parts: Parts,
  closer: string,
  readItem: () => Item | undefined,
): Item[] {
  const items: Item[] = [];
  while (parts.next && parts.next.type !== closer) {
    const item = readItem();
    if (item === undefined) parts.take();
    else items.push(item);
    if (item !== undefined && parts.next && parts.next.type !== closer) parts.expect(`\`,\` or \`${closer}\``, ",");
  }
  if (!parts.expect(`\`${closer}\` on the line that opens it`, closer)) reading.spills = true;
  return items;
}

function readList(reading: Reading, node: ParseNode, depth: number): ListValue {
  const parts = new Parts(reading, node);
  parts.take();
  const items = readSeparated(reading, parts, "]", () => expectValue(reading, parts, "a value or `]`", depth + 1));
  return { kind: "list", style: "inline", items, site: reading.site(node) };
}

/** Commas between entries are optional. `check` sees each entry as it is read. */
export function readMap(reading: Reading, node: ParseNode, depth: number, check?: (value?: Value) => void): MapValue {
  const parts = new Parts(reading, node);
  const opening = parts.take() ?? node;
  const errors = reading.errors;
  const entries: Property[] = [];
  failBareReference(reading, node);
  while (parts.next && parts.next.type !== "}") {
    const part = parts.expect("`key: value` or `}`", "entry");
    const entry = part && readEntry(reading, part, depth, check);
    if (entry) entries.push(entry);
    if (part) parts.take(",");
    else parts.take();
  }
  if (!parts.take("}")) {
    reading.spills = true;
    if (reading.errors === errors) reading.fail("E002", "Expected a `}` to close this `{`.", opening);
  }
  return { kind: "map", entries, site: reading.site(node) };
}

/** To the grammar, `{{vars.a}}` with no quotes is a map gone wrong. */
function failBareReference(reading: Reading, node: ParseNode): void {
  const source = reading.source(node);
  const reference = /^\{\{[^{}"\\\n]*\}\}/.exec(source)?.[0];
  if (!reference) return;
  const at = reading.site({ start: node.start, end: node.start + reference.length });
  const standsAlone = /^ *(?:$|[,\]}#])/.test(source.slice(reference.length));
  const remedies = standsAlone ? [safeFix("Put it in quotes", [replace(at, `"${reference}"`)])] : [];
  reading.fail("E002", `${shown(reference)} needs quotes: a reference stands only inside a string.`, at, ...remedies);
}

export function readKey(reading: Reading, node: ParseNode): Key {
  if (node.type !== "name")
    return { text: readString(reading, node).value.text, quoted: true, site: reading.site(node) };
  const { text, site } = readWord(reading, node);
  return { text, quoted: false, site };
}

function readEntry(reading: Reading, node: ParseNode, depth: number, check?: (value?: Value) => void) {
  const parts = new Parts(reading, node);
  const errors = reading.errors;
  const key = readKey(reading, parts.take() ?? node);
  if (!parts.take(":") && !parts.expect(`\`:\` after ${shown(key.text)}`, ":")) return undefined;
  const string = parts.takeOneOf(STRINGS);
  const value = string
    ? readString(reading, string)
    : expectValue(reading, parts, `a value for ${shown(key.text)}`, depth + 1);
  check?.(value);
  const site = value ? spanning(key.site, value.site) : parts.site;
  const broken = reading.errors > errors;
  return { kind: "property", key, value, constraints: [], body: [], broken, site } satisfies Property;
}
