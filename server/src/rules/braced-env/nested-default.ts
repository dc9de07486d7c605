import { isShell, type ToolBody } from "../../model/bodies";
import type { BracedForm } from "../../syntax/strings/braced-forms";
import type { Reference } from "../../syntax/strings/template";
import { commandTool } from "../examples";
import { referencesInScript, referencesInShell } from "../references";
import type { FormRule } from "./form-rule";
import { leaveToShell } from "./shell-reads";

/** The form ends in the reference's `}}` and takes one brace away. Only a third, right behind them, makes up for it. */
export function referenceCutBy(body: ToolBody, form: BracedForm): Reference | undefined {
  const live = isShell(body) ? referencesInShell(body) : referencesInScript(body);
  const cut = live.find(({ reference }) => form.start < reference.start && form.end === reference.end - 1)?.reference;
  return cut && body.text.text[cut.end] !== "}" ? cut : undefined;
}

export const cutMessage = ({ source }: Reference): string =>
  `The engine ends this \${…} at the first } of ${source}, so the reference is torn apart and never filled in.`;

export const nestedDefault: FormRule = {
  id: "braced-env/nested-default",
  severity: "warning",
  certainty: "decided",
  summary: "The default of a `${NAME:-…}` has braces in it.",
  why:
    "The engine ends the form at the first `}`. `${A:-${B}}` works while the engine lacks `A`. Once it has `A`, the " +
    "value gets a stray `}`; with a reference as the default it gets two. A reference that is not the end of the " +
    "default loses a brace on every run, which is an error.",
  mend: 'Use a bare `$B` as the default, leave the form to the shell as `${A-${B}}`, or test first: `[ -n "$A" ] || A=…`.',
  examples: () => ({
    flagged: [commandTool('echo "${EDITOR:-${VISUAL}}"')],
    quiet: [commandTool('echo "${EDITOR:-$VISUAL}"'), commandTool('echo "${EDITOR:+using ${EDITOR}}"')],
  }),
  judge(use) {
    const { body, form, context } = use;
    if (!form.fallback?.includes("{") || (isShell(body) && context?.inComment !== false)) return undefined;
    const cut = referenceCutBy(body, form);
    if (cut)
      return { severity: "error", message: cutMessage(cut), note: "This happens whether or not the variable is set." };
    const stray = "}".repeat(Math.min(form.fallback.split("{").length - 1, 2));
    return {
      message: `The engine ends this form at its first }, so when it has ${form.name}, the value gets a stray ${stray}.`,
      note: `With ${form.name}=x in the engine's environment, the text there is x${stray}.`,
      remedies: () =>
        use.isShellRead ? leaveToShell(use, `The shell reads ${form.name}, from its own environment.`) : [],
    };
  },
};
