import type { BotNode } from "../../model/graph";
import { fieldsOf, schemaOf, type Slot } from "../../model/types";
import type { Unit } from "../../model/unit";
import { conform } from "../../model/values/convert";
import { isList, kindOf, type Value, type ValueObject } from "../../model/values/value";
import { type YamlEntry, yamlAt, type YamlValue } from "../../syntax/yaml";
import { excerpt, listOf } from "../../text/words";
import { noSuch } from "../values/names";
import { faultAt, members, objectOf, scalar } from "../values/values-file";

export interface Fixture {
  /** The node's whole output, at every visit. */
  readonly output: ValueObject;
  /** Puts the fixture's file and line before a message. */
  located(message: string): string;
}

export interface Fixtures {
  /** By node, or by `SUBBOT/NODE`. */
  readonly outputs: ReadonlyMap<string, Fixture>;
  /** A node that has a schema and no fixture is reported. */
  readonly expectedOfAll: boolean;
}

export const NO_FIXTURES: Fixtures = { outputs: new Map(), expectedOfAll: false };

/** A map of nodes to outputs, or a list of `{node, output}`. Throws an `InputError` that names the line. */
export function readFixtures(root: YamlValue, unit: Unit): Fixtures {
  const entries = root.kind === "list" ? root.items.map(listedEntry) : members(root, "The fixtures");
  return { outputs: new Map(entries.map((entry) => [entry.key, fixtureOf(entry, unit)])), expectedOfAll: true };
}

function listedEntry(item: YamlValue): YamlEntry {
  const node = yamlAt(item, "node");
  const key = node && scalar(node, "node").text;
  if (!node || !key) throw faultAt(item.site, "Each fixture of a list needs a node.");
  return { key, keySite: node.site, value: yamlAt(item, "output") ?? { kind: "map", entries: [], site: item.site } };
}

export const fixtureOf = ({ key, keySite, value }: YamlEntry, unit: Unit): Fixture => ({
  output: objectOf(value, `The output of ${key}`, unit, unit.nodes.get(key)),
  located: (message) => faultAt(keySite, message).message,
});

/** Those of a subbot's child, by the child's own names. */
export function fixturesUnder({ outputs, expectedOfAll }: Fixtures, subbot: string): Fixtures {
  const prefix = `${subbot}/`;
  const own = [...outputs].filter(([key]) => key.startsWith(prefix));
  return {
    outputs: new Map(own.map(([key, fixture]) => [key.slice(prefix.length), fixture])),
    expectedOfAll: expectedOfAll && own.length > 0,
  };
}

/** The fixtures that name no node, each with its complaint. */
export function strayFixtures(unit: Unit, { outputs }: Fixtures): { node: string; detail: string }[] {
  const isForChild = (key: string) => key.includes("/") && unit.nodes.get(key.split("/")[0] ?? "")?.kind === "subbot";
  return [...outputs]
    .filter(([key]) => !unit.nodes.has(key) && !isForChild(key))
    .map(([node, { located }]) => ({ node, detail: located(noSuch("node", node, unit.nodes.keys())) }));
}

/** Why the engine would refuse an output. It may hold more fields than the schema. */
export function misfitOf(
  unit: Unit,
  node: BotNode,
  output: ValueObject,
  { isPartial = false } = {},
): string | undefined {
  const schema = schemaOf(unit, node, "output");
  const slots = schema ? [...fieldsOf(schema).values()] : [];
  const faults = slots
    .filter(({ name }) => !isPartial || (output.get(name) ?? null) !== null)
    .flatMap((slot) => fieldFault(slot, output.get(slot.name) ?? null) ?? []);
  return faults.length > 0
    ? `The ${isPartial ? "output" : "fixture"} of ${node.name} does not fit its schema: ${faults.join("; ")}.`
    : undefined;
}

function fieldFault({ name, type = "json", values }: Slot, value: Value): string | undefined {
  if (value === null) return `${name} is missing`;
  if (conform(value, type) === undefined) return `${name} is ${kindOf(value)}, not ${type}`;
  const words = (isList(value) ? value : [value]).filter((word) => typeof word === "string");
  const stranger = values && words.find((word) => !values.includes(word));
  return stranger === undefined ? undefined : `${name} is "${excerpt(stranger)}", not ${listOf(values ?? [], "or")}`;
}
