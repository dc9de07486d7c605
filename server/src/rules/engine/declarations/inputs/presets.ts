import { varOf } from "../../../../model/types";
import { keyText } from "../../../../syntax/properties";
import { knowsAllVars, unknownVar } from "../../../unknown-var";
import { defineEngineCheck } from "../../check";
import { error, warning } from "../../codes";
import { removal } from "../lines";
import { breachesOf, fitsType, literalType, namesReadBy } from "./constraints";

export const presetChecks = defineEngineCheck({
  codes: {
    C070: error("A preset sets a var that is not declared."),
    C071: error("A preset's value is not of the var's type."),
    C165: warning("A preset's value breaks the var's enum or pattern."),
    C166: warning("A preset sets a var twice."),
  },
  check(unit, report) {
    const mayReportUnknown = unit.presets.size > 0 && knowsAllVars(unit);
    for (const { body } of unit.presets.values()) {
      const winners = new Map(body.map((line) => [keyText(line), line]));
      for (const line of body) {
        const { key, value } = line;
        const slot = varOf(unit, key.text);
        const given = value && literalType(value);
        if (!slot && mayReportUnknown)
          report("C070", unknownVar(unit, key.text, key.site, "this preset cannot set it", given));
        if (!slot?.type || !value || !given) continue;
        const wanted = slot.type === "json" || slot.type === "string[]" ? "string" : slot.type;
        const winner = winners.get(key.text) ?? line;
        if (!fitsType(given, wanted)) {
          const hint = wanted === slot.type ? "" : ", which a preset writes in quotes";
          report("C071", {
            at: value.site,
            message: `${key.text} is declared as ${slot.type}${hint}, and this value is of type ${given}.`,
          });
        } else if (winner !== line) {
          report("C166", {
            at: key.site,
            message: `The preset sets ${key.text} again below, so this line has no effect.`,
            related: [{ at: winner.key.site, label: "this one counts" }],
            remedies: () => [removal(line)],
          });
        } else if (value.kind === "string" && namesReadBy(value.value.text).length === 0) {
          for (const { finding } of breachesOf(slot.declaration, value)) {
            report("C165", { ...finding, note: "A run with this preset is refused at launch." });
          }
        }
      }
    }
  },
});
