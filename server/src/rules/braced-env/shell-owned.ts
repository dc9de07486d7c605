import { commandTool } from "../examples";
import type { FormRule } from "./form-rule";
import { isSandboxed } from "./sandbox";
import { dropBraces } from "./shell-reads";

export const shellOwned: FormRule = {
  id: "braced-env/shell-owned",
  severity: "warning",
  certainty: "decided",
  summary: "A body reads `${PWD}`, `${OLDPWD}` or, in a sandbox, `${PATH}`.",
  why:
    "The engine fills these from its own process. `${PWD}` is the folder in which the engine was started, not the " +
    "workspace, and in a sandbox `${PATH}` is the host's.",
  mend: "Drop the braces. The safe fix does so, and refuses when a name character follows or the form has a default.",
  examples: () => ({
    flagged: [commandTool('docker run -v "${PWD}:/src" builder')],
    quiet: [commandTool('docker run -v "$PWD:/src" builder'), commandTool('echo "${PWD##*/}" "${HOME}" "${PATH}"')],
  }),
  judge(use, unit) {
    const { body, form, isShellRead } = use;
    const isFolder = form.name === "PWD" || form.name === "OLDPWD";
    if (!isShellRead || !(isFolder || (form.name === "PATH" && isSandboxed(unit, body)))) return undefined;
    return {
      message: isFolder
        ? `The engine fills in its own ${form.name} here, which is not that of this shell.`
        : "The engine fills in the host's PATH here, which is not that of the sandbox.",
      note:
        form.name === "PWD" ? "It is the folder in which the engine was started, whatever the workspace." : undefined,
      remedies: () => dropBraces(use),
    };
  },
};
