import { isShell } from "../../model/bodies";
import { commandTool } from "../examples";
import type { FormRule } from "./form-rule";
import { leaveToShell } from "./shell-reads";

export const nestedDefault: FormRule = {
  id: "braced-env/nested-default",
  severity: "warning",
  certainty: "decided",
  summary: "The default of a `${NAME:-…}` has braces in it.",
  why:
    "The engine ends the form at the first `}`. `${A:-${B}}` works while the engine lacks `A`. Once it has `A`, the " +
    "value gets a stray `}`; with a reference as the default it gets two.",
  mend: 'Use a bare `$B` as the default, leave the form to the shell as `${A-${B}}`, or test first: `[ -n "$A" ] || A=…`.',
  examples: () => ({
    flagged: [commandTool('echo "${EDITOR:-${VISUAL}}"')],
    quiet: [commandTool('echo "${EDITOR:-$VISUAL}"'), commandTool('echo "${EDITOR:+using ${EDITOR}}"')],
  }),
  judge(use) {
    const { body, form, context } = use;
    if (!form.fallback?.includes("{") || (isShell(body) && context?.inComment !== false)) return undefined;
    const stray = "}".repeat(Math.min(form.fallback.split("{").length - 1, 2));
    return {
      message: `The engine ends this form at its first }, so when it has ${form.name}, the value gets a stray ${stray}.`,
      note: `With ${form.name}=x in the engine's environment, the text there is x${stray}.`,
      remedies: () =>
        use.isShellRead ? leaveToShell(use, `The shell reads ${form.name}, from its own environment.`) : [],
    };
  },
};
