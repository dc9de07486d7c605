import type { Gap } from "../../embedded/code";
import { checkJavascript } from "../../embedded/script/javascript-syntax";
import { checkPython } from "../../embedded/script/python-syntax";
import { placeAt, type ScriptLanguage, scriptOf } from "../../embedded/script/script";
import { checkScriptSyntax } from "../../embedded/script/syntax-check";
import { lineEndAt, type SyntaxFailure } from "../../embedded/script/verdict";
import type { Body } from "../../model/bodies";
import { applyEdits } from "../../text/edits";
import { memo } from "../../text/memo";
import { put } from "../edits/body";
import type { Report } from "../rule";
import { isFree, type Program, programsOf } from "./programs";

/** The first and last character of the JSON values that can stand where a name cannot: a string, a number, a list. */
const OTHER_VALUES = ['""', "11", "[]"];

const failureOf = memo((program: Program): SyntaxFailure | undefined => {
  const { language, gaps } = program;
  if (language === "shell" || gaps.some(({ constant }) => constant !== undefined)) return undefined;
  const script = scriptOf(program, language);
  const check = language === "python" ? checkPython(script) : checkJavascript(script.masked);
  if (check.status !== "error") return undefined;

  // A shell variable or a form inside a string is text. A raw reference may be anything, anywhere.
  const isText = (gap: Gap) => /string|comment/.test(placeAt(script, gap)?.kind ?? "");
  const mayMend = (gap: Gap) =>
    isFree(program, gap) && (!isText(gap) || (!program.isInner && gap.template !== undefined));
  const reach = lineEndAt(script.masked, Math.min(check.decidedAt, script.masked.length));
  if (gaps.some((gap) => gap.start <= reach && mayMend(gap))) return undefined;

  const values = gaps.filter((gap) => gap.start <= reach && !isText(gap));
  const isMendedBy = ([first = "", last = ""]: string) => {
    const near = values.filter((gap) => gap.start <= check.span.end).slice(-2);
    const fillings = near.map((gap) => put(gap, first + "1".repeat(gap.end - gap.start - 2) + last));
    const again = checkScriptSyntax(applyEdits(script.masked, fillings), language);
    return again.status !== "error" || again.span.start > reach;
  };
  return values.length > 0 && OTHER_VALUES.some(isMendedBy) ? undefined : check;
});

/** Reports each script and inner program of one language that cannot parse, whatever its holes hold. */
export function checkScripts(body: Body, language: ScriptLanguage, report: Report): void {
  for (const program of programsOf(body)) {
    const failure = program.language === language ? failureOf(program) : undefined;
    if (!failure) continue;
    report({
      at: program.text.site(failure.span),
      message: `${program.interpreter} cannot parse this ${program.isInner ? "program" : "script"}: ${failure.message}.`,
      note: program.isInner ? "The shell takes its own quotes and backslashes off the program first." : undefined,
    });
  }
}
