import { type Document, isAlias, isMap, isScalar, isSeq, Lexer, type Node, parseDocument, visit } from "yaml";
import { query } from "../incremental/query";
import type { MappedText } from "../text/mapped-text";
import type { Site } from "../text/site";

// YAML and JSON files (config, manifests, values, fixtures) as a tree in which every part knows its place.

export const MAX_YAML_DEPTH = 100;
/** How many values aliases may add, which stops a small file from unfolding into a huge one. */
export const MAX_YAML_ALIASED_VALUES = 100_000;
/** Values, marks and stretches of white space. A long text is one, and memory goes by their number. */
export const MAX_YAML_TOKENS = 250_000;

export interface YamlScalar {
  readonly kind: "scalar";
  readonly value: string | number | boolean | null;
  /** The text before it was read as a number or a bool: `1.10`, `007`. */
  readonly text: string;
  readonly site: Site;
}

export interface YamlEntry {
  readonly key: string;
  readonly keySite: Site;
  readonly value: YamlValue;
}

export type YamlValue =
  | YamlScalar
  | { readonly kind: "list"; readonly items: readonly YamlValue[]; readonly site: Site }
  | { readonly kind: "map"; readonly entries: readonly YamlEntry[]; readonly site: Site };

export interface YamlFault {
  readonly kind: "fault";
  readonly message: string;
  readonly site: Site;
}

class Refused extends Error {
  constructor(
    message: string,
    readonly node: unknown,
  ) {
    super(message);
  }
}

/** The one document of a text, or its first fault. An empty text is the scalar null. */
export const yamlOf = query((source: MappedText): YamlValue | YamlFault => {
  const siteOf = (node: unknown) => {
    const [start, end] = (node as Node | null)?.range ?? [0, 0];
    return source.site({ start, end });
  };
  // In YAML a CR alone ends a line too, which the library does not know.
  const text = source.text.replace(/\r(?!\n)/g, "\n");
  if (hasTooManyTokens(text)) return { kind: "fault", message: TOO_LONG, site: siteOf(undefined) };
  // The library's own test for repeated keys is quadratic.
  const document = parseDocument(text, { prettyErrors: false, uniqueKeys: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) {
    const [start, end] = error.pos;
    const message = OWN_WORDS.get(error.code) ?? error.message;
    return { kind: "fault", message, site: source.site({ start, end: Math.min(end, source.text.length) }) };
  }
  try {
    return convert(document, siteOf);
  } catch (thrown) {
    if (thrown instanceof RangeError) return { kind: "fault", message: TOO_DEEP, site: siteOf(undefined) };
    if (thrown instanceof Refused) return { kind: "fault", message: thrown.message, site: siteOf(thrown.node) };
    throw thrown;
  }
});

const TOO_DEEP = `Values are nested more than ${MAX_YAML_DEPTH} deep`;
const TOO_LONG = `The file holds more than ${MAX_YAML_TOKENS} values and marks`;
const OWN_WORDS = new Map([
  ["MULTIPLE_DOCS", "The file holds more than one YAML document"],
  ["RESOURCE_EXHAUSTION", TOO_DEEP],
]);

function hasTooManyTokens(text: string): boolean {
  if (text.length <= MAX_YAML_TOKENS) return false;
  const tokens = new Lexer().lex(text);
  for (let count = 0; count <= MAX_YAML_TOKENS; count++) if (tokens.next().done) return false;
  return true;
}

function aliasTargets(document: Document): Map<Node, Node | undefined> {
  const anchored = new Map<string, Node>();
  const targets = new Map<Node, Node | undefined>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) targets.set(node, anchored.get(node.source));
      else if (node.anchor) anchored.set(node.anchor, node);
    },
  });
  return targets;
}

function convert(document: Document, siteOf: (node: unknown) => Site): YamlValue {
  const targets = aliasTargets(document);
  let aliased = 0;

  function value(node: unknown, depth: number, alias?: Node): YamlValue {
    if (depth > MAX_YAML_DEPTH) throw new Refused(TOO_DEEP, alias ?? node);
    if (alias && ++aliased > MAX_YAML_ALIASED_VALUES) {
      throw new Refused(`Aliases unfold into more than ${MAX_YAML_ALIASED_VALUES} values`, alias);
    }
    if (isAlias(node)) {
      const target = targets.get(node);
      if (!target) throw new Refused(`The alias *${node.source} has no anchor above it`, node);
      return value(target, depth + 1, alias ?? node);
    }
    const site = siteOf(node);
    if (isSeq(node)) return { kind: "list", items: node.items.map((item) => value(item, depth + 1, alias)), site };
    if (isMap(node)) {
      const own = new Map<string, YamlEntry>();
      const merged: YamlEntry[] = [];
      for (const pair of node.items) {
        const key = value(pair.key, depth + 1, alias);
        if (key.kind !== "scalar") throw new Refused("A key must be plain text; put this value in quotes", pair.key);
        if (own.has(key.text)) throw new Refused(`The key "${key.text}" is given twice`, pair.key);
        const entry = { key: key.text, keySite: key.site, value: value(pair.value, depth + 1, alias) };
        if (key.text !== "<<" || entry.value.kind === "scalar") own.set(key.text, entry);
        else
          for (const map of entry.value.kind === "list" ? entry.value.items : [entry.value])
            merged.push(...entriesOf(map));
      }
      for (const entry of merged) if (!own.has(entry.key)) own.set(entry.key, entry);
      return { kind: "map", entries: [...own.values()], site };
    }
    if (!isScalar(node) || node.value === null) return { kind: "scalar", value: null, text: "", site };
    const text = node.source ?? String(node.value);
    const plain = typeof node.value === "number" || typeof node.value === "boolean" ? node.value : text;
    return { kind: "scalar", value: plain, text, site };
  }

  return value(document.contents, 0);
}

export const entriesOf = (value: YamlValue | YamlFault | undefined): readonly YamlEntry[] =>
  value?.kind === "map" ? value.entries : [];

export function yamlAt(root: YamlValue | YamlFault | undefined, ...keys: string[]): YamlValue | undefined {
  let found = root?.kind === "fault" ? undefined : root;
  for (const key of keys) found = entriesOf(found).find((entry) => entry.key === key)?.value;
  return found;
}

/** The YAML between the two `---` lines that open a Markdown file. */
export const frontMatterOf = query((markdown: MappedText): YamlValue | YamlFault | undefined => {
  const opening = /^\uFEFF?---[ \t]*\r?\n/.exec(markdown.text)?.[0].length;
  if (opening === undefined) return undefined;
  const length = markdown.text.slice(opening).search(/^---[ \t]*\r?$/m);
  return length < 0 ? undefined : yamlOf(markdown.slice({ start: opening, end: opening + length }));
});

export const listAt = (root: YamlValue | undefined, ...keys: string[]): readonly YamlValue[] => {
  const list = yamlAt(root, ...keys);
  return list?.kind === "list" ? list.items : [];
};

/** A scalar that is not empty. */
export function scalarAt(root: YamlValue | undefined, ...keys: string[]): YamlScalar | undefined {
  const value = yamlAt(root, ...keys);
  return value?.kind === "scalar" && value.text !== "" ? value : undefined;
}

export const scalarsAt = (root: YamlValue | undefined, ...keys: string[]): YamlScalar[] =>
  listAt(root, ...keys).flatMap((item) => scalarAt(item) ?? []);

/** Nothing is written there, or `null` is. */
export const isEmptyYaml = (value: YamlValue): boolean => value.kind === "scalar" && value.value === null;
