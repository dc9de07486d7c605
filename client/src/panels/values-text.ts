import { type Document, isAlias, isMap, isNode, isScalar, type Node, parseDocument, visit, YAMLMap } from "yaml";
import type { ValueEdit } from "./messages";

// Changes to the text of a values file, which keep its comments and all that they do not name.

/** Below these sections a value is a node's field, and two files are merged field by field. */
const NESTED_SECTIONS = ["outputs", "artifacts", "attachments", "loop", "each"];

function parse(text: string): Document {
  const document = parseDocument(text, { intAsBigInt: true });
  const [error] = document.errors;
  if (error) throw new Error(`The values are not valid YAML: ${error.message.split("\n")[0]?.replace(/:$/, ".")}`);
  return document;
}

const isEmpty = (node: unknown) => node === undefined || node === null || (isScalar(node) && node.value === null);

/** Gives each alias a copy of its own, so that a change in one place changes no other. */
function withoutAliases(document: Document): Document {
  visit(document, { Alias: (_, alias) => document.createNode(alias.toJS(document), { aliasDuplicateObjects: false }) });
  return document;
}

function isShared(document: Document, keys: readonly string[]): boolean {
  return keys.some((_, index) => {
    const node = document.getIn(keys.slice(0, index + 1), true);
    return isAlias(node) || (isNode(node) && node.anchor !== undefined);
  });
}

function put(document: Document, keys: readonly string[], value: Node): void {
  if (isShared(document, keys)) withoutAliases(document);
  if (isEmpty(document.contents)) document.contents = new YAMLMap();
  let map: unknown = document.contents;
  for (const [index, key] of keys.entries()) {
    if (!isMap(map))
      throw new Error(`${keys.slice(0, index).join(".") || "The values"} must be a map of names to values.`);
    const old: unknown = map.get(key, true);
    const next = index === keys.length - 1 ? value : isEmpty(old) ? new YAMLMap() : old;
    if (isNode(old) && isNode(next)) next.comment ??= old.comment;
    map.set(key, next);
    map = next;
  }
}

const print = (document: Document) => document.toString({ lineWidth: 0 });

export function withEdits(text: string, edits: readonly ValueEdit[]): string {
  if (edits.length === 0) return text;
  const document = parse(text);
  for (const { keys, json } of edits) put(document, keys, document.createNode(parse(json).toJS()));
  return print(document);
}

function* valuesIn(node: unknown, keys: readonly string[]): Generator<[readonly string[], Node]> {
  const depth = NESTED_SECTIONS.includes(keys[0] ?? "") ? 3 : 2;
  if (isMap(node) && keys.length < depth) {
    for (const { key, value } of node.items) yield* valuesIn(value, [...keys, String(key)]);
  } else if (isNode(node) && (keys.length === depth || !isEmpty(node))) {
    yield [keys, node];
  }
}

/** The text of `under`, with each value of `over` put in its place. */
export function merged(under: string, over: string): string {
  if (under.trim() === "") return over;
  const document = parse(under);
  for (const [keys, value] of valuesIn(withoutAliases(parse(over)).contents, [])) put(document, keys, value);
  return print(document);
}
