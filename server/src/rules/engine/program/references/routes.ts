import type { Passage } from "../../../../model/passages";
import { type Read, readsOf } from "../../../../model/reads";
import { slotOf } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import { propertyOf } from "../../../../syntax/properties";
import { loneReference, templateOf, type TemplatePart } from "../../../../syntax/strings/template";
import { excerpt } from "../../../../text/words";
import { put } from "../../../edits/body";
import { defineEngineCheck } from "../../check";
import { warning } from "../../codes";
import { rewrite } from "../expressions/rewrite";
import { defaultOf, isStructured } from "../var-defaults";

/** The text chooses a model, a backend or a provider. A secret's value takes vars too, but is not checked. */
function isRoute(unit: Unit, { place, node, property }: Passage): boolean {
  if (place !== "vars-only") return false;
  if (node || property === propertyOf(unit.settings, "default_backend")) return true;
  return unit.all("supervisor").some((supervisor) => property === propertyOf(supervisor, "model"));
}

export const routeVarReads = (unit: Unit, passage: Passage): Read[] =>
  isRoute(unit, passage) ? readsOf(passage).filter(({ namespace }) => namespace === "vars") : [];

function problemWith(unit: Unit, passage: Passage, part: TemplatePart): string | undefined {
  const setting = `${passage.property?.key.text}:`;
  const source = excerpt(part.source);
  if (part.kind === "literal-braces" || (part.kind === "parameter" && passage.node?.instance)) return undefined;
  if (part.kind !== "reference" || part.namespace !== "vars") {
    return `${setting} is settled before the node runs and resolves only {{vars.…}}, so ${source} stays as written.`;
  }
  if (!passage.node && passage.field === "model" && !loneReference(passage.text)) {
    return `A supervisor's model resolves a var only if it is the whole value, so ${source} stays as written.`;
  }
  const declaration = part.path.length === 1 ? unit.vars.get(part.path[0] ?? "") : undefined;
  if (!declaration) return undefined;
  const { name, type } = slotOf(declaration);
  if (isStructured(declaration)) return `${setting} takes one name, and the ${type} var ${name} is put there as JSON.`;
  return defaultOf(declaration)?.value === null
    ? `The var ${name} is null by default, which leaves ${setting} unset.`
    : undefined;
}

/** The var of the same name, for a reference to anything else. */
function useVarOfSameName(unit: Unit, passage: Passage, part: TemplatePart) {
  const name = "segments" in part ? part.segments.at(-1)?.text : undefined;
  const source = `{{vars.${name}}}`;
  if (name === undefined || !unit.vars.has(name) || (part.kind === "reference" && part.namespace === "vars")) return [];
  return rewrite(passage, `Change to ${source}`, "The value comes from the var.", [put(part, source)]);
}

export const routes = defineEngineCheck({
  codes: {
    C148: warning("A model, backend or provider holds a `{{…}}` that does not resolve to one name."),
  },
  checkPassage(passage, report, unit) {
    if (!isRoute(unit, passage)) return;
    for (const part of templateOf(passage.text)) {
      const message = problemWith(unit, passage, part);
      if (!message) continue;
      const remedies = () => useVarOfSameName(unit, passage, part);
      report("C148", { at: passage.text.site(part), message, about: passage.node, remedies });
    }
  },
});
