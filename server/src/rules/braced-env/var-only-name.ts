import { shellOf } from "../../embedded/shell/shell";
import { maySet } from "../../embedded/shell/variables";
import type { Unit } from "../../model/unit";
import { LANGUAGE } from "../../syntax/language";
import { textOf } from "../../syntax/properties";
import type { Suggestion } from "../../text/remedy";
import { bodySuggestion } from "../edits/body";
import { addToKeyedBlock } from "../edits/declarations";
import { commandTool, withVar } from "../examples";
import type { FormRule, FormUse } from "./form-rule";
import { sandboxSets } from "./sandbox";
import { asReference } from "./shell-reads";

export const varOnlyName: FormRule = {
  id: "braced-env/var-only-name",
  severity: "warning",
  certainty: "decided",
  summary: "A body reads `${PROJECT_DIR}` or another name that the engine supplies only to vars.",
  why: 'In a body such a name is normally unset, so `"${PROJECT_DIR}/docs"` is `/docs`.',
  mend: "Declare a var whose default is that form, and read the var.",
  examples: () => ({
    flagged: [commandTool('ls "${PROJECT_DIR}/docs"')],
    quiet: [
      withVar('project_dir: string = "${PROJECT_DIR}"', commandTool("ls {{vars.project_dir}}/docs")),
      commandTool('ls "${PROJECT_DIR:-.}/docs"'),
    ],
  }),
  judge(use, unit) {
    const { body, form, isShellRead } = use;
    if (!isShellRead || form.fallback !== undefined || !LANGUAGE.engineNames.includes(form.name)) return undefined;
    if (maySet(shellOf(body.text), form.name)) return undefined;
    // The workflow, and so its sandbox, may be in text that could not be read.
    if (sandboxSets(unit, body, form.name) || (!unit.settings && !unit.complete)) return undefined;
    return {
      message: `The engine supplies ${form.name} only to the values of vars, so here it is empty.`,
      note: `${form.source}/docs becomes /docs.`,
      remedies: () => throughVar(unit, use),
    };
  },
};

function throughVar(unit: Unit, use: FormUse): Suggestion[] {
  const { source } = use.form;
  const declared = [...unit.vars.values()].find((declaration) => textOf(declaration.default) === source)?.key.text;
  const name = declared ?? use.form.name.toLowerCase();
  if (declared === undefined && unit.vars.has(name)) return [];
  return bodySuggestion(
    use.body,
    `${declared ? "Read" : "Declare and read"} the var ${name}`,
    "The body gets the engine's folder, unless a run sets the var.",
    asReference(use, `{{vars.${name}}}`),
    declared ? [] : [addToKeyedBlock(unit, "vars", `${name}: string = "${source}"`)],
  );
}
