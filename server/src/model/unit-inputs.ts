import type { Database } from "../incremental/database";
import { query } from "../incremental/query";
import type { Declaration } from "../syntax/ast";
import { alike, alikeRecords } from "../text/alike";
import { writtenSignatureOf } from "./graph";
import type { Sources } from "./sources";
import type { UnitContents } from "./unit-contents";

// The queries that all others depend on. Each reads as little as it can: one schema, the edges of one node, one file.

type Inputs = Database<UnitContents>;

const input = <Value, Key = void>(read: (contents: UnitContents, key: Key) => Value, isEqual = alike) =>
  query((unit: Inputs, key: Key) => read(unit.revision.inputs, key), isEqual);

export const inputs = {
  main: input(({ main }) => main),
  files: input(({ files }) => files),
  declarations: input(({ declarations }) => declarations),
  folder: input(({ folder }) => folder),
  bundle: input(({ bundle }) => bundle, alikeRecords),
  faults: input(({ faults }) => faults),
  orphan: input(({ orphan }) => orphan),
  complete: input(({ complete }) => complete),
  hasUnreadText: input(({ hasUnreadText }) => hasUnreadText),
  hasSyntaxFaults: input(({ hasSyntaxFaults }) => hasSyntaxFaults),
  workflow: input(({ workflow }) => workflow),
  settings: input(({ workflow }) => workflow && { ...workflow, edges: [] }, alikeRecords),
  entry: input(({ entry }) => entry),
  instances: input(({ instances }) => instances),
  edges: input(({ edges }) => edges),
  ofKind: input((contents, kind: Declaration["kind"]) => contents.all(kind)),
  file: input(({ filesByPath }, path: string) => filesByPath.get(path)),
  outgoing: input(({ edgesFrom }, node: string) => edgesFrom.get(node) ?? []),
  incoming: input(({ edgesTo }, node: string) => edgesTo.get(node) ?? []),
  signature: input(({ nodes }, name: string) => {
    const node = nodes.get(name);
    return node && writtenSignatureOf(node);
  }, alikeRecords),
};

const source = input(({ sources }, path: string) => sources.source(path));
const document = input(({ sources }, path: string) => sources.document(path));
const listing = input(({ sources }, folder: string) => sources.list(folder), alikeRecords);
const realPath = input(({ sources }, path: string) => sources.realPath(path));

export const sourcesOf = (unit: Inputs): Sources => ({
  source: (path) => source(unit, path),
  document: (path) => document(unit, path),
  list: (folder) => listing(unit, folder),
  realPath: (path) => realPath(unit, path),
});

/** Gives a view of a map, through which a query depends only on the names or the entries that it asks for. */
function mapInput<Value>(mapIn: (contents: UnitContents) => ReadonlyMap<string, Value>) {
  const whole = input(mapIn);
  const names = input((contents) => new Set(mapIn(contents).keys()));
  const entry = input((contents, name: string) => mapIn(contents).get(name));
  const holds = input((contents, name: string) => mapIn(contents).has(name));

  class View implements ReadonlyMap<string, Value> {
    constructor(private readonly unit: Inputs) {}

    get size() {
      return names(this.unit).size;
    }
    get(name: string) {
      return entry(this.unit, name);
    }
    has(name: string) {
      return holds(this.unit, name);
    }
    keys() {
      return names(this.unit).values();
    }
    values() {
      return whole(this.unit).values();
    }
    entries() {
      return whole(this.unit).entries();
    }
    [Symbol.iterator]() {
      return this.entries();
    }
    forEach(visit: (value: Value, name: string, map: ReadonlyMap<string, Value>) => void) {
      whole(this.unit).forEach(visit);
    }
  }
  return (unit: Inputs): ReadonlyMap<string, Value> => new View(unit);
}

export const maps = {
  nodes: mapInput(({ nodes }) => nodes),
  prompts: mapInput(({ prompts }) => prompts),
  schemas: mapInput(({ schemas }) => schemas),
  groups: mapInput(({ groups }) => groups),
  vars: mapInput(({ vars }) => vars),
  secrets: mapInput(({ secrets }) => secrets),
  attachments: mapInput(({ attachments }) => attachments),
  presets: mapInput(({ presets }) => presets),
};
