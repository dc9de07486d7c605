import type { BotNode } from "../../model/graph";
import { publishersOf } from "../../model/resolve";
import { fieldOf, type Slot, varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { convertText } from "../../model/values/convert";
import { wellFormed } from "../../model/values/json-data";
import { type Value, type ValueObject, wholeNumber } from "../../model/values/value";
import type { ProgramAnswer } from "../../shell/types";
import { withLikelyCause } from "../../syntax/faults/pasted-text";
import { isEmptyYaml, type YamlEntry, yamlAt, yamlOf, type YamlScalar, type YamlValue } from "../../syntax/yaml";
import { visibleLine } from "../../text/escape";
import { InputError } from "../../text/input-error";
import { LineIndex } from "../../text/line-index";
import type { MappedText } from "../../text/mapped-text";
import type { Site } from "../../text/site";
import { GIVEN_NAMESPACES, type ValueLayer } from "./given";
import { noSuch, presetNames, valueNames } from "./names";

/** `secrets` is accepted so that a launch file can be reused, and is never read. */
const SECTIONS = [...GIVEN_NAMESPACES, "env", "commands", "workspace", "secrets", "preset", "invent"];
/** A file also has these, which hold something for each node. */
const FILE_SECTIONS = [...SECTIONS, "inputs", "nodes"];
const LARGEST_STATUS = 255;

/** A fault at a place in a file that the user gave. */
export function faultAt(site: Site, problem: string): InputError {
  const { anchor, start } = site;
  const message = withLikelyCause(problem, site);
  const line = new LineIndex(anchor.text).positionAt(start).line + 1;
  const error = new InputError(visibleLine(anchor.path === "" ? message : `${anchor.path}:${line}: ${message}`));
  error.fault = { at: site, message };
  return error;
}

/**
 * Reads YAML or JSON values for the dry run of a node or, with none, of the workflow, whose input is its entry's.
 * Throws an `InputError` that names the line.
 */
export function readValuesFile(text: MappedText, unit: Unit, node?: BotNode): ValueLayer {
  const root = documentOf(text);
  members(root, "The values", "section", FILE_SECTIONS);
  const byNode = (section: string, wanted: BotNode | undefined) => {
    const entries = members(yamlAt(root, section), section, "node", unit.complete ? unit.nodes.keys() : undefined);
    return entries.find(({ key }) => key === wanted?.name);
  };
  const reader = node ?? unit.nodes.get(unit.entry ?? "");
  const [alone, input] = [byNode("nodes", node), byNode("inputs", reader)];
  if (alone) return readValues(alone.value, unit, node, `nodes.${alone.key}`);
  const shared = readSections(root, unit, reader);
  const own = inputOf(input?.value, `inputs.${input?.key}`, unit, reader);
  return { ...shared, input: new Map([...(shared.input ?? []), ...own]) };
}

/** Throws an `InputError` if the text is not YAML or JSON. */
export function documentOf(text: MappedText): YamlValue {
  const root = yamlOf(text);
  if (root.kind === "fault") throw faultAt(root.site, root.message);
  return root;
}

/** The values for one dry run, inside a file. `node` is the one whose `input` they give. */
export function readValues(root: YamlValue, unit: Unit, node?: BotNode, owner = "The values"): ValueLayer {
  members(root, owner, "section", SECTIONS);
  return readSections(root, unit, node);
}

export function readSections(root: YamlValue, unit: Unit, node?: BotNode): ValueLayer {
  /** A name is refused only if all of the program was read. */
  const section = <Item>(name: string, read: (entry: YamlEntry) => Item, kind?: string, known?: Iterable<string>) => {
    const entries = members(yamlAt(root, name), name, kind, unit.complete ? known : undefined);
    return new Map(entries.map((entry) => [entry.key, read(entry)]));
  };
  const fields = ({ key, value }: YamlEntry, owner?: BotNode) => objectOf(value, key, unit, owner);
  const workspace = yamlAt(root, "workspace");
  const names = valueNames(unit);
  const publishers = publishersOf(unit);
  return {
    preset: presetIn(yamlAt(root, "preset"), unit),
    invent: flagIn(yamlAt(root, "invent"), "invent"),
    vars: section("vars", ({ key, value }) => launchValue(value, varOf(unit, key)), "var", names.vars),
    input: inputOf(yamlAt(root, "input"), "input", unit, node),
    outputs: section("outputs", (entry) => fields(entry, unit.nodes.get(entry.key)), "node", names.outputs),
    artifacts: section(
      "artifacts",
      (entry) => fields(entry, publishers.get(entry.key)?.[0]),
      "artifact",
      names.artifacts,
    ),
    attachments: section("attachments", fields, "attachment", names.attachments),
    loop: section("loop", fields, "loop", names.loop),
    each: section("each", fields, "foreach", names.each),
    run: section("run", ({ value }) => valueOf(value)),
    env: section("env", ({ key, value }) => scalar(value, `env.${key}`).text),
    commands: section("commands", answerOf),
    workspace: workspace && scalar(workspace, "workspace").text,
  };
}

/** The entries of a map, each of which must have one of the names, if there are any. Nothing counts as an empty map. */
export function members(
  map: YamlValue | undefined,
  owner: string,
  kind = "",
  names?: Iterable<string>,
): readonly YamlEntry[] {
  if (!map || isEmptyYaml(map)) return [];
  if (map.kind !== "map") throw faultAt(map.site, `${owner} must be a map of names to values.`);
  const known = names && new Set(names);
  const stranger = known && map.entries.find(({ key }) => !known.has(key));
  if (stranger) throw faultAt(stranger.keySite, noSuch(kind, stranger.key, known));
  return map.entries;
}

export function scalar(value: YamlValue, name: string): YamlScalar {
  if (value.kind !== "scalar") throw faultAt(value.site, `${name} must be text, not a ${value.kind}.`);
  return value;
}

/** True if it is left out. */
export function flagIn(flag: YamlValue | undefined, name: string): boolean {
  const value = flag ? scalar(flag, name).value : true;
  if (flag && typeof value !== "boolean") throw faultAt(flag.site, `${name} must be true or false.`);
  return value === true;
}

function presetIn(value: YamlValue | undefined, unit: Unit): string | undefined {
  if (!value || isEmptyYaml(value)) return undefined;
  const [{ text }, names] = [scalar(value, "preset"), presetNames(unit)];
  if (!names.includes(text)) throw faultAt(value.site, noSuch("preset", text, names));
  return text;
}

const inputOf = (map: YamlValue | undefined, name: string, unit: Unit, node?: BotNode): ValueObject =>
  new Map(members(map, name).map(({ key, value }) => [key, valueOf(value, fieldOf(unit, node, "input", key))]));

/** A node's output, typed by its schema where it has one. */
export const objectOf = (map: YamlValue, name: string, unit: Unit, node?: BotNode): ValueObject =>
  new Map(members(map, name).map(({ key, value }) => [key, valueOf(value, fieldOf(unit, node, "output", key))]));

/** Numbers are floats, as the engine reads JSON. In a string's place, one that YAML would respell (`1.10`) stays text. */
function valueOf(node: YamlValue, slot?: Slot): Value {
  if (node.kind === "list") return node.items.map((item) => valueOf(item));
  if (node.kind === "map") return new Map(node.entries.map(({ key, value }) => [wellFormed(key), valueOf(value)]));
  const { value, text } = node;
  if (typeof value === "string") return wellFormed(value);
  if (typeof value !== "number") return value;
  if (slot?.type === "string" && String(value) !== text) return text;
  if (!Number.isFinite(value))
    throw faultAt(node.site, `${text} is not a number that JSON can hold: put it in quotes.`);
  return value;
}

/** As `valueOf`, but an `int` var takes an integer, with all its digits. */
export function launchValue(node: YamlValue, slot?: Slot): Value {
  if (slot?.type !== "int" || node.kind !== "scalar" || typeof node.value !== "number") return valueOf(node, slot);
  return convertText(node.text, "int") ?? wholeNumber(node.value) ?? valueOf(node);
}

function answerOf({ key, value }: YamlEntry): ProgramAnswer {
  const entries = members(value, `commands.${key}`, "key", ["stdout", "status"]);
  const [stdout, status] = ["stdout", "status"].map((name) => entries.find((entry) => entry.key === name)?.value);
  return { stdout: stdout && scalar(stdout, `commands.${key}.stdout`).text, status: status && statusOf(status) };
}

function statusOf(node: YamlValue): number {
  const status = node.kind === "scalar" ? node.value : undefined;
  if (typeof status === "number" && Number.isInteger(status) && status >= 0 && status <= LARGEST_STATUS) return status;
  throw faultAt(node.site, `A status is a whole number from 0 to ${LARGEST_STATUS}.`);
}
