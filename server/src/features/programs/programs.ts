import { type Code, type CodeLanguage, codeOf } from "../../embedded/code";
import { javascriptProgramOf } from "../../embedded/javascript/program";
import { pythonProgramOf } from "../../embedded/python/program";
import { innerProgramsOf } from "../../embedded/shell/inner-programs";
import { shellOf } from "../../embedded/shell/shell";
import type { Program } from "../../embedded/summary/interpreter/program";
import { codeLanguageOf } from "../../flow/tools/summary";
import { toolBodiesOf, type ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import type { MappedText } from "../../text/mapped-text";
import type { Location } from "../../text/site";
import { contains, type Span } from "../../text/span";
import { nodesWrittenIn } from "../written-nodes";

/** A body, or a program inside one. */
export interface WrittenProgram {
  readonly body: ToolBody;
  readonly code: Code;
  readonly language: CodeLanguage;
}

/** `bash -c 'python3 -c "…"'` is two deep. */
const DEEPEST = 2;

function withInner(program: WrittenProgram, depth: number): WrittenProgram[] {
  const inner = program.language === "shell" && depth < DEEPEST ? innerProgramsOf(shellOf(program.code)) : [];
  return [
    program,
    ...inner.flatMap((code) => withInner({ body: program.body, code, language: code.language }, depth + 1)),
  ];
}

/** Each before those inside it. */
export const programsIn = (unit: Unit, stretch: Location): WrittenProgram[] =>
  nodesWrittenIn(unit, stretch)
    .flatMap(toolBodiesOf)
    .flatMap((body) =>
      body.namesTool ? [] : withInner({ body, code: codeOf(body.text), language: codeLanguageOf(body) }, 0),
    );

/** The programs around an offset of a file, innermost first, each with the offset in its own text. */
export function programsAt(unit: Unit, path: string, offset: number): (WrittenProgram & { readonly offset: number })[] {
  const here = { path, start: offset, end: offset };
  return programsIn(unit, here)
    .flatMap((program) => {
      const { text } = program.code;
      const whole = unit.locate(text.origin);
      const own = contains(whole, here) ? text.offsetAt(text.origin.start + offset - whole.start) : undefined;
      return own === undefined ? [] : { ...program, offset: own };
    })
    .reverse();
}

export const locateIn = (unit: Unit, text: MappedText, { start, end }: Span): Location =>
  unit.locate(text.site({ start, end }));

/** Undefined for shell. */
export const scriptProgramOf = ({ code, language, body }: WrittenProgram): Program | undefined =>
  language === "shell"
    ? undefined
    : language === "python"
      ? pythonProgramOf(code)
      : javascriptProgramOf(code, code.text !== body.text);
