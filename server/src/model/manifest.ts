import { join } from "pathe";
import { query } from "../incremental/query";
import { entriesOf, yamlAt, yamlOf, type YamlValue } from "../syntax/yaml";
import type { MappedText } from "../text/mapped-text";
import type { Site } from "../text/site";
import { excerpt } from "../text/words";
import type { Unit } from "./unit";

const LARGEST_MANIFEST = 1024 * 1024;
/** Other tools' manifests have these too. */
const COMMON_KEYS = ["name", "version", "description", "author", "icon", "enabled", "triggers", "repo"];
const OWN_KEY =
  /^(schema_version|display_name|when_to_use|requires|attachments|exports|dependencies|dispatch_vars|invocations|forge|chat|capabilities|category|tags|launch|produces|consumes|compat|retry)\s*:/m;

/** Why the engine takes a `manifest.yaml` to be another tool's, and leaves it unread. */
export const foreignness = query((manifest: MappedText): { at: Site; message: string } | undefined => {
  const because = (at: Site, reason: string) => ({
    at,
    message: `The engine does not read this as the bot's manifest, because ${reason}.`,
  });
  if (manifest.text.length > LARGEST_MANIFEST)
    return because(manifest.site({ start: 0, end: 1 }), "it is larger than 1 MiB");
  if (OWN_KEY.test(manifest.text)) return undefined;
  const root = yamlOf(manifest);
  if (root.kind === "fault") return because(root.site, `it is not valid YAML (${excerpt(root.message, 100)})`);
  const stranger = entriesOf(root).find(({ key }) => !COMMON_KEYS.includes(key) && !OWN_KEY.test(`${key}:`));
  return stranger && because(stranger.keySite, `it has the key ${stranger.key} and none of the engine's own`);
});

/** The text of the bundle's manifest, if the engine takes it as one. */
export function manifestTextOf(unit: Unit): MappedText | undefined {
  const manifest = unit.bundle?.manifest;
  return manifest && !foreignness(manifest) ? manifest : undefined;
}

export function manifestOf(unit: Unit): YamlValue | undefined {
  const text = manifestTextOf(unit);
  return text && yamlAt(yamlOf(text));
}

/** A `main.bot` is a bundle's only with a manifest or a `skills/` folder beside it. */
export const isBundle = (unit: Unit): boolean =>
  manifestTextOf(unit) !== undefined ||
  (unit.bundle !== undefined && unit.sources.list(join(unit.folder, "skills")).length > 0);
