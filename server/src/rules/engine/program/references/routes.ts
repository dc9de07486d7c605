import { fact } from "../../../../model/facts";
import { type Passage, passagesWhere } from "../../../../model/passages";
import { type Read, readsOf } from "../../../../model/reads";
import { slotOf } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import { propertyOf } from "../../../../syntax/properties";
import { loneReference, type TemplatePart, templateOf } from "../../../../syntax/strings/template";
import { excerpt } from "../../../../text/words";
import { put } from "../../../edits/body";
import { defineEngineCheck } from "../../check";
import { warning } from "../../codes";
import { rewrite } from "../expressions/rewrite";
import { defaultOf, isStructured } from "../var-defaults";

const varsOnlyPassages = passagesWhere(({ place }) => place === "vars-only");

/** The texts that choose a model, a backend or a provider. A secret's value takes vars too, but is not checked. */
const routePassages = fact((unit): readonly Passage[] => {
  const settings = new Set([
    propertyOf(unit.settings, "default_backend"),
    ...unit.all("supervisor").map((supervisor) => propertyOf(supervisor, "model")),
  ]);
  return varsOnlyPassages(unit).filter(({ node, property }) => node || settings.has(property));
});

export const routeVarReads = (unit: Unit): Read[] =>
  routePassages(unit).flatMap((passage) => readsOf(passage).filter(({ namespace }) => namespace === "vars"));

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
  check(unit, report) {
    for (const passage of routePassages(unit)) {
      for (const part of templateOf(passage.text)) {
        const message = problemWith(unit, passage, part);
        if (!message) continue;
        const remedies = () => useVarOfSameName(unit, passage, part);
        report("C148", { at: passage.text.site(part), message, about: passage.node, remedies });
      }
    }
  },
});
