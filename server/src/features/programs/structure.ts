import { shellOf } from "../../embedded/shell/shell";
import { type Form, formsIn } from "../../embedded/summary/interpreter/form";
import type { Definition } from "../../embedded/summary/interpreter/program";
import { definitionsOf } from "../../embedded/summary/interpreter/scopes";
import type { Unit } from "../../model/unit";
import { sliceOf, type Span } from "../../text/span";
import { locateIn, programsAt, programsIn, scriptProgramOf, type WrittenProgram } from "./programs";

const FOLDED = /^(?:function|if|each|while|try|finally|list|object|call|for|case|case-arm|group|subshell|heredoc)$/;

/** The span and the kind of each part of a program's tree. */
function partsOf(program: WrittenProgram): (Span & { readonly kind: string })[] {
  const chunks = scriptProgramOf(program)?.chunks;
  if (!chunks) return shellOf(program.code).nodes.filter(({ kind }) => kind !== "list");
  return chunks.flatMap(({ start, chunk: { body, hoisted } }) => {
    const forms = new Set<Form>([body, hoisted].filter((form) => form !== undefined));
    for (const form of forms) for (const inner of formsIn(form)) forms.add(inner);
    return [...forms].map((form) => ({ kind: form.op, start: start + form.start, end: start + form.end }));
  });
}

const wholeFile = (path: string) => ({ path, start: 0, end: Infinity });

/** The blocks of a file's programs that take several lines. */
export const programFoldsIn = (unit: Unit, path: string): Span[] =>
  programsIn(unit, wholeFile(path)).flatMap((program) =>
    partsOf(program).flatMap(({ kind, start, end }) => {
      const text = FOLDED.test(kind) ? sliceOf(program.code.text.text, { start, end }).trimEnd() : "";
      return text.includes("\n") ? locateIn(unit, program.code.text, { start, end: start + text.length }) : [];
    }),
  );

export const programSelectionsAt = (unit: Unit, path: string, offset: number): Span[] =>
  programsAt(unit, path, offset).flatMap((program) =>
    partsOf(program)
      .filter(({ start, end }) => start < end && start <= program.offset && program.offset <= end)
      .map((span) => locateIn(unit, program.code.text, span)),
  );

function shellFunctionsOf({ code }: WrittenProgram): Definition[] {
  return shellOf(code).nodes.flatMap((node) => {
    if (node.kind !== "function") return [];
    const { name, start, end, keyword } = node;
    const from = code.text.text.indexOf(name, start + (keyword ? "function".length : 0));
    return { kind: "function", name, start, end, nameSpan: { start: from, end: from + name.length } };
  });
}

/** The functions and classes of a file's programs, each before those inside it. */
export const programDefinitionsIn = (unit: Unit, path: string): Definition[] =>
  programsIn(unit, wholeFile(path))
    .flatMap((program) => {
      const [script, { text }] = [scriptProgramOf(program), program.code];
      return (script ? definitionsOf(script) : shellFunctionsOf(program)).map((found) => ({
        ...found,
        ...locateIn(unit, text, found),
        nameSpan: locateIn(unit, text, found.nameSpan),
      }));
    })
    .sort((a, b) => a.start - b.start || b.end - a.end);
