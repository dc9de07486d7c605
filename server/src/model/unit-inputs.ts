import type { Declaration } from "../syntax/ast";
import { alikeRecords } from "../text/alike";
import { input } from "./facts";
import type { Sources } from "./sources";
import type { Unit } from "./unit";
import type { UnitContents } from "./unit-contents";

// The reads of a unit that facts note. Each is as narrow as can be: one schema, the edges of one node, one file.

const NONE: readonly never[] = [];

const part = <Name extends keyof UnitContents>(name: Name, same?: typeof alikeRecords) =>
  input(({ contents }) => contents[name], same);

export const parts = {
  main: part("main"),
  files: part("files"),
  folder: part("folder"),
  bundle: part("bundle", alikeRecords),
  faults: part("faults"),
  orphan: part("orphan"),
  complete: part("complete"),
  declarations: part("declarations"),
  workflow: part("workflow"),
  entry: part("entry"),
  instances: part("instances"),
  edges: part("edges"),
  ofKind: input(({ contents }, kind: Declaration["kind"]) => contents.all(kind)),
  file: input(({ contents }, path: string) => contents.filesByPath.get(path)),
  outgoing: input(({ contents }, node: string) => contents.edgesFrom.get(node) ?? NONE),
  incoming: input(({ contents }, node: string) => contents.edgesTo.get(node) ?? NONE),
};

const source = input(({ contents }, path: string) => contents.sources.source(path));
const document = input(({ contents }, path: string) => contents.sources.document(path));
const listing = input(({ contents }, folder: string) => contents.sources.list(folder), alikeRecords);
const realPath = input(({ contents }, path: string) => contents.sources.realPath(path));

export const notedSources = (unit: Unit): Sources => ({
  source: (path) => source(unit, path),
  document: (path) => document(unit, path),
  list: (folder) => listing(unit, folder),
  realPath: (path) => realPath(unit, path),
});

function inputsOf<Value>(mapIn: (contents: UnitContents) => ReadonlyMap<string, Value>) {
  return {
    whole: input(({ contents }) => mapIn(contents)),
    names: input(({ contents }) => new Set(mapIn(contents).keys())),
    entry: input(({ contents }, name: string) => mapIn(contents).get(name)),
    holds: input(({ contents }, name: string) => mapIn(contents).has(name)),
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
