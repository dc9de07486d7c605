import type { Body, ToolBody } from "../../model/bodies";
import { encodeFor } from "../../syntax/strings/encoder";
import { type Edit, replace, type TextEdit } from "../../text/edits";
import {
  type Refusal,
  refuse,
  type Remedy,
  type Rewrite,
  safeFix,
  type Suggestion,
  suggestion,
} from "../../text/remedy";
import { sourceOf } from "../../text/site";
import type { Span } from "../../text/span";
import { setProperty } from "./properties";

// A change to a body is a `TextEdit` in its decoded text. These turn changes into edits of the file.

export const put = ({ start, end }: Span, text: string): TextEdit => ({ start, end, text });

export const cut = (start: number, end: number): TextEdit => ({ start, end, text: "" });

export const putAt = (offset: number, text: string): TextEdit => ({ start: offset, end: offset, text });

/** A body, or any other decoded string. */
type Editable = Pick<Body, "text" | "literal" | "node">;

function editsFor({ text, literal, node }: Editable, changes: readonly TextEdit[]): Edit[] | Refusal {
  const edits: Edit[] = [];
  for (const change of changes) {
    const site = text.site(change);
    if (!text.isEditable(change) || (node?.instance && /\{\{\s*params\./.test(sourceOf(site)))) {
      return refuse("group-parameter", "This text comes from a parameter of the group. Change it in the use.");
    }
    const encoded = literal && encodeFor(literal, change.text);
    if (encoded === undefined) {
      return refuse("string-form", "This kind of string cannot hold the new text. Write the body as a | block.");
    }
    edits.push(replace(site, encoded));
  }
  return edits;
}

export const rewriteOf = ({ node, field }: Body, changes: Rewrite["changes"]): Rewrite => ({
  node: node?.name,
  field,
  changes,
});

/** Respells a word or a literal. It is safe only if the proof finds that each use of the value behaves as before. */
export function bodyFix(body: Body, title: string, changes: readonly TextEdit[]): Remedy {
  const edits = editsFor(body, changes);
  return Array.isArray(edits) ? safeFix(title, edits, rewriteOf(body, changes)) : edits;
}

/** Adds an option or a redirection, and changes no value. The rule itself must have shown that it is safe. */
export function commandFix(body: Body, title: string, changes: readonly TextEdit[]): Remedy {
  const edits = editsFor(body, changes);
  return Array.isArray(edits) ? safeFix(title, edits) : edits;
}

/** One suggestion, or none if there are no changes or the file cannot take them. `others` are edits outside the body. */
export function bodySuggestion(
  body: Editable,
  title: string,
  effect: string,
  changes: readonly TextEdit[] | undefined,
  others: readonly Edit[] = [],
): Suggestion[] {
  const edits = changes && editsFor(body, changes);
  return Array.isArray(edits) ? [suggestion(title, effect, [...edits, ...others])] : [];
}

export const turnOffExpansion = ({ node }: ToolBody): Suggestion =>
  suggestion(
    "Add env_expansion: none",
    "The engine leaves every ${…} of this node alone, ${ITERION_*} settings included. Older engines reject the property.",
    [setProperty(node.declaration, "env_expansion", "none")],
  );
