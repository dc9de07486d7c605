import { type Code, codeOf, type CodeLanguage, type Gap, masked } from "../../embedded/code";
import { type InnerProgram, innerProgramsOf } from "../../embedded/shell/inner-programs";
import { shellOf } from "../../embedded/shell/shell";
import { type Body, isShell } from "../../model/bodies";
import { scanBracedForms } from "../../syntax/braced-forms";
import { templateOf } from "../../syntax/template";
import { memo } from "../../text/memo";

/** A body or an inner program, with every stretch that is written over before it is parsed as a gap. */
export interface Program extends Code {
  readonly language: CodeLanguage;
  /** What runs it, such as `bash` or `python3`. */
  readonly interpreter: string;
  readonly isInner: boolean;
}

/** Adds the forms that the engine replaces, or may. Where they overlap gaps, both become one gap. */
function withForms({ text, gaps }: Code): readonly Gap[] {
  const forms = scanBracedForms(masked(text.text, gaps, "_"));
  if (forms.length === 0) return gaps;
  const all: Gap[] = [];
  for (const gap of [...forms, ...gaps].sort((a, b) => a.start - b.start)) {
    if (gap.start >= (all.at(-1)?.end ?? 0)) all.push(gap);
  }
  return all;
}

/** Not if its heredoc runs on to the end of the body, or if an option of node may bring in TypeScript. */
const isCheckable = ({ language, options, heredoc }: InnerProgram) =>
  heredoc?.closed !== false &&
  !(language === "javascript" && options.some((option) => /types|import|^-r|require/.test(option)));

const INTERPRETERS = { bash: "bash", sh: "sh", python: "python3", javascript: "node" };

/** None for a body with a malformed `{{…}}`, which is a fault of its own. */
export const programsOf = memo((body: Body): readonly Program[] => {
  const isSetup = body.field === "post_create";
  if (!isSetup && (body.namesTool || templateOf(body.text).some(({ kind }) => kind === "malformed"))) return [];
  const gapsOf = (code: Code) => (!isSetup && body.expandsEnvironment ? withForms(code) : code.gaps);
  const language = body.language === "bash" || body.language === "sh" ? "shell" : body.language;
  const { text } = body;
  const own = { text, gaps: gapsOf(codeOf(text)), language, interpreter: INTERPRETERS[body.language] } as const;
  const inner = (isShell(body) ? innerProgramsOf(shellOf(text)) : []).filter(isCheckable).map((found) => ({
    text: found.text,
    gaps: gapsOf(found),
    language: found.language,
    interpreter: found.invocation.program,
    isInner: true,
  }));
  return [{ ...own, isInner: false }, ...inner];
});

/** Whether a gap may hold any text. An ordinary reference of the body itself is one value, written by the engine. */
export const isFree = ({ isInner }: Program, { template, constant }: Gap): boolean =>
  constant === undefined && (isInner || template?.kind !== "reference" || template.raw);
