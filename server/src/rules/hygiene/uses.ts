import { portsOf } from "../../model/contracts";
import { manifestOf, manifestTextOf } from "../../model/manifest";
import { ENGINE_VARS, fieldsOf, schemaOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { namesRead, varsMentioned, varsMentionedIn } from "../../model/uses";
import { keyText, linesOf } from "../../syntax/properties";
import { entriesOf, frontMatterOf, scalarsAt, yamlAt } from "../../syntax/yaml";
import { varsSetBy } from "../engine/declarations/bundle/launch-vars";

/** A use may hide in text that could not be read, and a file with no workflow is a library for others. */
export const showsAllUses = (unit: Unit) => unit.settings !== undefined && unit.complete && !unit.hasSyntaxFaults;

function varsUsedByBundle(unit: Unit): string[] {
  const manifest = manifestOf(unit);
  const presets = [...(unit.bundle?.presets.values() ?? [])];
  return [
    ...(manifest ? varsSetBy(manifest).map(({ name }) => name) : []),
    ...["primary", "hidden"].flatMap((list) => scalarsAt(manifest, "launch", list).map(({ text }) => text)),
    ...presets.flatMap((preset) => entriesOf(yamlAt(frontMatterOf(preset), "vars")).map(({ key }) => key)),
    ...presets.flatMap(varsMentionedIn),
  ];
}

/** Undefined if any var may be used: the bot reads `vars` as a whole, or its manifest cannot be read. */
export function usedVars(unit: Unit): Set<string> | undefined {
  if (manifestTextOf(unit) && !manifestOf(unit)) return undefined;
  // The entry's input is the launch values, defaults included.
  const entryInput = schemaOf(unit, unit.signature(unit.entry ?? ""), "input");
  const used = new Set([
    ...ENGINE_VARS,
    ...(entryInput ? fieldsOf(entryInput).keys() : []),
    ...varsMentioned(unit),
    ...[...unit.presets.values()].flatMap(linesOf).map(keyText),
    ...unit.all("contract").flatMap((contract) => portsOf(contract, "input").map(keyText)),
    ...varsUsedByBundle(unit),
  ]);
  for (const name of namesRead(unit)) {
    if (name === undefined) return undefined;
    used.add(name);
  }
  return used;
}
