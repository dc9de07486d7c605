import { portsOf } from "../../../../model/contracts";
import type { Unit } from "../../../../model/unit";
import type { SettingDeclaration } from "../../../../syntax/ast";
import { linesOf, propertyOf } from "../../../../syntax/properties";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck } from "../../check";
import { error, warning } from "../../codes";
import { firstHere, repeatedKeys, repeatsIn } from "../lines";
import { checkCriteria } from "./criteria";
import { checkInput } from "./inputs";
import { checkOutput } from "./outputs";
import { checkPortShape, type ContractReport } from "./ports";

const SECTIONS = [
  ["inputs", "C300"],
  ["outputs", "C301"],
  ["criteria", "C302"],
  ["effects", "C300"],
] as const;

function checkContract(unit: Unit, contract: SettingDeclaration, report: ContractReport): void {
  const version = propertyOf(contract, "version")?.value;
  if (version?.kind === "number" && version.value < 1)
    report("C300", { at: version.site, message: "A contract's versions start at 1." });
  for (const [section, code] of SECTIONS) {
    const lines = linesOf(propertyOf(contract, section));
    for (const repeat of repeatedKeys(lines, (key) => `${key} is already among the ${section}.`)) report(code, repeat);
  }
  for (const [side, code, check] of [
    ["input", "C300", checkInput],
    ["output", "C301", checkOutput],
  ] as const) {
    for (const port of portsOf(contract, side).filter(({ broken, value }) => !broken && value?.kind === "word")) {
      checkPortShape(port, code, report);
      check(unit, port, report);
    }
  }
  checkCriteria(contract, report);
}

export const contractChecks = defineEngineCheck({
  codes: {
    C300: error(
      "A contract's input does not mirror a var; or a contract, input or effect is repeated; or `contract:` names none.",
    ),
    C301: error("A contract's output has a default, or its `from:` is absent or names nothing of the output's type."),
    C302: error("A criterion has no valid kind, port or parameters; or a default does not fit its port."),
    C303: warning("A criterion's kind is not `min_length` or `pattern`."),
    C304: warning("An output comes from a node that is on no path to `done`."),
    C310: warning("An output comes from a node in a loop, a foreach or a parallel branch."),
  },
  check(unit, report) {
    const contracts = unit.named("contract");
    for (const contract of contracts.values()) checkContract(unit, contract, report);
    for (const { first, later } of repeatsIn(
      unit.all("contract"),
      ({ name, site }) => `${name.text} ${site.anchor.path}`,
    )) {
      const message = `There is already a contract called ${later.name.text}.`;
      report("C300", { at: later.name.site, message, related: firstHere(first.name.site) });
    }
    const kept = propertyOf(unit.settings, "contract")?.value;
    if (kept?.kind === "word" && !contracts.has(kept.text) && unit.complete) {
      report(
        "C300",
        unknownName({
          at: kept.site,
          name: kept.text,
          known: contracts,
          message: `No contract is called ${kept.text}.`,
        }),
      );
    }
  },
});
