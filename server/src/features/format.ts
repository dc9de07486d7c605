import type { SyntaxFault } from "../syntax/ast";
import { sameProgram } from "../syntax/same-program";
import type { SourceFile } from "../syntax/source-file";
import { readSource } from "../syntax/source-reader";
import { applyEdits, type TextEdit } from "../text/edits";
import { LineIndex } from "../text/line-index";
import { sourceOf } from "../text/site";
import { layoutEdits } from "./format-layout";

export type Formatting =
  | { readonly kind: "formatted"; readonly text: string; readonly edits: readonly TextEdit[] }
  | { readonly kind: "refused"; readonly reason: string };

/** Tidies indentation and spacing. The result is read back, and given only if it has the same program and comments. */
export function format(file: SourceFile): Formatting {
  const [fault] = file.faults;
  if (fault) return { kind: "refused", reason: describe(file, fault) };
  const edits = layoutEdits(file);
  const text = applyEdits(file.text, edits);
  if (edits.length > 0 && !keepsAll(file, readSource(file.path, text))) {
    return { kind: "refused", reason: "Tidying it would change its program or a comment." };
  }
  return { kind: "formatted", text, edits };
}

function describe(file: SourceFile, { at, code, message }: SyntaxFault): string {
  const { line } = new LineIndex(file.text).positionAt(file.locate(at).start);
  return `Line ${line + 1} does not parse (${code}): ${message}`;
}

function keepsAll(before: SourceFile, after: SourceFile): boolean {
  const commentsOf = ({ comments }: SourceFile) => comments.map(({ site }) => sourceOf(site).trimEnd()).join("\n");
  return (
    sameProgram(before, after) &&
    before.profile.escapes === after.profile.escapes &&
    commentsOf(before) === commentsOf(after)
  );
}
