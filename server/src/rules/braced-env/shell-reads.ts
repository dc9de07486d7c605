import type { TextEdit } from "../../text/edits";
import { refuse, type Remedy, type Suggestion } from "../../text/remedy";
import { bodyFix, bodySuggestion, cut, put } from "../edits/body";
import { outOfQuotes } from "../edits/quotes";
import type { FormUse } from "./form-rule";

// The engine leaves `$NAME` and `${NAME-default}` to the shell.

/**
 * Whether `$NAME` would take in what follows: a name character, or what can turn into one (a brace expansion, a raw
 * reference, another form, a continued line).
 */
function isGlued({ body, form }: FormUse): boolean {
  const following = /\w|\p{L}|\{(?!\{\s*\w+\.)|\$\{[A-Za-z_]\w*(?:\}|:-)|\\\n/uy;
  following.lastIndex = form.end;
  return following.test(body.text.text);
}

const afterName = ({ form }: FormUse) => form.start + "${".length + form.name.length;

export const withoutColon = (use: FormUse) => [cut(afterName(use), afterName(use) + 1)];

/** Rewrites any form so that the shell reads it. */
export function leaveToShell(use: FormUse, effect: string): Suggestion[] {
  const { body, form } = use;
  if (form.fallback !== undefined) {
    const differs = `${effect} The default applies only while ${form.name} is unset, not when it is empty.`;
    return bodySuggestion(body, `Write \${${form.name}-…}, without the colon`, differs, withoutColon(use));
  }
  const read = isGlued(use) ? `\${${form.name}-}` : `$${form.name}`;
  return bodySuggestion(body, `Write ${read}`, effect, [put(form, read)]);
}

/** The safe fix for a plain form that is not glued. Otherwise a refusal, and the nearest rewrite. */
export function dropBraces(use: FormUse): Remedy[] {
  const { body, form } = use;
  const { name, fallback } = form;
  if (fallback === undefined && !isGlued(use)) return [bodyFix(body, `Write $${name}`, [put(form, `$${name}`)])];
  return [
    fallback === undefined
      ? refuse("glued", `Without the braces, the text that follows could become part of the name ${name}.`)
      : refuse("has-default", `The shell's nearest form, \${${name}-…}, gives another result when ${name} is empty.`),
    ...leaveToShell(use, `The shell reads its own ${name}.`),
  ];
}

/** Puts a reference in place of a form that the shell would read as part of a word. */
export function asReference({ body, form, context, isShellRead }: FormUse, reference: string): TextEdit[] | undefined {
  const inWord = isShellRead && !context?.heredoc && context?.node?.parent === (context?.quotes ?? context?.word);
  if (!inWord) return undefined;
  return [...outOfQuotes(body.field === "script" ? undefined : context?.quotes, form), put(form, reference)];
}
