import { query } from "../../incremental/query";
import { lineEndAt } from "../../text/lines";
import type { Code } from "../code";
import { type Form, formsIn } from "../summary/interpreter/form";
import type { Chunk } from "../summary/interpreter/program";
import { pythonProgramOf } from "./program";

function importsIn(form: Form): string[] {
  const [module] = form.op === "operator" && form.name === "import" ? form.operands : [];
  return module?.op === "value" && module.value.kind === "library"
    ? [module.value.name]
    : formsIn(form).flatMap(importsIn);
}

const importsOfChunk = query(({ body, text }: Chunk) => (body && text.includes("import") ? importsIn(body) : []));

/** The qualified name of each thing that a program imports. */
export const pythonImportsOf = (code: Code): string[] =>
  pythonProgramOf(code).chunks.flatMap(({ chunk }) => importsOfChunk(chunk));

/** Where a statement can go first: below the opening comments, and below any import from `__future__`. */
export function firstFreeLineOf(code: Code): number {
  const { text } = code.text;
  const future = pythonProgramOf(code).chunks.findLast(({ chunk }) => chunk.text.startsWith("from __future__"));
  return future ? lineEndAt(text, future.start) + 1 : (/^(?:[ \t]*(?:#.*)?\r?\n)*/.exec(text)?.[0].length ?? 0);
}
