import { importsOf } from "../../embedded/script/facts";
import { isStandardModule } from "../../embedded/script/python-modules";
import type { Script } from "../../embedded/script/script";
import { symbolOf } from "../../embedded/script/tokens";
import type { InnerProgram } from "../../embedded/shell/inner-programs";
import { gatingVerdictsOf } from "../../flow/guards";
import { writerBefore } from "../../flow/landing";
import { ownName } from "../../flow/roles";
import { programsOf } from "../../flow/tools/runs";
import type { ToolBody } from "../../model/bodies";
import { refuse, type Remedy } from "../../text/remedy";
import { bodyFix, bodySuggestion, putAt } from "../edits/body";
import { defineRule } from "../rule";
import { bot, builder, decides, tool } from "./examples";
import { pointAt } from "./wording";

/** Python has these before it looks at any folder, so no file can take their place. */
const ALREADY_LOADED = /^(?:sys|os|time|builtins)(?:\.|$)/;

const LOADS_BY_NAME = /^(?:importlib|__import__|runpy|unittest|doctest|pkgutil|pickle)$/;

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
  mend: "Run `python3 -I`, as the safe fix does. It refuses if the program imports from outside the standard library or the body sets a `PYTHON…` variable, since `-I` also ignores those and the user's packages.",
  upstreamHeading: "Python in a tool node runs isolated",
  examples: () => ({ flagged: [example("python3 -c")], quiet: [example("python3 -I -c")] }),
  checkBody(body, report, unit) {
    const [verdict] = gatingVerdictsOf(unit, body.node);
    if (verdict === undefined || body.text.text.includes("PYTHONSAFEPATH")) return;
    const writer = writerBefore(unit, body.node);
    if (!writer) return;
    for (const program of programsOf(body)) {
      const inner = program.startedBy?.program.startedBy ? undefined : program.startedBy?.inner;
      if (inner?.language !== "python" || !("script" in program)) continue;
      const module = importsOf(program.script)
        .find(({ module }) => !ALREADY_LOADED.test(module))
        ?.module.split(".")[0];
      if (!module || inner.options.some((option) => /^-[a-zA-Z]*[IP]/.test(option))) continue;
      report({
        at: body.text.site(inner.invocation.word),
        message: `Without -I, a ${module}.py that ${ownName(writer)} leaves in the workspace runs here and can decide ${verdict}.`,
        related: [pointAt(writer, "the agent that changes the files")],
        remedies: () => remedies(body, inner, program.script),
      });
    }
  },
});

function remedies(body: ToolBody, { invocation }: InnerProgram, script: Script): Remedy[] {
  const changes = [putAt(invocation.word.end, " -I")];
  const foreign = importsOf(script).find(({ module }) => !isStandardModule(module));
  const variable = /\bPYTHON[A-Z_\d]+(?==)/.exec(body.text.text)?.[0];
  const loader = script.tokens.map(symbolOf).find((symbol) => LOADS_BY_NAME.test(symbol));
  if (!foreign && !variable && !loader) return [bodyFix(body, "Add -I", changes)];
  return [
    foreign
      ? refuse("foreign-import", `${foreign.module} is not in the standard library, and -I may hide it.`)
      : variable
        ? refuse("python-variable", `-I makes Python ignore ${variable}.`)
        : refuse("foreign-import", `${loader} may load the workspace's own modules, which -I hides.`),
    ...bodySuggestion(
      body,
      "Add -I",
      "Python no longer looks in the workspace or the user's packages, and ignores PYTHON… variables.",
      changes,
    ),
  ];
}
