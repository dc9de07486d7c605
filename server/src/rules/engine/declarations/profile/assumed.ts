import type { Declaration, StringLiteral } from "../../../../syntax/ast";
import type { SourceFile } from "../../../../syntax/source-file";
import { literalsIn } from "../../../../syntax/strings/literals";
import { siteIn, sourceOf } from "../../../../text/site";
import { defineEngineCheck } from "../../check";
import { warning } from "../../codes";
import { BLANK_LINES, profileRemedies } from "./migration";

/** The first place in a literal that `dsl: 2` would read in another way. */
function differenceIn(literal: StringLiteral) {
  const { anchor, start } = literal.site;
  if (literal.form === "quoted" && !literal.escapes) {
    const offset = sourceOf(literal.site).indexOf("\\");
    const message = "With no dsl: header, this backslash stays in the value; under dsl: 2 it would be an escape.";
    return offset < 0 ? undefined : { at: siteIn(anchor, start + offset, start + offset + 2), message };
  }
  const source = literal.form === "prompt" ? sourceOf(literal.site) : "";
  const offset = source.search(BLANK_LINES);
  if (offset < 0) return undefined;
  // A blank line has nothing to underline, so the first word after it is marked.
  const { 0: word = "", index = 0 } = /\S+/.exec(source.slice(offset)) ?? {};
  const message = "With no dsl: header, the blank line above never reaches the model; under dsl: 2 it would.";
  return { at: siteIn(anchor, start + offset + index, start + offset + index + word.length), message };
}

const firstDifferenceIn = (declaration: Declaration) => literalsIn(declaration).map(differenceIn).find(Boolean);

const hasNoHeader = (file: SourceFile) =>
  !file.header && !file.faults.some(({ code }) => code === "E040" || code === "E041");

export const profileChecks = defineEngineCheck({
  parseStage: true,
  codes: {
    C144: warning(
      "A file has no `dsl:` header, and `dsl: 2` would read a backslash or a blank line of it differently.",
    ),
  },
  check(unit, report) {
    for (const file of unit.files.filter(hasNoHeader)) {
      const declaration = file.declarations.find(firstDifferenceIn);
      const difference = declaration && firstDifferenceIn(declaration);
      if (difference) report("C144", { ...difference, remedies: () => profileRemedies(unit, file) });
    }
  },
});
