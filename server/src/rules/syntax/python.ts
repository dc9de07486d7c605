import { commandTool, scriptTool, withVar } from "../examples";
import { defineRule } from "../rule";
import { checkScripts } from "./scripts";

export const pythonSyntax = defineRule({
  id: "syntax/python",
  severity: "error",
  certainty: "decided",
  summary: "A Python script, or the program of `python3 -c`, does not parse.",
  why:
    "The compiler does not look inside a body, so the run gets as far as this node and fails there. The rule is " +
    "silent where a raw reference or a shell variable could supply the missing part.",
  mend: "Correct the program at the underlined place. Only Python 3.14 and later accept an indented `-c` program.",
  examples: () => ({
    flagged: [
      scriptTool("py", "for name in ['a', 'b']:\nprint(name)"),
      commandTool("python3 -I -c 'import sys; for line in sys.stdin: print(line)'"),
    ],
    quiet: [
      scriptTool("py", "for name in ['a', 'b']:\n    print(name)"),
      withVar('header: string = "if True:"', scriptTool("py", "{{!vars.header}}\n    print(1)")),
    ],
  }),
  checkBody: (body, report) => checkScripts(body, "python", report),
  checkSetup: (body, report) => checkScripts(body, "python", report),
});
