import { portType } from "../../../../model/contracts";
import { type Slot, varOf } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import { json } from "../../../../model/values/format";
import { readVar } from "../../../../render/vars";
import { byDefault } from "../../../../render/vars";
import type { Property } from "../../../../syntax/ast";
import { isTrue, propertyOf, textAt } from "../../../../syntax/properties";
import { excerpt } from "../../../../text/words";
import { respell } from "../../../unknown-name";
import { knowsAllVars, unknownVar } from "../../../unknown-var";
import { removal, valueSite } from "../lines";
import { type ContractReport, fitsPort, jsonValueOf } from "./ports";

/** The var's default as a run reads it, in JSON. Undefined if only the launch knows it. */
function seededDefault({ declaration, type = "string" }: Slot): string | undefined {
  const written = jsonValueOf(declaration.default);
  if (typeof written === "string" && byDefault(written) === undefined) return undefined;
  return json(readVar(written, type, () => undefined).value);
}

function checkDefault(port: Property, line: Property, slot: Slot, report: ContractReport): void {
  const [at, value] = [valueSite(line), jsonValueOf(line.value)];
  const remedies = () => [removal(line)];
  if (value === null ? !isTrue(port, "nullable") : !fitsPort(value, portType(port))) {
    const problem = value === null ? "is not nullable" : `is ${portType(port)}`;
    report("C302", { at, message: `${slot.name} ${problem}, so it cannot have this default.`, remedies });
  }
  const seeded = slot.declaration.default && seededDefault(slot);
  if (seeded !== undefined && seeded !== json(value)) {
    report("C300", {
      at,
      message: `The var ${slot.name} defaults to ${excerpt(seeded, 40)}, and the contract must say the same.`,
      remedies,
    });
  } else if (!slot.declaration.default && value !== null) {
    report("C300", { at, message: `The var ${slot.name} has no default, so no run would get this one.`, remedies });
  }
}

function checkRequired(port: Property, line: Property, slot: Slot, report: ContractReport): void {
  const finding = { at: valueSite(line), remedies: () => [removal(line)] };
  const hasDefault = slot.declaration.default !== undefined || textAt(port, "default") === "null";
  if (hasDefault && isTrue(port, "required")) {
    report("C300", { ...finding, message: `${slot.name} has a default, so a run does not require it.` });
  } else if (
    !hasDefault &&
    textAt(port, "required") === "false" &&
    !isTrue(port, "nullable") &&
    !propertyOf(port, "default")
  ) {
    report("C300", {
      ...finding,
      message: `The var ${slot.name} has no default, so it can be optional only with nullable: true.`,
    });
  }
}

/** An input is a var, and may repeat what the var says but never contradict it. */
export function checkInput(unit: Unit, port: Property, report: ContractReport): void {
  for (const line of ["from", "file"].flatMap((key) => propertyOf(port, key) ?? [])) {
    const message = `An input is a var that the launch sets, so it has no ${line.key.text}:.`;
    report("C300", { at: line.key.site, message, remedies: () => [removal(line)] });
  }
  const { text: name, site } = port.key;
  const slot = varOf(unit, name);
  if (!slot && knowsAllVars(unit))
    report("C300", unknownVar(unit, name, site, "it cannot be an input", portType(port)));
  if (!slot?.type || slot.declaration.broken) return;
  const { type } = slot;
  if (type !== portType(port)) {
    const at = valueSite(port);
    report("C300", {
      at,
      message: `The var ${name} is ${type}, and its input must be too.`,
      remedies: () => [respell(at, type)],
    });
  }
  const [fallback, required] = [propertyOf(port, "default"), propertyOf(port, "required")];
  if (fallback) checkDefault(port, fallback, slot, report);
  if (required) checkRequired(port, required, slot, report);
}
