import { shellOf } from "../../embedded/shell/shell";
import { lastWriteBefore } from "../../embedded/shell/variables";
import { bodyFix } from "../edits/body";
import { commandTool } from "../examples";
import type { FormRule } from "./form-rule";
import { dropBraces, withoutColon } from "./shell-reads";

export const shadowedLocal: FormRule = {
  id: "braced-env/shadowed-local",
  severity: "error",
  certainty: "decided",
  summary: "A body sets a variable, then reads it as `${NAME}` or `${NAME:-…}`.",
  why:
    "The engine replaces these forms before the shell starts. `${NAME:-…}` is always replaced, so the value that the " +
    "body set is never read. A plain `${NAME}` is lost only on a host whose engine has that name, so it is a warning.",
  mend:
    "Write `$NAME`, or `${NAME-}` for an empty default: the engine leaves both alone. The safe fix does so. It " +
    "refuses when a name character follows a plain form, and for any other default, as `${NAME-d}` differs when the " +
    "variable is empty.",
  examples: () => ({
    flagged: [
      commandTool('JOB=$(cat job.txt)\n[ -n "${JOB:-}" ] || exit 1'),
      commandTool('for FILE in *.go; do gofmt -l "${FILE}"; done'),
    ],
    quiet: [
      commandTool('JOB=$(cat job.txt)\n[ -n "${JOB-}" ] || exit 1'),
      commandTool('PORT="${PORT:-9000}"\n./serve "$PORT"'),
      commandTool('(MODE=fast; ./build)\n./test "${MODE:-full}"'),
    ],
  }),
  judge(use) {
    const { body, form, context, isShellRead } = use;
    const { name, fallback } = form;
    const write = isShellRead && context?.node && lastWriteBefore(shellOf(body.text), name, context.node);
    if (!write) return undefined;
    const { start } = write.node;
    return {
      severity: fallback === undefined ? "warning" : undefined,
      message:
        fallback === undefined
          ? `If the engine's environment has ${name}, it replaces \${${name}} before this body sets its own.`
          : `The engine replaces this form before the shell starts, so the ${name} that this body sets is never read.`,
      note:
        fallback === undefined
          ? undefined
          : `Unless the engine's environment has ${name}, the text there is always ${fallback === "" ? "empty" : "the default"}.`,
      related: [{ at: body.text.site({ start, end: start + name.length }), label: `${name} is set here` }],
      remedies: () => (fallback === "" ? [bodyFix(body, `Write \${${name}-}`, withoutColon(use))] : dropBraces(use)),
    };
  },
};
