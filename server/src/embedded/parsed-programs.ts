import { query } from "../incremental/query";
import type { Body } from "../model/bodies";
import { type BracedForm, scanBracedForms } from "../syntax/strings/braced-forms";
import { templateOf } from "../syntax/strings/template";
import { type Code, type CodeLanguage, codeOf, type Gap, masked } from "./code";
import { opensTemplateField, placeAt, scriptOf } from "./script/script";
import { type InnerProgram, innerProgramsOf } from "./shell/inner-programs";
import { shellOf } from "./shell/shell";

/** A body or an inner program, with every stretch that is written over before it is parsed as a gap. */
export interface ParsedProgram {
  readonly code: Code;
  readonly language: CodeLanguage;
  /** What runs it, such as `bash` or `python3`. */
  readonly interpreter: string;
  readonly isInner: boolean;
}

/**
 * Adds the forms that the engine replaces, or may; one that holds a gap takes its place. With none to add, it gives
 * the same object, whose parse the other rules share.
 */
function withForms(code: Code, language: CodeLanguage): Code {
  const { text, gaps } = code;
  const forms = scanBracedForms(masked(text.text, gaps, "_")).filter((form) => !parsesAsItIs(code, language, form));
  if (forms.length === 0) return code;
  const all: Gap[] = [];
  for (const gap of [...forms, ...gaps].sort((a, b) => a.start - b.start)) {
    if (gap.start >= (all.at(-1)?.end ?? 0)) all.push(gap);
  }
  return { text, gaps: all };
}

/** Whether a form, left as it is written, has the same effect on the parse as its value would. */
function parsesAsItIs(code: Code, language: CodeLanguage, form: BracedForm): boolean {
  if (language === "shell") return form.fallback === undefined;
  const script = scriptOf(code, language);
  if (opensTemplateField(script, form)) return form.fallback === undefined;
  const place = placeAt(script, form)?.kind;
  return place === "string" || place === "comment";
}

/** Not if its heredoc runs on to the end of the body, or if an option of node may bring in TypeScript. */
const isCheckable = ({ language, options, heredoc }: InnerProgram) =>
  heredoc?.closed !== false &&
  !(language === "javascript" && options.some((option) => /types|import|^-r|require/.test(option)));

const INTERPRETERS = { bash: "bash", sh: "sh", python: "python3", javascript: "node" };

/** None for a body with a malformed `{{…}}`, which is a fault of its own. */
export const parsedProgramsOf = query((body: Body): readonly ParsedProgram[] => {
  const isSetup = body.field === "post_create";
  if (!isSetup && (body.namesTool || templateOf(body.text).some(({ kind }) => kind === "malformed"))) return [];
  const expands = !isSetup && body.expandsEnvironment;
  const program = (code: Code, language: CodeLanguage, interpreter: string, isInner: boolean): ParsedProgram => ({
    code: expands ? withForms(code, language) : code,
    language,
    interpreter,
    isInner,
  });
  const language = body.language === "bash" || body.language === "sh" ? "shell" : body.language;
  const inner = language === "shell" ? innerProgramsOf(shellOf(body.text)).filter(isCheckable) : [];
  return [
    program(codeOf(body.text), language, INTERPRETERS[body.language], false),
    ...inner.map((found) => program(found, found.language, found.invocation.program, true)),
  ];
});

/** Whether a gap may hold any text. An ordinary reference of the body itself is one value, written by the engine. */
export const isFree = ({ isInner }: ParsedProgram, { template, constant }: Gap): boolean =>
  constant === undefined && (isInner || template?.kind !== "reference" || template.raw);
