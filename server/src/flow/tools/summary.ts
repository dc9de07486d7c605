import { type Code, type CodeLanguage, codeOf, masked } from "../../embedded/code";
import { summarize } from "../../embedded/summary/summarize";
import type { Assumptions, ToolSummary } from "../../embedded/summary/summary";
import { query } from "../../incremental/query";
import type { ToolBody } from "../../model/bodies";
import { scanBracedForms } from "../../syntax/strings/braced-forms";

export const codeLanguageOf = ({ language }: Pick<ToolBody, "language">): CodeLanguage =>
  language === "bash" || language === "sh" ? "shell" : language;

/** In a script, what the engine writes for `${NAME}` is a gap. In JavaScript a plain one is the program's own. */
export const codeOfBody = query((body: ToolBody): Code => {
  const code = codeOf(body.text);
  if (!body.expandsEnvironment || codeLanguageOf(body) === "shell" || !code.text.text.includes("${")) return code;
  const forms = scanBracedForms(masked(code.text.text, code.gaps, " ")).filter(
    ({ fallback }) => fallback !== undefined || body.language === "python",
  );
  const apart = forms.filter((form) => !code.gaps.some(({ start }) => form.start < start && start < form.end));
  return apart.length === 0
    ? code
    : {
        ...code,
        gaps: [...code.gaps, ...apart.map(({ start, end }) => ({ start, end }))].sort((a, b) => a.start - b.start),
      };
});

export const summaryAssuming = (body: ToolBody, assumptions?: Assumptions): ToolSummary =>
  summarize(
    { code: codeOfBody(body), interpreter: body.language, expandsForms: body.expandsEnvironment },
    codeLanguageOf(body),
    assumptions,
  );

/** What a body does, whatever its references hold. */
export const summaryOf = query((body: ToolBody): ToolSummary => summaryAssuming(body));
