import { manifestTextOf } from "../../model/manifest";
import { varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import {
  entriesOf,
  frontMatterOf,
  isEmptyYaml,
  yamlAt,
  type YamlFault,
  yamlOf,
  type YamlValue,
} from "../../syntax/yaml";
import type { Site } from "../../text/site";
import { excerpt } from "../../text/words";
import type { Finding } from "../finding";
import { defineRule } from "../rule";
import { unknownName } from "../unknown-name";
import { knowsAllVars, unknownVar } from "../unknown-var";

const PRESET_KEYS = ["name", "display_name", "description", "vars", "skills"];
const COLLECTIONS = new Map([
  ["vars", "map"],
  ["skills", "list"],
]);

const BOT =
  'vars:\n  depth: int = 1\n\ntool scan:\n  command: "scan {{vars.depth}}"\n\nworkflow w:\n  entry: scan\n  scan -> done\n';
const withPreset = (head: string) => ({ "main.bot": BOT, "presets/deep.md": `---\n${head}\n---\nLook closely.\n` });

function presetFaults(unit: Unit, head: YamlValue | YamlFault): Finding[] {
  const skipped = (at: Site, reason: string) => ({
    at,
    message: `The engine skips this preset, because ${reason}.`,
  });
  if (head.kind === "fault")
    return [skipped(head.site, `its front matter is not valid YAML (${excerpt(head.message, 100)})`)];
  if (head.kind !== "map") return isEmptyYaml(head) ? [] : [skipped(head.site, "its front matter is not a map")];
  const malformed = head.entries.flatMap(({ key, keySite, value }) => {
    if (!PRESET_KEYS.includes(key))
      return unknownName({ ...skipped(keySite, `${key} is not a key of a preset`), name: key, known: PRESET_KEYS });
    const wanted = COLLECTIONS.get(key) ?? "scalar";
    return value.kind === wanted || isEmptyYaml(value) ? [] : skipped(keySite, `${key} is not a ${wanted}`);
  });
  const undeclared = entriesOf(yamlAt(head, "vars")).filter(({ key }) => !varOf(unit, key) && knowsAllVars(unit));
  return [
    ...malformed,
    ...undeclared.map(({ key, keySite }) => unknownVar(unit, key, keySite, "the engine drops this value")),
  ];
}

export const ineffectivePreset = defineRule({
  id: "hygiene/ineffective-preset",
  severity: "warning",
  certainty: "decided",
  summary: "A bundle's preset does not parse, or sets a var that is not declared.",
  why: "The engine skips a `presets/NAME.md` whose front matter it cannot read, and silently drops a value for an unknown var.",
  mend: "Keep to the keys `name`, `display_name`, `description`, `vars` and `skills`, and to the bot's own vars.",
  examples: () => ({
    flagged: [
      withPreset("vars:\n  dept: 3"),
      withPreset("vars: [depth"),
      withPreset("var:\n  depth: 3"),
      withPreset("vars: 3"),
    ],
    quiet: [withPreset("vars:\n  depth: 3"), withPreset("")],
  }),
  check(unit, report) {
    for (const preset of unit.bundle?.presets.values() ?? []) {
      const head = frontMatterOf(preset);
      if (head) presetFaults(unit, head).forEach(report);
    }
  },
});

export const unreadableManifest = defineRule({
  id: "hygiene/unreadable-manifest",
  severity: "error",
  certainty: "decided",
  summary: "A bundle's manifest is not valid YAML.",
  why: "The engine refuses to open the bundle, with an error that has no code.",
  mend: "Mend the YAML. Until then, nothing in the manifest is checked.",
  examples: () => ({
    flagged: [{ "main.bot": BOT, "manifest.yaml": "schema_version: 1\ntags: [scan\n" }],
    quiet: [{ "main.bot": BOT, "manifest.yaml": "schema_version: 1\ntags: [scan]\n" }],
  }),
  check(unit, report) {
    const text = manifestTextOf(unit);
    const root = text && yamlOf(text);
    if (root?.kind !== "fault") return;
    report({
      at: root.site,
      message: `The engine cannot open the bundle, because this is not valid YAML (${excerpt(root.message, 100)}).`,
    });
  },
});
