import type { Snapshot } from "../analysis/snapshot";
import { readAssignments } from "../dry-run/values/assignments";
import { sourcesOf, type ValueSources } from "../dry-run/values/given";
import { readValuesFile } from "../dry-run/values/values-file";
import type { BotNode } from "../model/graph";
import { absolutePath } from "../host/node-disk";
import { isUnreadable } from "../model/sources";
import type { Unit } from "../model/unit";
import { InputError } from "../text/input-error";
import { MappedText } from "../text/mapped-text";
import type { FlagValues } from "./command";
import { readStdin } from "./inputs";

/** The flags that give a dry run its values. */
export const VALUE_FLAGS = {
  values: { value: "FILE", help: "Values as YAML or JSON; - reads the standard input" },
  var: { value: "NAME=VALUE", repeats: true, help: "A var, read as a launch value; may be repeated" },
  input: { value: "NAME=VALUE", repeats: true, help: "A field of the node's input; may be repeated" },
  env: { value: "NAME=VALUE", repeats: true, help: "A name in the engine's environment; may be repeated" },
  preset: { value: "NAME", help: "One of the bot's presets" },
  "no-invent": { help: "Leave a value that nothing gives missing, instead of making one up" },
} as const;

/** A file that a flag names, under the name that the user wrote, so that errors use that. */
export async function readNamedFile(snapshot: Snapshot, name: string): Promise<MappedText> {
  if (name === "-") return MappedText.detached(await readStdin(), "stdin");
  const text = snapshot.text(absolutePath(name));
  if (isUnreadable(text)) throw new InputError(`${name} ${text.reason}.`);
  return MappedText.detached(text, name);
}

/** With no node, for the workflow. */
export async function valueSources(
  flags: FlagValues<typeof VALUE_FLAGS>,
  { snapshot, unit }: { snapshot: Snapshot; unit: Unit },
  node?: BotNode,
): Promise<ValueSources> {
  const file =
    flags.values === undefined ? {} : readValuesFile(await readNamedFile(snapshot, flags.values), unit, node);
  const assigned = readAssignments(flags, unit, node ?? unit.nodes.get(unit.entry ?? ""));
  return sourcesOf(file, { ...assigned, preset: flags.preset, invent: !flags["no-invent"] });
}
