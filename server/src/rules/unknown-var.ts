import type { Unit } from "../model/unit";
import { suggestion } from "../text/remedy";
import type { Site } from "../text/site";
import { addToKeyedBlock } from "./edits/declarations";
import type { Finding } from "./finding";
import { unknownName } from "./unknown-name";

/** Whether a name that is not among the vars is surely not declared. */
export const knowsAllVars = (unit: Unit): boolean =>
  unit.complete &&
  !unit.all("vars").some(({ broken }) => broken) &&
  !unit.settings?.properties.some(({ broken }) => broken);

/** `consequence` follows "No var is called x, so". */
export function unknownVar(unit: Unit, name: string, at: Site, consequence: string, type = "string"): Finding {
  const declare = () =>
    suggestion(`Declare the var ${name}`, `The bot gains a var of type ${type}.`, [
      addToKeyedBlock(unit, "vars", `${name}: ${type}`),
    ]);
  return unknownName({
    at,
    name,
    known: unit.vars,
    message: `No var is called ${name}, so ${consequence}.`,
    remedies: () => [declare()],
  });
}
