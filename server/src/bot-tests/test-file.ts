import { dirname, join } from "pathe";
import { sourcesOf, type ValueSources } from "../dry-run/values/given";
import { launchNames, noSuch } from "../dry-run/values/names";
import { faultAt, members, objectOf, readSections, scalar } from "../dry-run/values/values-file";
import { misfitOf } from "../dry-run/workflow/fixtures";
import type { BotNode } from "../model/graph";
import { fieldsAddedBy } from "../model/routers";
import { fieldsOf, schemaOf } from "../model/types";
import type { Unit } from "../model/unit";
import type { ValueObject } from "../model/values/value";
import { isEmptyYaml, type YamlEntry, yamlAt, type YamlValue } from "../syntax/yaml";
import type { Site } from "../text/site";

// Reads a `*.test.yaml`. Each function throws an `InputError` that names the line.

export const TEST_FILE = /\.test\.ya?ml$/;

const VERSION = "1";
export const TEST_KEYS = ["name", "vars", "preset", "input", "env", "commands", "outputs", "expect"];
export const EXPECT_KEYS = ["ends", "visits", "order", "path", "runs", "sees", "outputs", "unresolved"];

export type Expectation = { readonly at: Site } & (
  | { readonly kind: "ends"; readonly end: string }
  | { readonly kind: "order" | "path" | "unresolved"; readonly nodes: readonly string[] }
  | { readonly kind: "visits"; readonly node: string; readonly count: number }
  | { readonly kind: "runs"; readonly node: string; readonly argv: readonly string[] }
  | { readonly kind: "sees"; readonly node: string; readonly text: string }
  | { readonly kind: "outputs"; readonly node: string; readonly fields: ValueObject }
);

export interface BotTest {
  readonly name: string;
  readonly at: Site;
  readonly sources: ValueSources;
  /** By node, visit by visit. The last repeats. */
  readonly answers: ReadonlyMap<string, readonly ValueObject[]>;
  readonly expectations: readonly Expectation[];
}

/** The path of the bot that a file tests. */
export function botTestedBy(root: YamlValue, path: string): string {
  members(root, "A test file", "key", ["version", "bot", "tests"]);
  const [version, bot] = [yamlAt(root, "version"), yamlAt(root, "bot")];
  if (version && scalar(version, "version").text !== VERSION)
    throw faultAt(version.site, `This Botwright reads test files of version ${VERSION} only.`);
  return bot ? join(dirname(path), scalar(bot, "bot").text) : path.replace(TEST_FILE, ".bot");
}

function itemsIn(list: YamlValue, name: string): readonly YamlValue[] {
  if (list.kind !== "list" || list.items.length === 0)
    throw faultAt(list.site, `${name} must be a list that is not empty.`);
  return list.items;
}

export function readTests(root: YamlValue, unit: Unit): BotTest[] {
  const list = yamlAt(root, "tests");
  if (!list) throw faultAt(root.site, "This file has no tests.");
  const names = new Set<string>();
  return itemsIn(list, "tests").map((item) => {
    const test = readTest(item, unit);
    if (names.has(test.name)) throw faultAt(test.at, `Two tests are called "${test.name}".`);
    names.add(test.name);
    return test;
  });
}

function readTest(item: YamlValue, unit: Unit): BotTest {
  const entries = members(item, "A test", "key", TEST_KEYS);
  const title = yamlAt(item, "name");
  if (!title || isEmptyYaml(title)) throw faultAt(item.site, "Each test needs a name.");
  const name = scalar(title, "name").text;
  const expectations = members(yamlAt(item, "expect"), "expect", "expectation", EXPECT_KEYS).flatMap((entry) =>
    readExpectation(entry, unit),
  );
  if (expectations.every(({ kind }) => kind === "unresolved"))
    throw faultAt(title.site, `The test "${name}" expects nothing.`);
  members(yamlAt(item, "input"), "input", "input", launchNames(unit));
  const values: YamlValue = { kind: "map", site: item.site, entries: entries.filter(({ key }) => key !== "outputs") };
  const answers = byNode(yamlAt(item, "outputs"), "outputs", unit).map(([node, { keySite, value }]) => {
    if (node.kind === "compute" || (node.kind === "router" && !fieldsAddedBy(node).includes("reasoning")))
      throw faultAt(
        keySite,
        `A test cannot give the output of the ${node.kind} ${node.name}, which the walk works out.`,
      );
    const visits = value.kind === "list" ? itemsIn(value, node.name) : [value];
    return [node.name, visits.map((visit) => outputIn(visit, unit, node))] as const;
  });
  const sources = sourcesOf(readSections(values, unit, unit.nodes.get(unit.entry ?? "")));
  return { name, at: title.site, sources, answers: new Map(answers), expectations };
}

const byNode = (map: YamlValue | undefined, owner: string, unit: Unit) =>
  members(map, owner, "node", unit.nodes.keys()).map((entry) => [unit.nodes.get(entry.key) as BotNode, entry] as const);

function outputIn(map: YamlValue, unit: Unit, node: BotNode): ValueObject {
  const schema = schemaOf(unit, node, "output");
  const known = schema && [...fieldsOf(schema).keys(), "_skipped", "_fallback_used"];
  members(map, `The output of ${node.name}`, "field", known);
  const output = objectOf(map, `The output of ${node.name}`, unit, node);
  const misfit = misfitOf(unit, node, output, { isPartial: true });
  if (misfit) throw faultAt(map.site, misfit);
  return output;
}

function readExpectation({ key, value }: YamlEntry, unit: Unit): Expectation[] {
  const nameIn = (item: YamlValue, kind: string, names: readonly string[]) => {
    const { text } = scalar(item, key);
    if (!names.includes(text)) throw faultAt(item.site, noSuch(kind, text, names));
    return text;
  };
  if (key === "ends") {
    const failures = [...unit.nodes.values()].filter(({ kind }) => kind === "fail").map(({ name }) => name);
    return [{ kind: key, at: value.site, end: nameIn(value, "end", ["done", "fail", "death", ...failures]) }];
  }
  if (key === "order" || key === "path" || key === "unresolved") {
    const names = [...unit.nodes.keys(), "done", "fail"];
    return [{ kind: key, at: value.site, nodes: itemsIn(value, key).map((item) => nameIn(item, "node", names)) }];
  }
  return byNode(value, key, unit).map(([owner, { value: wanted, keySite: at }]): Expectation => {
    const node = owner.name;
    if (key === "runs")
      return { kind: key, at, node, argv: itemsIn(wanted, `runs.${node}`).map((word) => scalar(word, "A word").text) };
    if (key === "outputs") {
      const fields = outputIn(wanted, unit, owner);
      if (fields.size === 0) throw faultAt(at, `This expects nothing of ${node}.`);
      return { kind: key, at, node, fields };
    }
    const { text } = scalar(wanted, `${key}.${node}`);
    if (isEmptyYaml(wanted) || text === "") throw faultAt(at, `This expects nothing of ${node}.`);
    if (key === "sees") return { kind: key, at, node, text };
    if (!/^\d+$/.test(text)) throw faultAt(wanted.site, "A number of visits is a whole number from 0 up.");
    return { kind: "visits", at, node, count: Number(text) };
  });
}
