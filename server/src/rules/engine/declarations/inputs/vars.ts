import { patternOf } from "../../../../model/patterns";
import { slotOf } from "../../../../model/types";
import { byDefault } from "../../../../render/vars";
import type { Property, StringLiteral } from "../../../../syntax/ast";
import { LANGUAGE } from "../../../../syntax/language";
import { keyText, linesOf, propertyOf, textOf } from "../../../../syntax/properties";
import { replace } from "../../../../text/edits";
import { suggestion } from "../../../../text/remedy";
import { type Site, sourceOf } from "../../../../text/site";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { firstHere, repeatsIn, valueSite } from "../lines";
import { isAnchored } from "./anchors";
import { breachesOf, constraintOf, fitsType, literalType, namesReadBy, patternLiteralOf } from "./constraints";

const codes = {
  C109: error("A var's default is a literal of another type."),
  C125: error("`[enum: …]` is on a var that is not a `string`."),
  C126: error("A var's default is not in its enum."),
  C127: warning("A var's enum repeats a value."),
  C160: error("`[matching: …]` is on a var that is not a `string`."),
  C161: error("A var's default does not match its pattern."),
  C162: error("A var's pattern is not valid RE2."),
  C163: warning("A var's pattern is not anchored at both ends."),
  C164: error("A workflow's var replaces a constrained var of the file, and has no constraint."),
  C181: warning("A constrained var's default reads a name whose value only the launch knows."),
  C182: warning("A constrained var's default breaks the constraint when no environment variable is set."),
};
type Report = EngineReport<keyof typeof codes>;

const retype = (variable: Property, type: string) => () => [
  suggestion(`Make ${variable.key.text} a ${type}`, `Its values are read as a ${type}.`, [
    replace(valueSite(variable), type),
  ]),
];

function checkPattern(pattern: StringLiteral, report: Report): void {
  const { site: at, value } = pattern;
  const { matches, problem } = patternOf(pattern);
  if (problem) {
    report("C162", {
      at,
      message: `The engine cannot compile this pattern: ${problem}.`,
      note: "RE2 has no back-references or look-around.",
    });
  } else if (matches && !isAnchored(value.text)) {
    const source = sourceOf(at);
    const anchored = `${source[0]}^(?:${source.slice(1, -1)})$${source[0]}`;
    report("C163", {
      at,
      message: "This pattern is not anchored at both ends, so any value that merely contains a match passes.",
      remedies: () => [
        suggestion("Anchor it", "Only a value that matches as a whole passes.", [replace(at, anchored)]),
      ],
    });
  }
}

function checkConstrainedDefault(variable: Property, value: StringLiteral, report: Report): void {
  const names = namesReadBy(value.value.text);
  if (names.length === 0) {
    for (const { of, finding } of breachesOf(variable, value)) report(of === "enum" ? "C126" : "C161", finding);
    return;
  }
  const text = names.some((name) => LANGUAGE.engineNames.includes(name)) ? undefined : byDefault(value.value.text);
  if (text !== undefined) for (const { finding } of breachesOf(variable, value, text)) report("C182", finding);
  else
    report("C181", {
      at: value.site,
      message: "Only the launch knows this default, and nothing holds it to the var's constraint.",
    });
}

function checkVar(variable: Property, report: Report) {
  const { name, type } = slotOf(variable);
  if (!type || type === "file" || variable.broken) return;
  const [choices, matching, pattern] = [
    constraintOf(variable, "enum"),
    constraintOf(variable, "matching"),
    patternLiteralOf(variable),
  ];
  const value = variable.default;
  const given = value && literalType(value);
  if (value && given && type !== "json" && type !== "string[]" && !fitsType(given, type)) {
    const message = `${name} is declared as ${type}, and this default is of type ${given}.`;
    report("C109", { at: value.site, message, remedies: retype(variable, given) });
  }
  if (type !== "string") {
    const misplaced = (at: Site) => ({
      at,
      message: `Only a string can be constrained, and ${name} is ${type}.`,
      remedies: retype(variable, "string"),
    });
    if (choices) report("C125", misplaced(choices.site));
    if (matching) report("C160", misplaced(matching.site));
    return;
  }
  for (const { first, later } of repeatsIn(choices?.values ?? [], (choice) => textOf(choice) ?? "")) {
    report("C127", { at: later.site, message: "The enum already has this value.", related: firstHere(first.site) });
  }
  if (pattern) checkPattern(pattern, report);
  if (value?.kind === "string" && (choices || matching)) checkConstrainedDefault(variable, value, report);
}

export const varChecks = defineEngineCheck({
  codes,
  check(unit, report) {
    for (const variable of unit.vars.values()) checkVar(variable, report);
    const own = linesOf(propertyOf(unit.settings, "vars"));
    if (own.length === 0) return;
    const outer = new Map(
      unit
        .all("vars")
        .flatMap(linesOf)
        .map((line) => [keyText(line), line]),
    );
    for (const { key, constraints, broken } of own) {
      const replaced = outer.get(key.text);
      if (!replaced) continue;
      checkVar(replaced, report);
      const [lost] = replaced.constraints;
      if (!lost || constraints.length > 0 || broken) continue;
      const message = `This replaces the file's var ${key.text} and drops its constraint, so any value would pass.`;
      report("C164", { at: key.site, message, related: [{ at: lost.site, label: "the constraint" }] });
    }
  },
});
