import { pythonImportsOf } from "../../embedded/python/imports";
import { workspaceImportIn } from "../../embedded/script/python-isolation";
import { type InnerProgram, innerProgramsOf } from "../../embedded/shell/inner-programs";
import { shellOf } from "../../embedded/shell/shell";
import { gatingVerdictsOf } from "../../flow/weak-verdicts";
import { writerBefore } from "../../flow/landing";
import { ownName } from "../../flow/roles";
import { isShell, type ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import { refuse, type Remedy } from "../../text/remedy";
import { bodySuggestion, commandFix, putAt } from "../edits/body";
import { defineRule } from "../rule";
import { bot, builder, decides, tool } from "./examples";
import { pointAt } from "./wording";

/** Python has these before it looks at any folder, so no file can take their place. */
const ALREADY_LOADED = /^(?:sys|os|time|builtins)(?:\.|$)/;

const PROGRAM = `"import json, os; print(json.dumps({'passed': os.path.exists('out.bin')}))"`;

const example = (python: string) =>
  bot(
    [builder(), tool("tests", `${python} ${PROGRAM}`, "passed: bool")],
    "build -> tests",
    ...decides("tests", "passed"),
  );

export const pythonNotIsolated = defineRule({
  id: "facade/python-not-isolated",
  severity: "warning",
  certainty: "decided",
  summary: "Inline Python that gives a verdict imports from the workspace that it judges.",
  why: "`python3 -c` and `python3 -` look in the current folder first. A `json.py` that an agent leaves there replaces the standard module, and so prints the verdict.",
  mend: "Run `python3 -I`, as the safe fix does. It refuses if the program may import from outside the standard library, or the bot sets a `PYTHON…` variable, since `-I` also ignores those and the user's packages.",
  upstreamHeading: "Python in a tool node runs isolated",
  examples: () => ({ flagged: [example("python3 -c")], quiet: [example("python3 -I -c")] }),
  checkBody(body, report, unit) {
    const [verdict] = gatingVerdictsOf(unit, body.node);
    if (verdict === undefined || body.text.text.includes("PYTHONSAFEPATH")) return;
    const writer = writerBefore(unit, body.node);
    if (!writer) return;
    for (const inner of isShell(body) ? innerProgramsOf(shellOf(body.text)) : []) {
      if (inner.language !== "python" || inner.options.some((option) => /^-[a-zA-Z]*[IP]/.test(option))) continue;
      const module = pythonImportsOf(inner)
        .find((name) => !ALREADY_LOADED.test(name))
        ?.split(".")[0];
      if (!module) continue;
      report({
        at: body.text.site(inner.invocation.word),
        message: `Without -I, a ${module}.py that ${ownName(writer)} leaves in the workspace runs here and can decide ${verdict}.`,
        related: [pointAt(writer, "the agent that changes the files")],
        remedies: () => remedies(unit, body, inner),
      });
    }
  },
});

function remedies(unit: Unit, body: ToolBody, program: InnerProgram): Remedy[] {
  const changes = [putAt(program.invocation.word.end, " -I")];
  const imported = workspaceImportIn(program);
  // A sandbox's env: may set one too.
  const variable = unit.files.map(({ text }) => /\bPYTHON[A-Z_\d]+(?="?[=:])/.exec(text)?.[0]).find(Boolean);
  if (!imported && !variable) return [commandFix(body, "Add -I", changes)];
  return [
    imported
      ? refuse(
          "foreign-import",
          `${imported} may come from the workspace or the user's packages, or load from there, and -I hides both.`,
        )
      : refuse("python-variable", `-I makes Python ignore ${variable}.`),
    ...bodySuggestion(
      body,
      "Add -I",
      "Python no longer looks in the workspace or the user's packages, and ignores PYTHON… variables.",
      changes,
    ),
  ];
}
