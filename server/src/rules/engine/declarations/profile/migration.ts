import { keptEscapeIn } from "../../../../embedded/shell/kept-escapes";
import { toolBodies } from "../../../../model/bodies";
import type { Unit } from "../../../../model/unit";
import type { StringLiteral } from "../../../../syntax/ast";
import { withGroupNodes } from "../../../../syntax/items";
import { isRetired } from "../../../../syntax/language";
import { literalsIn } from "../../../../syntax/strings/literals";
import { describedLines } from "../../../../syntax/properties";
import { sameSyntax } from "../../../../syntax/same-program";
import type { SourceFile } from "../../../../syntax/source-file";
import { readSource } from "../../../../syntax/source-reader";
import { literalFor } from "../../../../syntax/strings/encoder";
import { applyEdits, type Edit, insertBefore, remove, replace } from "../../../../text/edits";
import { needingAuthor, refuse, type Remedy, safeFix, suggestion } from "../../../../text/remedy";
import { siteIn, sourceOf } from "../../../../text/site";
import { count } from "../../../../text/words";
import { startWithComments } from "../../../edits/declarations";
import { removeLines } from "../../../edits/lines";

/** A run of blank lines that follows another line. */
export const BLANK_LINES = /(?<=\n)(?: *\r?\n)+/g;

const literalsOf = (file: SourceFile) => [
  ...file.imports.map(({ path }) => path),
  ...file.declarations.flatMap(literalsIn),
];

function header(file: SourceFile, version: 1 | 2): Edit {
  const [first] = [...file.imports, ...file.declarations];
  const at = first ? startWithComments(file, first) : file.text.length;
  return insertBefore(siteIn(file.anchor, at, at), `dsl: ${version}\n\n`);
}

/** Backticks keep the text as it stands, so they come first. */
function respelling({ form, escapes, value, site }: StringLiteral): Edit[] {
  if (form !== "quoted" || escapes || !value.text.includes("\\")) return [];
  const source =
    literalFor(value.text, { form: "raw", escapes: true }) ?? literalFor(value.text, { form, escapes: true });
  return source === undefined ? [] : [replace(site, source)];
}

function blankLineRemovals({ form, site }: StringLiteral): Edit[] {
  const runs = form === "prompt" ? [...sourceOf(site).matchAll(BLANK_LINES)] : [];
  return runs.map(({ 0: run, index }) =>
    remove(siteIn(site.anchor, site.start + index, site.start + index + run.length)),
  );
}

/** Reads the result back. */
function keepsEveryValue(file: SourceFile, edits: readonly Edit[]): boolean {
  const located = edits.map(({ at, text }) => ({ ...file.locate(at), text }));
  const after = readSource(file.path, applyEdits(file.text, located));
  const isSame = sameSyntax([file.imports, file.declarations], [after.imports, after.declarations]);
  return isSame && after.profile.version === 2 && after.faults.length === 0;
}

const usesRetiredProperty = (file: SourceFile) =>
  file.declarations
    .flatMap(withGroupNodes)
    .flatMap(describedLines)
    .some(({ spec }) => isRetired(spec));

function migrations(unit: Unit, file: SourceFile): Remedy[] {
  if (file.faults.length > 0)
    return [refuse("syntax-error", "The file has a syntax error, so its values cannot be compared.")];
  if (usesRetiredProperty(file))
    return [refuse("retired-property", "project_root: is not allowed under dsl: 2; use visibility: first.")];
  // Keeping that value would keep the fault, in a form where it looks meant and is no longer reported.
  const broken = toolBodies(unit).find((body) => body.text.anchor.path === file.path && keptEscapeIn(body));
  if (broken) return [refuse("kept-escape", `Mend the \\" in the ${broken.field} of ${broken.node.name} first.`)];
  const literals = literalsOf(file);
  const edits = [
    ...(file.directive ? [removeLines(file.directive)] : []),
    header(file, 2),
    ...literals.flatMap(respelling),
  ];
  const removals = literals.flatMap(blankLineRemovals);
  if (!keepsEveryValue(file, [...edits, ...removals])) {
    return [refuse("not-proven", "Some string of this file would have another value under dsl: 2.")];
  }
  if (removals.length === 0) return [safeFix("Move to dsl: 2, keeping every value", edits)];
  const breaks = count(removals.length, "paragraph break");
  return [
    refuse(
      "paragraph-breaks",
      `Under dsl: 2 the prompts gain ${breaks}, unless the blank lines go: that is the author's choice.`,
    ),
    needingAuthor(
      suggestion(
        "Move to dsl: 2, keeping every value",
        `No value changes, but the text of the prompts loses ${breaks}.`,
        [...edits, ...removals],
      ),
    ),
    needingAuthor(
      suggestion(
        "Move to dsl: 2, keeping the paragraphs",
        `Every string keeps its value, and the model now sees ${breaks}.`,
        edits,
      ),
    ),
  ];
}

export const profileRemedies = (unit: Unit, file: SourceFile): Remedy[] => [
  ...migrations(unit, file),
  suggestion("Stay on dsl: 1", "No value changes, but engines from before the dsl: header refuse the file.", [
    header(file, 1),
  ]),
];
