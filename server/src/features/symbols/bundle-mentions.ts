import { query } from "../../incremental/query";
import { manifestOf } from "../../model/manifest";
import type { Unit } from "../../model/unit";
import { varsSetBy } from "../../rules/engine/declarations/bundle/launch-vars";
import { entriesOf, frontMatterOf, listAt, scalarAt, scalarsAt, yamlAt, type YamlValue } from "../../syntax/yaml";
import type { MappedText } from "../../text/mapped-text";
import { type Site, siteIn, sourceOf } from "../../text/site";
import { nodeHead, payloadsOf } from "./meanings";
import { promptScopes } from "./scopes";
import { definition, type Mention, type Name, type SymbolKind, use } from "./symbol";
import { pathMentions, promptMentions } from "./text-mentions";

// The names in a unit's other files: the manifest, presets, prompt files and what prompts include.

/** The name within a YAML scalar, which may have quotes around it. */
function unquoted({ text, site }: Name, part = text, at = 0): Name {
  const offset = sourceOf(site).indexOf(text);
  const start = site.start + offset + at;
  return { text: part, site: offset < 0 ? site : siteIn(site.anchor, start, start + part.length) };
}

const keysOf = (map: YamlValue | undefined): Name[] => entriesOf(map).map(({ key, keySite }) => named(key, keySite));

const named = (text: string, site: Site): Name => ({ text, site });

const uses = (kind: SymbolKind, names: readonly (Name | undefined)[]) =>
  names.flatMap((name) => (name ? use(unquoted(name), kind) : []));

/** A node, and the fields of its output that the same entry names. */
function nodeMentions(node: Name, fields: readonly Name[]): Mention[] {
  const parts = [...node.text.matchAll(/[^.]+/g)].map(({ 0: part, index }) => unquoted(node, part, index));
  const output = (unit: Unit) => [{ symbols: [], payloads: payloadsOf(unit, undefined, node.text, "output") }];
  return [
    ...pathMentions(parts, (unit, path) => [nodeHead(unit, undefined, path)]),
    ...fields.flatMap((field) => pathMentions([unquoted(field)], output)),
  ];
}

const fieldsNamedIn = (entry: YamlValue) =>
  entriesOf(entry).flatMap(({ key, value }) => (key.endsWith("_field") && scalarAt(value)) || []);

const manifestMentions = query((manifest: YamlValue): readonly Mention[] => [
  ...uses("var", [
    ...varsSetBy(manifest).map(({ name, at }) => named(name, at)),
    ...["primary", "hidden"].flatMap((list) => scalarsAt(manifest, "launch", list)),
  ]),
  ...uses("secret", [scalarAt(manifest, "forge", "secret")]),
  ...uses("attachment", keysOf(yamlAt(manifest, "attachments"))),
  ...entriesOf(yamlAt(manifest, "chat", "nodes")).flatMap(({ key, keySite, value }) =>
    nodeMentions(named(key, keySite), fieldsNamedIn(value)),
  ),
  ...listAt(manifest, "produces")
    .flatMap((entry) => scalarAt(entry, "node") ?? [])
    .flatMap((node) => nodeMentions(node, [])),
]);

const presetMentions = query((preset: MappedText): readonly Mention[] => [
  ...uses("var", keysOf(yamlAt(frontMatterOf(preset), "vars"))),
  ...promptMentions(preset),
]);

export const mentionsOutsideCode = query((unit: Unit): readonly Mention[] => {
  const manifest = manifestOf(unit);
  const promptFiles = [...unit.prompts.values()].filter(({ site }) => !unit.file(site.anchor.path));
  const documents = [...promptScopes(unit).keys()].filter(({ anchor }) => !unit.file(anchor.path));
  return [
    ...promptFiles.map(({ name, site }) => definition(named(name, site), "prompt")),
    ...documents.flatMap(promptMentions),
    ...[...(unit.bundle?.presets.values() ?? [])].flatMap(presetMentions),
    ...(manifest ? manifestMentions(manifest) : []),
  ];
});
