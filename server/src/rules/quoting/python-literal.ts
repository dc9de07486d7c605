import { codeOf } from "../../embedded/code";
import { firstFreeLineOf } from "../../embedded/python/imports";
import { pythonProgramOf } from "../../embedded/python/program";
import { topLevelNamesOf } from "../../embedded/summary/interpreter/scopes";
import type { ToolBody } from "../../model/bodies";
import { bodySuggestion, putAt } from "../edits/body";
import { scriptTool, withVar } from "../examples";
import { referencesInScript, type ScriptReference, typeOf } from "../references";
import { defineRule } from "../rule";

const DEFINITIONS = "true, false, null = True, False, None";

const dryRun = (body: string) => withVar("dry_run: bool = true", scriptTool("py", body));

/** The references that stand as code in a Python script which does not define `true`, `false` and `null`. */
export const referencesLackingJsonWords = (body: ToolBody): ScriptReference[] =>
  (body.language === "python" ? referencesInScript(body) : []).filter(
    ({ place }) => place.kind === "code" && !topLevelNamesOf(pythonProgramOf(codeOf(body.text))).has("true"),
  );

export const pythonLiteral = defineRule({
  id: "quoting/python-literal",
  severity: "error",
  certainty: "decided",
  summary: "A `bool` or `json` reference stands as code in a Python script.",
  why:
    "The engine writes JSON, and Python knows no `true`, `false` or `null`: each raises `NameError`. A `bool` " +
    "always fails. A `json` value fails when it holds one of the three, so that is a warning.",
  mend: `Start the script with \`${DEFINITIONS}\`.`,
  examples: () => ({
    flagged: [dryRun("print({{vars.dry_run}})")],
    quiet: [dryRun(`${DEFINITIONS}\nprint({{vars.dry_run}})`), dryRun("print('{{vars.dry_run}}' == 'true')")],
  }),
  checkBody(body, report, unit) {
    for (const { reference } of referencesLackingJsonWords(body)) {
      const type = typeOf(unit, body, reference);
      if (type !== "bool" && type !== "json") continue;
      report({
        at: body.text.site(reference),
        severity: type === "json" ? "warning" : undefined,
        message:
          type === "bool"
            ? `${reference.source} becomes true or false, which raises NameError in Python.`
            : `${reference.source} becomes JSON, and any true, false or null in it raises NameError in Python.`,
        remedies: () =>
          bodySuggestion(body, "Define true, false and null", "The script has three more names.", [
            putAt(firstFreeLineOf(codeOf(body.text)), `${DEFINITIONS}\n`),
          ]),
      });
    }
  },
});
