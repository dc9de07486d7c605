import type { Gap } from "../../embedded/code";
import { isFree, type ParsedProgram, parsedProgramsOf } from "../../embedded/parsed-programs";
import { parsesByStatement } from "../../embedded/python/program";
import { placeAt, type Script, type ScriptLanguage, scriptOf } from "../../embedded/script/script";
import type { SyntaxFailure } from "../../embedded/script/verdict";
import type { Body } from "../../model/bodies";
import { lineEndAt, lineStartAt } from "../../text/lines";
import { lastAtMost } from "../../text/search";
import type { Report } from "../rule";

/** Whether a value stands right beside another, where a name is wrong but a string, a number or a list may not be. */
function adjoinsValue({ tokens }: Script, gap: Gap): boolean {
  const index = lastAtMost(tokens, gap.start, ({ start }) => start);
  const [before, own, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  const follows = before !== undefined && (before.kind !== "punctuation" || /[)\]]/.test(before.text));
  return follows || own?.start !== gap.start || after?.kind === "string" || after?.kind === "other";
}

function failureOf(program: ParsedProgram): SyntaxFailure | undefined {
  const { language } = program;
  const { gaps } = program.code;
  if (language === "shell" || gaps.some(({ constant }) => constant !== undefined)) return undefined;
  if (language === "python" && parsesByStatement(program.code)) return undefined;
  const script = scriptOf(program.code, language);
  const check = script.syntax();
  if (check.status !== "error") return undefined;

  const from = lineStartAt(script.masked, check.span.start);
  const reach = lineEndAt(script.masked, check.decidedAt);
  const mayMend = (gap: Gap) => {
    const place = placeAt(script, gap)?.kind;
    if (gap.start > reach || place === "string" || place === "comment") return false;
    return isFree(program, gap) || (gap.start >= from && (place === "regex" || adjoinsValue(script, gap)));
  };
  return gaps.some(mayMend) ? undefined : check;
}

/** Reports each script and inner program of one language that cannot parse, whatever its holes hold. */
export function checkScripts(body: Body, language: ScriptLanguage, report: Report): void {
  for (const program of parsedProgramsOf(body)) {
    const failure = program.language === language ? failureOf(program) : undefined;
    if (!failure) continue;
    report({
      at: program.code.text.site(failure.span),
      message: `${program.interpreter} cannot parse this ${program.isInner ? "program" : "script"}: ${failure.message}.`,
      note: program.isInner ? "The shell takes its own quotes and backslashes off the program first." : undefined,
    });
  }
}
