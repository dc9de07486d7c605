import { varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { json } from "../../model/values/format";
import { toJsonData } from "../../model/values/json-data";
import { isObject, type Value, type ValueObject } from "../../model/values/value";
import { entriesOf, yamlAt, type YamlValue } from "../../syntax/yaml";
import { sourcesOf, type ValueSources } from "../values/given";
import { Launch } from "../values/launch";
import { noSuch } from "../values/names";
import { faultAt, flagIn, launchValue, members, objectOf, readValues, scalar } from "../values/values-file";
import { fixtureOf, type Fixtures } from "./fixtures";
import type { WalkedBot, Scenario, Trace } from "./trace";

// A saved path is a fixtures file with one more key, which no node can have. Under it is all else that steered the walk.

const PATH_KEY = "$path";
const PATH_FIELDS = ["bias", "values", "invent", "chosen_vars", "loops_to_cap", "pinned"];

export const isSavedPath = (root: YamlValue): boolean => yamlAt(root, PATH_KEY) !== undefined;

const isEmpty = (value: Value) => (isObject(value) ? value.size === 0 : Array.isArray(value) && value.length === 0);

const withoutEmpty = (record: Readonly<Record<string, Value | undefined>>): ValueObject =>
  new Map(
    Object.entries(record).flatMap(([key, value]) => (value === undefined || isEmpty(value) ? [] : [[key, value]])),
  );

/** What the user gave, as the sections of a values file, with the preset's vars among the others and no secret. */
export function givenSections({ unit, sources }: WalkedBot): ValueObject {
  const launch = new Launch(unit, sources);
  const { input, outputs, artifacts, attachments, run, workspace } = sources.given;
  const vars = new Map(launch.names.map((name) => [name, launch.payload(name).value ?? null]));
  return withoutEmpty({ vars, input, outputs, artifacts, attachments, run, env: launch.environment, workspace });
}

/** The text of a fixtures file that leads along the same path. */
export function savedPathOf({ program, scenario, answers }: Trace): string {
  const steering = withoutEmpty({
    bias: scenario.bias,
    values: givenSections(program),
    invent: program.sources.invent ? undefined : false,
    chosen_vars: scenario.vars,
    loops_to_cap: [...scenario.loopsToCap],
    pinned: [...program.fixtures.outputs.keys()],
  });
  const file = new Map<string, Value>([[PATH_KEY, steering]]);
  for (const [node, outputs] of answers) {
    const last = json(outputs.at(-1) ?? null);
    const distinct = outputs.slice(0, outputs.findLastIndex((output) => json(output) !== last) + 2);
    file.set(node, distinct.length > 1 ? distinct : (distinct[0] ?? new Map()));
  }
  for (const [node, { output }] of program.fixtures.outputs) if (!file.has(node)) file.set(node, output);
  return `${JSON.stringify(toJsonData(file), null, 2)}\n`;
}

export interface SavedPath {
  readonly scenario: Scenario;
  readonly fixtures: Fixtures;
  readonly sources: ValueSources;
}

/** The given sources win over the values in the file. Throws an `InputError` that names the line. */
export function readSavedPath(root: YamlValue, unit: Unit, { given, preset, invent }: ValueSources): SavedPath {
  const steering = members(yamlAt(root, PATH_KEY), PATH_KEY, "key", PATH_FIELDS);
  const field = (name: string) => steering.find(({ key }) => key === name)?.value;
  const pinned = new Set(namesIn(field("pinned"), "pinned"));
  const entries = entriesOf(root).filter(({ key }) => key !== PATH_KEY);
  const answers = entries
    .filter(({ key }) => !pinned.has(key))
    .map(({ key, keySite, value }) => {
      const node = unit.nodes.get(key);
      if (!node) throw faultAt(keySite, noSuch("node", key, unit.nodes.keys()));
      const visits = value.kind === "list" ? value.items : [value];
      return [key, visits.map((visit) => objectOf(visit, `The output of ${key}`, unit, node))] as const;
    });
  const chosenVars = members(field("chosen_vars"), "chosen_vars", "var", unit.vars.keys());
  const values = field("values");
  return {
    scenario: {
      bias: flagIn(field("bias"), "bias"),
      vars: new Map(chosenVars.map(({ key, value }) => [key, launchValue(value, varOf(unit, key))])),
      answers: new Map(answers),
      loopsToCap: new Set(namesIn(field("loops_to_cap"), "loops_to_cap")),
    },
    fixtures: {
      outputs: new Map(
        entries.filter(({ key }) => pinned.has(key)).map((entry) => [entry.key, fixtureOf(entry, unit)]),
      ),
      expectedOfAll: false,
    },
    sources: sourcesOf(
      values ? readValues(values, unit) : {},
      { invent: flagIn(field("invent"), "invent") },
      { ...given, preset, invent },
    ),
  };
}

function namesIn(list: YamlValue | undefined, name: string): string[] {
  if (list && list.kind !== "list") throw faultAt(list.site, `${name} must be a list of names.`);
  return list?.items.map((item) => scalar(item, `An item of ${name}`).text) ?? [];
}
