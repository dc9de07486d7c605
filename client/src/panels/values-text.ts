import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  type Node,
  parseDocument,
  stringify,
  visit,
  YAMLMap,
} from "yaml";
import type { ValueEdit } from "./messages";

// Changes to the text of a values file, which keep its comments and all that they do not name.

/** Below these sections a value is a node's field, and two files are merged field by field. */
const NESTED_SECTIONS = ["inputs", "outputs", "artifacts", "attachments", "loop", "each"];

/** A key of a section, such as a node under `inputs`, has a new name. */
export interface Rename {
  readonly section: string;
  readonly from: string;
  readonly to: string;
}

/** Every scalar is kept as text, since its spelling counts: as a string, `007` is not `7`. */
function parse(text: string): Document {
  const document = parseDocument(text, { schema: "failsafe", customTags: ["null"] });
  const [error] = document.errors;
  if (error) throw new Error(`The values are not valid YAML: ${error.message.split("\n")[0]?.replace(/:$/, ".")}`);
  return document;
}

const print = (document: Document) => document.toString({ lineWidth: 0 });

function nodeOf(json: string): Node {
  const value: unknown = parseDocument(json, { intAsBigInt: true }).toJS();
  return parse(stringify(value, { lineWidth: 0, blockQuote: false })).contents as Node;
}

const isEmpty = (node: unknown) => node === undefined || node === null || (isScalar(node) && node.value === null);

const entriesOf = (map: unknown): [string, unknown][] =>
  isMap(map) ? map.items.map(({ key, value }) => [String(key), value]) : [];

/** Gives each alias a copy of its own, so that a change in one place changes no other. */
function withoutAliases(document: Document): Document {
  // This throws if they would unfold without bounds.
  document.toJS();
  visit(document, {
    Alias(_, alias, ancestors) {
      const target = alias.resolve(document);
      if (!target || ancestors.includes(target)) throw new Error(`The alias *${alias.source} has no value.`);
      const { comment, commentBefore } = alias;
      return Object.assign(target.clone() as Node, { anchor: undefined, comment, commentBefore });
    },
  });
  return document;
}

function isShared(document: Document, keys: readonly string[]): boolean {
  return keys.some((_, index) => {
    const node = document.getIn(keys.slice(0, index + 1), true);
    return isAlias(node) || (isNode(node) && node.anchor !== undefined);
  });
}

/** Moves the comments of a value, and of its members, to the one that replaces it. */
function keepComments(old: unknown, next: unknown): void {
  if (!isNode(old) || !isNode(next) || old === next) return;
  next.comment ??= old.comment;
  next.commentBefore ??= old.commentBefore;
  if (!isMap(old) || !isMap(next)) return;
  for (const { key, value } of next.items) {
    const before = old.items.find((item) => String(item.key) === String(key));
    keepComments(before?.key, key);
    keepComments(before?.value, value);
  }
}

function put(document: Document, keys: readonly string[], value: unknown): void {
  if (isShared(document, keys)) withoutAliases(document);
  if (isEmpty(document.contents)) {
    const map = new YAMLMap();
    keepComments(document.contents, map);
    document.contents = map;
  }
  let map: unknown = document.contents;
  for (const [index, key] of keys.entries()) {
    if (!isMap(map))
      throw new Error(`${keys.slice(0, index).join(".") || "The values"} must be a map of names to values.`);
    const old: unknown = map.get(key, true);
    const next = index === keys.length - 1 ? value : isEmpty(old) ? new YAMLMap() : old;
    keepComments(old, next);
    map.set(key, next);
    map = next;
  }
}

export function withEdits(text: string, edits: readonly ValueEdit[]): string {
  if (edits.length === 0) return text;
  const document = parse(text);
  for (const { keys, json } of edits) put(document, keys, nodeOf(json));
  return print(document);
}

/** A name that the text already has is left to its own value. */
export function withRenames(text: string, renames: readonly Rename[]): string {
  if (renames.length === 0) return text;
  const document = parse(text);
  const owners = [document.contents, ...entriesOf(document.get("nodes")).map(([, values]) => values)];
  for (const { section, from, to } of renames) {
    for (const map of owners.map((owner) => isMap(owner) && owner.get(section))) {
      if (!isMap(map) || map.has(to)) continue;
      for (const { key } of map.items) if (isScalar(key) && key.value === from) key.value = to;
    }
  }
  return print(document);
}

/** The nodes that have values of their own, and read nothing else of the file. */
export const nodesApartIn = (text: string): string[] => entriesOf(parse(text).get("nodes")).map(([node]) => node);

/** The preset under which a node is dry-run. */
export function presetIn(text: string, node: string): string | undefined {
  const document = parse(text);
  const preset = document.getIn(document.hasIn(["nodes", node]) ? ["nodes", node, "preset"] : ["preset"]);
  return typeof preset === "string" ? preset : undefined;
}

function* valuesIn(node: unknown, keys: readonly string[]): Generator<[readonly string[], Node]> {
  const depth = NESTED_SECTIONS.includes(keys[0] ?? "") ? 3 : 2;
  if (isMap(node) && keys.length < depth && (node.items.length > 0 || keys.length < 2)) {
    for (const [key, value] of entriesOf(node)) yield* valuesIn(value, [...keys, key]);
  } else if (isNode(node) && (keys.length === depth || !isEmpty(node))) {
    yield [keys, node];
  }
}

/** The text of `under`, with each value of `over` put in its place. */
export function merged(under: string, over: string): string {
  if (under.trim() === "") return over;
  const document = parse(under);
  for (const [keys, value] of valuesIn(withoutAliases(parse(over)).contents, [])) {
    // An output with no fields says that the node has run, and takes none away.
    const isBare = NESTED_SECTIONS.includes(keys[0] ?? "") && keys.length === 2;
    if (!isBare || !document.hasIn(keys)) put(document, keys, value);
  }
  return print(document);
}

/** The text of `under`, in which a node has, as its own, just the values that it has in `over`. */
export function withNodeApart(under: string, over: string, node: string): string {
  const source = withoutAliases(parse(over));
  const own = source.getIn(["nodes", node], true);
  const document = parse(under);
  if (own === undefined) {
    for (const [field, value] of entriesOf(source.getIn(["inputs", node]))) put(source, ["input", field], value);
    if (isMap(source.contents)) for (const section of ["inputs", "nodes", "secrets"]) source.delete(section);
  }
  put(document, ["nodes", node], own ?? source.contents);
  return print(document);
}
