import { DECLARATIONS, inWorkflowEdges } from "../../model/blocks";
import { portsOf } from "../../model/contracts";
import { fact, factAbout } from "../../model/facts";
import { manifestOf, manifestTextOf } from "../../model/manifest";
import { inPassages } from "../../model/passages";
import { readsOf } from "../../model/reads";
import { ENGINE_VARS, fieldsOf, schemaOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import type { Declaration } from "../../syntax/ast";
import type { Item } from "../../syntax/items";
import { literalsIn } from "../../syntax/strings/literals";
import { describedLines, keyText, linesOf } from "../../syntax/properties";
import { entriesOf, frontMatterOf, scalarsAt, yamlAt } from "../../syntax/yaml";
import { flatMapped } from "../../text/collections";
import type { MappedText } from "../../text/mapped-text";
import { memo } from "../../text/memo";
import { varsSetBy } from "../engine/declarations/bundle/launch-vars";

/** A use may hide in text that could not be read, and a file with no workflow is a library for others. */
export const showsAllUses = fact((unit) => unit.settings !== undefined && unit.complete && !unit.hasSyntaxFaults);

/** The value of an unknown property may be a name of either sort. */
const namesIn = memo((declaration: Declaration) =>
  flatMapped(describedLines(declaration), ({ property: { value }, spec }) =>
    value?.kind === "word" && (!spec || spec.references)
      ? [[spec?.references, value.text.replaceAll("[]", "")] as const]
      : [],
  ),
);

const namesUsed = DECLARATIONS.gather(namesIn);

/** The names that properties give where a prompt or a schema belongs, declared or not. */
export const namesUsedAs = factAbout((unit, wanted: "prompt" | "schema"): ReadonlySet<string> => {
  const used = new Set<string>();
  for (const [sort = wanted, name] of namesUsed(unit)) if (sort === wanted) used.add(name);
  return used;
});

/** Also finds a var where the model resolves no reference: in a group that is never used, or an expression with a fault. */
const varsMentionedIn = memo(({ text }: MappedText) =>
  text.includes("vars.") ? [...text.matchAll(/vars\.([\p{L}\p{Nd}_]+)/gu)].map(([, name = ""]) => name) : [],
);

const varsMentionedBy = memo((item: Item): readonly string[] => [
  ...new Set(flatMapped(literalsIn(item), ({ value }) => varsMentionedIn(value))),
]);

const varsInDeclarations = DECLARATIONS.gather(varsMentionedBy);
const varsInEdges = inWorkflowEdges(varsMentionedBy);

/** The first part of each path into `vars` or `input`. It is undefined for `vars` as a whole. */
const namesRead = inPassages((passage) =>
  readsOf(passage).flatMap(({ namespace, path }) => {
    if (namespace === "vars") return [path[0]];
    return namespace === "input" ? [path[0] ?? ""] : [];
  }),
);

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
    ...varsInDeclarations(unit),
    ...varsInEdges(unit),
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
