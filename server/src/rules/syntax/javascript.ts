import { commandTool, scriptTool } from "../examples";
import { defineRule } from "../rule";
import { checkScripts } from "./scripts";

export const javascriptSyntax = defineRule({
  id: "syntax/javascript",
  severity: "error",
  certainty: "decided",
  summary: "A JavaScript script, or the program of `node -e`, does not parse.",
  why:
    "The compiler does not look inside a body, so the run gets as far as this node and fails there. The rule is " +
    "silent where a raw reference or a shell variable could supply the missing part.",
  mend: "Correct the program at the underlined place.",
  examples: () => ({
    flagged: [scriptTool("js", "console.log(JSON.stringify({ ok: true });"), commandTool("node -e 'const a = ;'")],
    quiet: [
      scriptTool("js", "console.log(JSON.stringify({ ok: true }));"),
      scriptTool("js", "const { readFile } = await import('node:fs/promises');"),
    ],
  }),
  checkBody: (body, report) => checkScripts(body, "javascript", report),
  checkSetup: (body, report) => checkScripts(body, "javascript", report),
});
