import type { Declaration } from "../syntax/ast";
import { alike, alikeRecords, sameKeys } from "../text/alike";
import { input } from "./facts";
import type { Signature } from "./signature";
import type { Sources } from "./sources";
import { defineTopic, VOLATILE } from "./topics";
import type { Unit } from "./unit";
import type { UnitContents } from "./unit-contents";

// The reads of a unit that facts note. Each is as narrow as can be: one schema, the edges of one node, one file.

const NONE: readonly never[] = [];

function part<Name extends keyof UnitContents>(name: Name, same = alike) {
  const topic = defineTopic((contents) => contents[name], same);
  return input(topic, ({ contents }) => contents[name], same);
}

/** For what nearly every edit changes. */
const volatilePart = <Name extends keyof UnitContents>(name: Name) => input(VOLATILE, ({ contents }) => contents[name]);

const EDGES = defineTopic(({ edges }) => edges, alike);

/** The declarations that typing in a node, a schema or a prompt leaves alone. */
const SETTING_KINDS: readonly Declaration["kind"][] = [
  "vars",
  "presets",
  "attachments",
  "secrets",
  "mcp_server",
  "cursor",
  "supervisor",
  "contract",
  "group",
  "use",
  "workflow",
];

const ofSettingKind = input(
  defineTopic((contents) => SETTING_KINDS.map((kind) => contents.all(kind)), alike),
  ({ contents }, kind: Declaration["kind"]) => contents.all(kind),
);
const ofAnyKind = input(VOLATILE, ({ contents }, kind: Declaration["kind"]) => contents.all(kind));

export const parts = {
  main: volatilePart("main"),
  files: volatilePart("files"),
  declarations: volatilePart("declarations"),
  folder: part("folder"),
  bundle: part("bundle", alikeRecords),
  faults: part("faults"),
  orphan: part("orphan"),
  complete: part("complete"),
  hasUnreadText: part("hasUnreadText"),
  hasSyntaxFaults: part("hasSyntaxFaults"),
  workflow: part("workflow"),
  entry: part("entry"),
  instances: part("instances"),
  edges: input(EDGES, ({ contents }) => contents.edges),
  ofKind: (unit: Unit, kind: Declaration["kind"]) =>
    (SETTING_KINDS.includes(kind) ? ofSettingKind : ofAnyKind)(unit, kind),
  file: input(VOLATILE, ({ contents }, path: string) => contents.filesByPath.get(path)),
  outgoing: input(EDGES, ({ contents }, node: string) => contents.edgesFrom.get(node) ?? NONE),
  incoming: input(EDGES, ({ contents }, node: string) => contents.edgesTo.get(node) ?? NONE),
};

// Each version must ask for these itself, which tells its sources what it rests on.
const source = input(VOLATILE, ({ contents }, path: string) => contents.sources.source(path));
const document = input(VOLATILE, ({ contents }, path: string) => contents.sources.document(path));
const listing = input(VOLATILE, ({ contents }, folder: string) => contents.sources.list(folder), alikeRecords);
const realPath = input(VOLATILE, ({ contents }, path: string) => contents.sources.realPath(path));

export const notedSources = (unit: Unit): Sources => ({
  source: (path) => source(unit, path),
  document: (path) => document(unit, path),
  list: (folder) => listing(unit, folder),
  realPath: (path) => realPath(unit, path),
});

function inputsOf<Value>(mapIn: (contents: UnitContents) => ReadonlyMap<string, Value>) {
  const [members, names] = [defineTopic(mapIn, alike), defineTopic(mapIn, sameKeys)];
  return {
    whole: input(members, ({ contents }) => mapIn(contents)),
    names: input(names, ({ contents }) => new Set(mapIn(contents).keys())),
    entry: input(members, ({ contents }, name: string) => mapIn(contents).get(name)),
    holds: input(names, ({ contents }, name: string) => mapIn(contents).has(name)),
  };
}

class NotedMap<Value> implements ReadonlyMap<string, Value> {
  constructor(
    private readonly unit: Unit,
    private readonly inputs: ReturnType<typeof inputsOf<Value>>,
  ) {}

  get size(): number {
    return this.inputs.names(this.unit).size;
  }

  get(name: string): Value | undefined {
    return this.inputs.entry(this.unit, name);
  }

  has(name: string): boolean {
    return this.inputs.holds(this.unit, name);
  }

  keys(): MapIterator<string> {
    return this.inputs.names(this.unit).values();
  }

  values(): MapIterator<Value> {
    return this.inputs.whole(this.unit).values();
  }

  entries(): MapIterator<[string, Value]> {
    return this.inputs.whole(this.unit).entries();
  }

  [Symbol.iterator](): MapIterator<[string, Value]> {
    return this.entries();
  }

  forEach(visit: (value: Value, name: string, map: ReadonlyMap<string, Value>) => void): void {
    for (const [name, value] of this) visit(value, name, this);
  }
}

function notedMap<Value>(mapIn: (contents: UnitContents) => ReadonlyMap<string, Value>) {
  const inputs = inputsOf(mapIn);
  return (unit: Unit): ReadonlyMap<string, Value> =>
    unit.facts.isNoting ? new NotedMap(unit, inputs) : mapIn(unit.contents);
}

export const maps = {
  nodes: notedMap(({ nodes }) => nodes),
  prompts: notedMap(({ prompts }) => prompts),
  schemas: notedMap(({ schemas }) => schemas),
  groups: notedMap(({ groups }) => groups),
  vars: notedMap(({ vars }) => vars),
  secrets: notedMap(({ secrets }) => secrets),
  attachments: notedMap(({ attachments }) => attachments),
  presets: notedMap(({ presets }) => presets),
};

export const signatureNamed = input(
  defineTopic(({ signatures }) => signatures, alike),
  ({ contents }, name: string): Signature | undefined => contents.signatures.get(name),
  alikeRecords,
);
