import type { BotNode } from "../../model/graph";
import { iterationsOf, publishersOf } from "../../model/resolve";
import { fieldOf, type Slot, varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { convertText } from "../../model/values/convert";
import { wellFormed } from "../../model/values/json-data";
import { type Value, type ValueObject, wholeNumber } from "../../model/values/value";
import type { ProgramAnswer } from "../../shell/types";
import { withLikelyCause } from "../../syntax/faults/pasted-text";
import { isEmptyYaml, type YamlEntry, yamlOf, type YamlScalar, type YamlValue } from "../../syntax/yaml";
import { visibleLine } from "../../text/escape";
import { InputError } from "../../text/input-error";
import { LineIndex } from "../../text/line-index";
import type { MappedText } from "../../text/mapped-text";
import type { Site } from "../../text/site";
import { GIVEN_NAMESPACES, type GivenValues } from "./given";
import { launchNames, noSuch } from "./names";

/** `secrets` is accepted so that a launch file can be reused, and is never read. */
const SECTIONS = [...GIVEN_NAMESPACES, "env", "commands", "workspace", "secrets"];
const LARGEST_STATUS = 255;

/** A fault at a place in a file that the user gave. */
export function faultAt(site: Site, problem: string): InputError {
  const { anchor, start } = site;
  const message = withLikelyCause(problem, site);
  const line = new LineIndex(anchor.text).positionAt(start).line + 1;
  return new InputError(visibleLine(anchor.path === "" ? message : `${anchor.path}:${line}: ${message}`));
}

/** Reads YAML or JSON values. `node` is the one whose `input` they give. Throws an `InputError` that names the line. */
export function readValuesFile(text: MappedText, unit: Unit, node?: BotNode): Partial<GivenValues> {
  return readValues(documentOf(text), unit, node);
}

/** Throws an `InputError` if the text is not YAML or JSON. */
export function documentOf(text: MappedText): YamlValue {
  const root = yamlOf(text);
  if (root.kind === "fault") throw faultAt(root.site, root.message);
  return root;
}

export function readValues(root: YamlValue, unit: Unit, node?: BotNode): Partial<GivenValues> {
  const sections = new Map(members(root, "The values", "section", SECTIONS).map(({ key, value }) => [key, value]));
  /** A name is refused only if all of the program was read. */
  const section = <Item>(name: string, read: (entry: YamlEntry) => Item, kind?: string, names?: Iterable<string>) => {
    const entries = members(sections.get(name), name, kind, unit.complete ? names : undefined);
    return new Map(entries.map((entry) => [entry.key, read(entry)]));
  };
  const fields = ({ key, value }: YamlEntry, owner?: BotNode) => objectOf(value, key, unit, owner);
  const workspace = sections.get("workspace");
  const { loop, each } = iterationsOf(unit);
  const publishers = publishersOf(unit);
  return {
    vars: section("vars", ({ key, value }) => launchValue(value, varOf(unit, key)), "var", launchNames(unit)),
    input: section("input", ({ key, value }) => valueOf(value, fieldOf(unit, node, "input", key))),
    outputs: section("outputs", (entry) => fields(entry, unit.nodes.get(entry.key)), "node", unit.nodes.keys()),
    artifacts: section(
      "artifacts",
      (entry) => fields(entry, publishers.get(entry.key)?.[0]),
      "artifact",
      publishers.keys(),
    ),
    attachments: section("attachments", fields, "attachment", unit.attachments.keys()),
    loop: section("loop", fields, "loop", loop.keys()),
    each: section("each", fields, "foreach", each.keys()),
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
